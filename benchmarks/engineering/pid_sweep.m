function pid_sweep(n)
% Control: scores an n-by-n grid of PID gains on a plant with dead time and a limited valve.
plant.gain = 2;
plant.lag = [5 1.5];
plant.delay = 12;
plant.limit = 1.2;
plant.dt = 0.05;
kp = linspace(0.3, 1.5, n);
ki = linspace(0.02, 0.25, n);

tic;
cost = zeros(n);
for i = 1:n
    for j = 1:n
        [time, y] = step_response(plant, kp(i), ki(j), 0.4);
        cost(i, j) = trapz(time, time .* abs(1 - y)) + 10 * max(max(y) - 1, 0);
    end
end
t = toc;

fprintf('checksum %.12g\n', sum(cost(:)) + min(cost(:)));
fprintf('seconds %.6f\n', t);
end

function [time, y] = step_response(plant, kp, ki, kd)
steps = 800;
time = (0:steps-1) * plant.dt;
y = zeros(1, steps);
pending = zeros(1, plant.delay);
inner = 0;
stored = 0;
for k = 2:steps-1
    e = 1 - y(k);
    wanted = kp * e + ki * stored - kd * (y(k) - y(k-1)) / plant.dt;
    u = min(max(wanted, 0), plant.limit);
    stored = stored + plant.dt * (e + u - wanted);
    inner = inner + plant.dt / plant.lag(1) * (plant.gain * pending(end) - inner);
    y(k+1) = y(k) + plant.dt / plant.lag(2) * (inner - y(k));
    pending = [u, pending(1:end-1)];
end
end
