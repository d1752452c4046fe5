function kepler_dual(n)
% Solves Kepler's equation at n points of an orbit by Newton's method, with dual numbers for slopes.
% Stresses a value class, its constructor and overloaded operators.
tic;
check = 0;
for k = 1:n
    anomaly = 2 * pi * k / n;
    eccentricity = 0.1 + 0.07 * mod(k, 10);
    E = newton(@(x) x - eccentricity * sin(x) - anomaly, pi);
    radius = 1 - eccentricity * cos(Dual(E, 1));
    energy = 1 / radius + radius^2 / 2;
    check = check + energy.value + abs(energy.slope);
end
t = toc;

fprintf('checksum %.12g\n', check);
fprintf('seconds %.6f\n', t);
end

function x = newton(f, x)
for iteration = 1:50
    y = f(Dual(x, 1));
    step = y.value / y.slope;
    x = x - step;
    if abs(step) < 1e-10
        return;
    end
end
end
