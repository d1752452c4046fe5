function greenhouse(n)
% Climate: a grey atmosphere of 30 layers over n latitudes warms towards equilibrium.
layers = 30;
sigma = 5.67e-8;
latitude = linspace(-80, 80, n)' * pi / 180;
sunlight = 420 * cos(latitude);
absorb = 1 - exp(-(1 + 2 * cos(latitude)) * (layers:-1:1) / sum(1:layers));

tic;
T = 250 * ones(n, layers);
ground = 280 * ones(n, 1);
up = zeros(n, layers + 1);
down = zeros(n, layers + 1);
for step = 1:200
    glow = sigma * absorb .* T .^ 4;
    up(:, 1) = sigma * ground .^ 4;
    for k = 1:layers
        up(:, k+1) = up(:, k) .* (1 - absorb(:, k)) + glow(:, k);
    end
    for k = layers:-1:1
        down(:, k) = down(:, k+1) .* (1 - absorb(:, k)) + glow(:, k);
    end
    albedo = 0.3 * ones(n, 1);
    albedo(ground < 263) = 0.6;
    heating = (1 - albedo) .* sunlight + down(:, 1) - up(:, 1) + 2 * (mean(ground) - ground);
    ground = ground + 0.02 * heating;
    T = T - 0.3 * diff(up - down, 1, 2);
end
t = toc;

fprintf('checksum %.12g\n', sum(ground) + sum(mean(T, 2)));
fprintf('seconds %.6f\n', t);
end
