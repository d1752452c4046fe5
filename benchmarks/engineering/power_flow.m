function power_flow(n)
% Power systems: Gauss-Seidel load flow on a grid of 30 buses, for n hours of demand.
buses = 30;
Y = zeros(buses);
for a = 1:buses
    for hop = [1 7]
        b = mod(a + hop - 1, buses) + 1;
        y = 1 / (0.01 * hop + 1i * (0.05 + 0.002 * a));
        Y([a b], [a b]) = Y([a b], [a b]) + [y, -y; -y, y];
    end
end
demand = (0.1 + 0.02 * mod((1:buses)', 5)) * (1 + 0.4i);

tic;
V = ones(buses, 1);
losses = 0;
lowest = zeros(n, 1);
for hour = 1:n
    S = -demand * (1 + 0.3 * sin(2 * pi * hour / 24));
    for sweep = 1:25
        for k = 2:buses
            mismatch = conj(S(k) / V(k)) - Y(k, :) * V;
            V(k) = V(k) + 1.5 * mismatch / Y(k, k);
        end
    end
    losses = losses + sum(real(V .* conj(Y * V)));
    lowest(hour) = min(abs(V));
end
t = toc;

fprintf('checksum %.12g\n', losses + sum(lowest));
fprintf('seconds %.6f\n', t);
end
