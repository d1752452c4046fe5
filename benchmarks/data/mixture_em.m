function mixture_em(n)
% Statistics: fits three Gaussians to n points of the plane, by expectation-maximization.
k = (1:n)';
group = mod(k, 3);
X = [2 * group + sin(1.3 * k) + sin(2.9 * k), group .^ 2 + cos(0.7 * k) + 0.5 * sin(2.9 * k)];

tic;
mu = [0 1; 2 0; 3 3];
Sigma = repmat(eye(2), [1 1 3]);
share = ones(1, 3) / 3;
R = zeros(n, 3);
for iteration = 1:30
    for c = 1:3
        D = X - mu(c, :);
        S = Sigma(:, :, c);
        R(:, c) = share(c) * exp(-0.5 * sum((D * inv(S)) .* D, 2)) / (2 * pi * sqrt(det(S)));
    end
    density = sum(R, 2);
    R = R ./ density;
    mass = sum(R, 1);
    share = mass / n;
    for c = 1:3
        mu(c, :) = R(:, c)' * X / mass(c);
        D = X - mu(c, :);
        Sigma(:, :, c) = D' * (D .* R(:, c)) / mass(c);
    end
end
t = toc;

fprintf('checksum %.12g\n', -sum(log(density)));
fprintf('seconds %.6f\n', t);
end
