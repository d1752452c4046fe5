function quantum_well(n)
% Quantum mechanics: four levels of a quartic well on n points, by Numerov shooting.
x = linspace(-3, 3, n)';
h = 6 / (n - 1);
V = 0.1 * x .^ 4 + 0.2 * x;

tic;
levels = zeros(1, 4);
for state = 1:4
    low = -1;
    high = 8;
    while high - low > 1e-10
        E = (low + high) / 2;
        psi = shoot(2 * (E - V), h);
        crossings = sum(psi(2:end-1) .* psi(3:end) < 0);
        if crossings >= state
            high = E;
        else
            low = E;
        end
    end
    levels(state) = (low + high) / 2;
end
t = toc;

fprintf('checksum %.12g\n', sum(levels));
fprintf('seconds %.6f\n', t);
end

function psi = shoot(k2, h)
% The summed form keeps rounding errors small on fine grids.
f = 1 + h ^ 2 / 12 * k2;
psi = zeros(size(k2));
psi(2) = h;
w = f(2) * h;
slope = w;
for i = 2:length(k2)-1
    slope = slope - h ^ 2 * k2(i) * psi(i);
    w = w + slope;
    psi(i+1) = w / f(i+1);
end
end
