% Vectors of one element are scalars, whose product may be -0. A sum is not.
for n = 1:2
    fprintf('%g\n', 1 / project(n));
end

function x = project(n)
a = -(1:n);
for i = 1:n
    x = a * zeros(1, n)';
end
end
