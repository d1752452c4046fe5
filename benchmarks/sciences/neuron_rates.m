function neuron_rates(n)
% Neuroscience: counts the spikes of n Hodgkin-Huxley neurons, each with its own current.
p = struct('gNa', 120, 'gK', 36, 'gL', 0.3, 'ENa', 50, 'EK', -77, 'EL', -54.4);
current = linspace(10, 40, n)';
dt = 0.02;

tic;
V = -65 * ones(n, 1);
m = 0.05 * ones(n, 1);
h = 0.6 * ones(n, 1);
k = 0.32 * ones(n, 1);
spikes = zeros(n, 1);
for step = 1:1500
    m = gate(m, 0.1 * (V + 40) ./ (1 - exp(-(V + 40) / 10)), 4 * exp(-(V + 65) / 18), dt);
    h = gate(h, 0.07 * exp(-(V + 65) / 20), 1 ./ (1 + exp(-(V + 35) / 10)), dt);
    k = gate(k, 0.01 * (V + 55) ./ (1 - exp(-(V + 55) / 10)), 0.125 * exp(-(V + 65) / 80), dt);
    ionic = p.gNa * m .^ 3 .* h .* (V - p.ENa) + p.gK * k .^ 4 .* (V - p.EK) + p.gL * (V - p.EL);
    below = V < 0;
    V = V + dt * (current - ionic);
    fired = below & V >= 0;
    spikes(fired) = spikes(fired) + 1;
end
t = toc;

fprintf('checksum %.12g\n', sum(spikes) + sum(k));
fprintf('seconds %.6f\n', t);
end

function x = gate(x, opens, closes, dt)
x = x + dt * (opens .* (1 - x) - closes .* x);
end
