function growth(n)
% A vector that is appended to.
x = [];
for k = 1:n
  x(end + 1) = k / 2;
end
fprintf('%d %g\n', 8 * numel(x), sum(x));
end
