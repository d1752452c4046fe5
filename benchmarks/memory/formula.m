function formula(n)
% A long expression over whole arrays, computed once.
x = linspace(0, 1, n);
y = exp(-x .^ 2) .* sin(4 * x) + sqrt(1 + x) ./ (2 + cos(x));
fprintf('%d %g\n', 8 * (numel(x) + numel(y)), sum((y - x) .^ 2));
end
