% A product that is real keeps the sign of its zero, though it is held as complex.
x = 0;
for k = 1:4
    x = x * (-2 * 1i);
    fprintf('%g\n', 1 / x);
end
