function hough_lines(n)
% Computer vision: finds the strongest line in each of n frames, by Sobel edges and Hough votes.
[x, y] = meshgrid(1:320, 1:240);
sobel = [1 0 -1; 2 0 -2; 1 0 -1];
theta = (0.5:5:180) * pi / 180;
cosines = round(1024 * cos(theta));
sines = round(1024 * sin(theta));

tic;
found = zeros(n, 3);
for frame = 1:n
    picture = mod(x .* y, 13) + 90 * (2 * y > x + mod(7 * frame, 150));
    picture(60:120, 200:280) = 200;
    gx = conv2(picture, sobel, 'valid');
    gy = conv2(picture, sobel', 'valid');
    [row, col] = find(gx .^ 2 + gy .^ 2 > 200 ^ 2);
    votes = zeros(801, numel(theta));
    for p = 1:numel(row)
        for a = 1:numel(theta)
            rho = floor((col(p) * cosines(a) + row(p) * sines(a)) / 1024) + 401;
            votes(rho, a) = votes(rho, a) + 1;
        end
    end
    [most, where] = max(votes(:));
    [rho, a] = ind2sub(size(votes), where);
    found(frame, :) = [most, rho, a];
end
t = toc;

fprintf('checksum %.12g\n', sum(found * [1; 3; 7]));
fprintf('seconds %.6f\n', t);
end
