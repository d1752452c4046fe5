function ranking(n)
% Builtins that need room of their own.
x = mod((1:n)' * 0.6180339887, 1);
[sorted, order] = sort(x);
running = cumsum(sorted);
fprintf('%d %g\n', 8 * 4 * n, running(end) + x(order(1)));
end
