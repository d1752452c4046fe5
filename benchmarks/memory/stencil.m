function stencil(n)
% Jacobi steps between two grids.
m = round(sqrt(n));
u = zeros(m);
u(1, :) = 1;
v = u;
for step = 1:5
  v(2:m-1, 2:m-1) = (u(1:m-2, 2:m-1) + u(3:m, 2:m-1) + u(2:m-1, 1:m-2) + u(2:m-1, 3:m)) / 4;
  u = v;
end
fprintf('%d %g\n', 8 * (numel(u) + numel(v)), sum(u(:)));
end
