function water_hammer(n)
% Hydraulics: the surge after a valve closes on a pipe of n reaches, by characteristics.
p = struct('length', 1200, 'bore', 0.5, 'wave', 1000, 'friction', 0.02, 'head', 150, 'flow', 0.4);
g = 9.81;
area = pi * p.bore ^ 2 / 4;
dx = p.length / n;
dt = dx / p.wave;
B = p.wave / (g * area);
R = p.friction * dx / (2 * g * p.bore * area ^ 2);

tic;
Q = p.flow * ones(1, n + 1);
H = p.head - R * p.flow ^ 2 * (0:n);
valve_head = H(end);
highest = H;
for step = 1:8*n
    Cp = H(1:n) + Q(1:n) .* (B - R * abs(Q(1:n)));
    Cm = H(2:end) - Q(2:end) .* (B - R * abs(Q(2:end)));
    H(2:n) = (Cp(1:n-1) + Cm(2:n)) / 2;
    Q(2:n) = (Cp(1:n-1) - Cm(2:n)) / (2 * B);
    Q(1) = (p.head - Cm(1)) / B;
    Cv = (p.flow * opening(step * dt)) ^ 2 / (2 * valve_head);
    Q(end) = -B * Cv + sqrt((B * Cv) ^ 2 + 2 * Cv * Cp(end));
    H(end) = Cp(end) - B * Q(end);
    highest = max(highest, H);
end
t = toc;

fprintf('checksum %.12g\n', sum(highest) + sum(H));
fprintf('seconds %.6f\n', t);
end

function tau = opening(time)
if time < 3
    tau = (1 - time / 3) ^ 1.5;
else
    tau = 0;
end
end
