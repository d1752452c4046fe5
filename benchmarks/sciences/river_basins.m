function river_basins(n)
% Hydrology: routes rain down the steepest slopes of an n-by-n terrain, and rates its wetness.
[x, y] = meshgrid(1:n);
height = round(40 * x + 900 * sin(0.05 * y) .* cos(0.03 * x)) + mod(x .* y, 17);
distance = sqrt([2 1 2; 1 1 1; 2 1 2]);

tic;
receiver = zeros(n);
slope = zeros(n);
for j = 2:n-1
    for i = 2:n-1
        drop = (height(i, j) - height(i-1:i+1, j-1:j+1)) ./ distance;
        [steepest, where] = max(drop(:));
        if steepest > 0
            [di, dj] = ind2sub([3 3], where);
            receiver(i, j) = sub2ind([n n], i + di - 2, j + dj - 2);
            slope(i, j) = steepest;
        end
    end
end
[~, order] = sort(height(:), 'descend');
drained = ones(n);
for k = order'
    if receiver(k) > 0
        drained(receiver(k)) = drained(receiver(k)) + drained(k);
    end
end
flowing = slope > 0;
wetness = mean(log(100 * drained(flowing) ./ slope(flowing)));
t = toc;

fprintf('checksum %.12g\n', 1000 * wetness + nnz(drained > 20));
fprintf('seconds %.6f\n', t);
end
