% An empty result of complex stays complex, though no imaginary part is zero.
g = 1:3;
for i = 1:3
    fprintf('%d\n', isreal(complex(1, g(i > 1))));
end
