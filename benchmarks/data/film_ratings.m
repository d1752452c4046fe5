function film_ratings(n)
% Recommenders: factors the ratings that n viewers gave to 200 films, by alternating least squares.
films = 200;
factors = 5;
[film, viewer] = meshgrid(1:films, 1:n);
R = round(3 + 1.2 * sin(viewer) .* cos(0.7 * film) + 0.9 * cos(0.3 * viewer) .* sin(1.9 * film));
R(mod(viewer .* film + 3 * viewer + 7 * film, 31) > 4) = 0;

tic;
V = cos((1:films)' * (1:factors) * 0.4);
for iteration = 1:10
    U = fit_side(R, V, 0.5);
    V = fit_side(R', U, 0.5);
end
predicted = U * V';
rated = R > 0;
misfit = sum((predicted(rated) - R(rated)) .^ 2);
t = toc;

fprintf('checksum %.12g\n', misfit);
fprintf('seconds %.6f\n', t);
end

function U = fit_side(R, V, lambda)
factors = size(V, 2);
U = zeros(size(R, 1), factors);
for i = 1:size(R, 1)
    seen = find(R(i, :));
    A = V(seen, :);
    U(i, :) = (A' * A + lambda * eye(factors)) \ (A' * R(i, seen)');
end
end
