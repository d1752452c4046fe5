function plasticity(n)
% Solids: cyclic loading of n points of a hardening steel, by radial return.
steel = struct('shear', 80e3, 'yield', 250, 'hardening', 1500);
k = (1:n)';
shape = [sin(k), cos(2 * k), -sin(k) - cos(2 * k), sin(3 * k), 0.5 * cos(5 * k), 0.3 * sin(7 * k)];
twice = [1 1 1 2 2 2];

tic;
stress = zeros(n, 6);
flowed = zeros(n, 1);
for step = 1:200
    strain = 1e-4 * cos(step / 15) * shape;
    strain(:, 4) = strain(:, 4) + 4e-5 * sin(step / 9);
    stress = stress + 2 * steel.shear * strain;
    mises = sqrt(1.5 * sum(twice .* stress .^ 2, 2));
    excess = mises - (steel.yield + steel.hardening * flowed);
    plastic = excess > 0;
    if any(plastic)
        slip = excess(plastic) / (3 * steel.shear + steel.hardening);
        stress(plastic, :) = stress(plastic, :) .* (1 - 3 * steel.shear * slip ./ mises(plastic));
        flowed(plastic) = flowed(plastic) + slip;
    end
end
t = toc;

fprintf('checksum %.12g\n', 1e4 * sum(flowed) + sum(abs(stress(:))));
fprintf('seconds %.6f\n', t);
end
