function masks
% Stores through masks, small sorts, and extremes with their places, in hot code.
for n = 0:4
    x = cos(1:n) * 4;
    y = zeros(size(x));
    m = x < 0;
    y(m) = 2 * abs(x(m)) + n;
    x(m) = 0;
    x(x > 1) = x(x > 1) - 1;
    u = uint8(60 * (1:n));
    u(u > 100) = 300.5;
    longer = 1:n;
    longer([false(1, n), true]) = 9;
    fprintf('%.3f ', x, y, u, longer, nan(size(x)));
    fprintf('\n');
end
special = [NaN, -0, 0, 3, -Inf, NaN, 3];
for k = 1:5
    three = [special(k), special(k + 1), special(k + 2)];
    [low, at] = min(three);
    [high, where] = max([three; fliplr(three); k, k, k], [], 2);
    fprintf('%g ', sort(three), low, at, high, where);
    fprintf('\n');
end
grid = reshape(mod((1:30) * 7, 11), 5, 6);
for i = 2:4
    window = grid(i-1:i+1, i:i+2);
    [~, where] = max(window(:));
    [row, column] = ind2sub([3 3], where);
    first = find(cumsum([i, 1, 2, 3]) >= 4 * i - 5, 1);
    fprintf('%g ', row, column, grid(sub2ind(size(grid), row + i - 2, column + i)), first + 1, ...
            diff(window, 1, 2), (i + 0.5) ^ 4, (-i) .^ [5 8 16], (-0 * i) ^ 5, (i * 1e100) ^ 6);
    try
        fprintf('%d\n', sub2ind([3 i], i, 2));
    catch
        fprintf('outside\n');
    end
end
for k = 1:3
    a = mod(1:300, k + 1) == 0;
    b = mod(1:300, 3) == 0;
    bytes = uint8(mod((1:300) * 37, 256));
    fprintf('%d %d %d %d\n', nnz(a + b - 2 * a < 0), sum(double(bytes) .* a - b), ...
            sum(double(bytes + 100 * k)), sum(1 ./ ((a - 1) .* b) < 0));
end
end
