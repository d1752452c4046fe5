function ising_magnet(n)
% Statistical physics: n Metropolis sweeps of an Ising magnet at each of three temperatures.
L = 32;
temperatures = [1.8 2.3 3.0];
next = [2:L, 1];
prev = [L, 1:L-1];

tic;
seed = 7;
energy = zeros(n, 3);
magnet = zeros(n, 3);
for k = 1:3
    spin = ones(L);
    accept = exp(-[4 8] / temperatures(k));
    for sweep = 1:n
        for j = 1:L
            for i = 1:L
                cost = 2 * spin(i, j) * (spin(next(i), j) + spin(prev(i), j) ...
                                       + spin(i, next(j)) + spin(i, prev(j)));
                seed = mod(16807 * seed, 2147483647);
                if cost <= 0 || seed / 2147483647 < accept(cost / 4)
                    spin(i, j) = -spin(i, j);
                end
            end
        end
        energy(sweep, k) = -sum(sum(spin .* (spin(next, :) + spin(:, next))));
        magnet(sweep, k) = abs(sum(spin(:)));
    end
end
t = toc;

fprintf('checksum %.12g\n', sum(mean(magnet) - mean(energy)));
fprintf('seconds %.6f\n', t);
end
