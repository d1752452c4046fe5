function gesture_warp(n)
% Time series: matches n gestures to the nearest of eight templates, by dynamic time warping.
len = 100;
band = 15;
s = (1:len) / len;
templates = zeros(8, len);
for c = 1:8
    templates(c, :) = standardize(sin((c + 2) * s) + 0.5 * cos(3 * c * s));
end

tic;
nearest = zeros(n, 1);
label = zeros(n, 1);
distance = zeros(1, 8);
for g = 1:n
    c = mod(g, 8) + 1;
    bent = s + 0.3 * sin(g) * s .* (1 - s);
    query = standardize(sin((c + 2) * bent) + 0.5 * cos(3 * c * bent));
    for c = 1:8
        distance(c) = warp_distance(query, templates(c, :), band);
    end
    [nearest(g), label(g)] = min(distance);
end
t = toc;

fprintf('checksum %.12g\n', sum(nearest) + sum(label));
fprintf('seconds %.6f\n', t);
end

function z = standardize(x)
z = (x - mean(x)) / std(x);
end

function d = warp_distance(a, b, band)
m = length(a);
D = inf(m + 1);
D(1, 1) = 0;
for j = 1:m
    for i = max(1, j - band):min(m, j + band)
        D(i+1, j+1) = (a(i) - b(j)) ^ 2 + min([D(i, j), D(i+1, j), D(i, j+1)]);
    end
end
d = sqrt(D(end, end));
end
