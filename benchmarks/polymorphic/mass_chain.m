function mass_chain(n)
% Twenty masses joined by springs and dampers, shaken for n steps.
% Stresses inheritance, and calls of one method on objects of several classes in a cell array.
count = 20;
links = {};
for k = 1:count - 1
    if mod(k, 3) == 0
        links{end+1} = Spring(k, k + 1, 40, 15);
    else
        links{end+1} = Spring(k, k + 1, 50 + k, 0);
    end
    if mod(k, 2) == 0
        links{end+1} = Damper(k - 1, k + 1, 0.3);
    end
end

tic;
x = zeros(count, 1);
v = zeros(count, 1);
dt = 0.005;
for step = 1:n
    load = zeros(count, 1);
    load(1) = sin(3 * step * dt) - 20 * x(1);
    for k = 1:numel(links)
        load = links{k}.apply(load, x, v);
    end
    v = v + dt * load;
    x = x + dt * v;
end
peaks = cellfun(@(link) link.peak, links);
t = toc;

check = sum(peaks) + (1:count) * abs(x);
fprintf('checksum %.12g\n', check);
fprintf('seconds %.6f\n', t);
end
