function quake_frame(n)
% Earthquakes: a ten-storey frame under n samples of ground motion, by Newmark's method.
floors = 10;
dt = 0.01;
storey = 900 - 40 * (1:floors)';
M = diag(1.5 - 0.05 * (1:floors));
K = diag(storey + [storey(2:end); 0]) - diag(storey(2:end), 1) - diag(storey(2:end), -1);
C = 0.2 * M + 0.002 * K;
time = (1:n) * dt;
ground = sin(0.3 * time) .^ 2 .* (2 * sin(4.1 * time) + sin(11.3 * time));

tic;
flexibility = inv(K + 2 / dt * C + 4 / dt ^ 2 * M);
u = zeros(floors, 1);
v = u;
a = u;
drift = u;
work = 0;
for k = 1:n
    rhs = M * (4 / dt ^ 2 * u + 4 / dt * v + a - ground(k)) + C * (2 / dt * u + v);
    du = flexibility * rhs - u;
    a = 4 / dt ^ 2 * du - 4 / dt * v - a;
    v = 2 / dt * du - v;
    u = u + du;
    drift = max(drift, abs(diff([0; u])));
    work = work + dt * v' * C * v;
end
t = toc;

fprintf('checksum %.12g\n', work + 1000 * sum(drift));
fprintf('seconds %.6f\n', t);
end
