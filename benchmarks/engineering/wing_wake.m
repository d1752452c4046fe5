function wing_wake(n)
% Aerodynamics: the wake of an elliptic wing rolls up, as n smoothed vortices.
edges = linspace(0, pi, n + 1)';
strength = diff(sin(edges));
y = -cos((edges(1:end-1) + edges(2:end)) / 2);
z = zeros(n, 1);
core = 0.2;
dt = 0.02;

tic;
for step = 1:40
    [v, w] = induced(y, z, strength, core);
    [v, w] = induced(y + dt / 2 * v, z + dt / 2 * w, strength, core);
    y = y + dt * v;
    z = z + dt * w;
end
t = toc;

fprintf('checksum %.12g\n', sum(y .^ 2 + (z - 1) .^ 2));
fprintf('seconds %.6f\n', t);
end

function [v, w] = induced(y, z, strength, core)
dy = y - y';
dz = z - z';
kernel = strength' ./ (dy .^ 2 + dz .^ 2 + core ^ 2);
v = sum(dz .* kernel, 2) / (2 * pi);
w = -sum(dy .* kernel, 2) / (2 * pi);
end
