function seam_carve(n)
% Images: narrows an n-by-n photograph by a quarter, one least visible seam at a time.
[x, y] = meshgrid(1:n);
photo = uint8(120 + 80 * sin(0.05 * x) .* cos(0.08 * y) + mod(x .* y, 23));

tic;
for cut = 1:floor(n / 4)
    grey = double(photo);
    energy = abs(grey([2:end, end], :) - grey([1, 1:end-1], :)) ...
           + abs(grey(:, [2:end, end]) - grey(:, [1, 1:end-1]));
    seam = cheapest_seam(energy);
    for j = 1:n
        photo(seam(j):end-1, j) = photo(seam(j)+1:end, j);
    end
    photo(end, :) = [];
end
t = toc;

fprintf('checksum %.12g\n', sum(double(photo(:)) .* (1 + mod((1:numel(photo))', 7))));
fprintf('seconds %.6f\n', t);
end

function seam = cheapest_seam(cost)
[h, w] = size(cost);
for j = 2:w
    before = cost(:, j-1);
    cost(:, j) = cost(:, j) + min(before, min([Inf; before(1:end-1)], [before(2:end); Inf]));
end
seam = zeros(1, w);
[~, seam(w)] = min(cost(:, w));
for j = w-1:-1:1
    near = max(seam(j+1) - 1, 1):min(seam(j+1) + 1, h);
    [~, k] = min(cost(near, j));
    seam(j) = near(k);
end
end
