function gene_noise(n)
% Cell biology: n reactions of a gene that represses itself, by Gillespie's method.
rate.bind = 0.002;
rate.release = 0.1;
rate.transcribe = 2;
rate.translate = 1.5;
rate.decay = [0.3 0.05];
% Rows: free gene, messenger, protein.
change = [-1 1 0 0 0 0; 0 0 1 0 -1 0; -1 1 0 1 0 -1];

tic;
x = [1; 0; 0];
seed = 11;
time = 0;
dwell = zeros(1, 400);
for event = 1:n
    a = [rate.bind * x(1) * x(3), rate.release * (1 - x(1)), rate.transcribe * x(1), ...
         rate.translate * x(2), rate.decay(1) * x(2), rate.decay(2) * x(3)];
    total = sum(a);
    [u, seed] = uniform(seed);
    tau = -log(u) / total;
    bin = min(x(3) + 1, numel(dwell));
    dwell(bin) = dwell(bin) + tau;
    time = time + tau;
    [u, seed] = uniform(seed);
    reaction = find(cumsum(a) >= u * total, 1);
    x = x + change(:, reaction);
end
t = toc;

fprintf('checksum %.12g\n', sum((0:399) .^ 2 .* dwell) / time);
fprintf('seconds %.6f\n', t);
end

function [u, seed] = uniform(seed)
seed = mod(16807 * seed, 2147483647);
u = seed / 2147483647;
end
