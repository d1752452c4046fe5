function block_bootstrap(n)
% Statistics: an interval for a correlation, from n resamples in blocks of ten days.
days = 500;
block = 10;
k = (1:days)';
rain = max(0, 5 * sin(0.21 * k) + 3 * sin(1.9 * k));
flow = 2 + 0.4 * rain + cos(0.77 * k);

tic;
seed = 3;
r = zeros(n, 1);
pick = zeros(days, 1);
for b = 1:n
    for first = 1:block:days
        seed = mod(16807 * seed, 2147483647);
        pick(first:first+block-1) = mod(seed, days - block + 1) + (1:block);
    end
    r(b) = pearson(rain(pick), flow(pick));
end
r = sort(r);
interval = r(ceil(n * [1 39] / 40));
t = toc;

fprintf('checksum %.12g\n', sum(interval) + std(r));
fprintf('seconds %.6f\n', t);
end

function r = pearson(x, y)
x = x - mean(x);
y = y - mean(y);
r = sum(x .* y) / sqrt(sum(x .^ 2) * sum(y .^ 2));
end
