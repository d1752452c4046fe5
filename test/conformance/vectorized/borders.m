% Arrays with a thin border, which are never stored.
for n = [1 2 3 9 40]
    u = mod((1:n)' * 5, 7);
    v = u';
    W = u * [1 2 3] + 1;
    for trip = 1:2
        u = u + ([u(2:end); 8] - 2 * u + [-1; u(1:end-1)]) / 4;
        v = v([2:end 1]) - v([end 1:end-1]) / 2 + trip;
        wide = [7, 8, v, trip] .* (1:n + 3);
        W = [W(:, 2:end), W(:, 1)] + [W(end, :); W(1:end-1, :)] / 2;
        P = zeros(n + 2, 5);
        P(2:end-1, 2:end-1) = W;
        W = P(1:end-2, 2:end-1) + 2 * P(3:end, 2:end-1) - P(2:end-1, 1:end-2) + P(2:end-1, 3:end);
        Q = -ones(n + 4, 1);
        Q(3:end-2) = u;
        smooth = Q(1:end-4) + Q(3:end-2) .* Q(5:end);
        G = zeros(2, 2);
        G(2:n + 1, 2:4) = W;
        grown = G(:, end) + G(:, 1);
    end
    fprintf('%d: %g %g %g %g %g %g\n', n, (1:n) * u, v * (1:n)', sum(wide), ...
            (1:n) * W * [1; 2; 3], (1:n) * smooth, (1:n + 1) * grown);
end
try
    for trip = 1:2
        disp(v([2:end, end + 1]));
    end
catch
    disp('past the end');
end

% A transpose goes tile by tile, and the last tiles are not whole.
for shape = [1 33 70; 40 64 5]
    T = reshape(1:prod(shape), shape(1), shape(2));
    for trip = 1:2
        turned = T' * trip + 1;
    end
    fprintf('%d\n', (1:shape(2)) * turned * (1:shape(1))');
end
