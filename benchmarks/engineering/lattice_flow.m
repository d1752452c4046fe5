function lattice_flow(n)
% Fluids: n lattice Boltzmann steps of slow flow past a cylinder in a channel.
nx = 160;
ny = 60;
omega = 1.2;
push = 1e-5;
cx = [0 1 0 -1 0 1 -1 -1 1];
cy = [0 0 1 0 -1 1 1 -1 -1];
w = [4/9, 1/9, 1/9, 1/9, 1/9, 1/36, 1/36, 1/36, 1/36];
opposite = [1 4 5 2 3 8 9 6 7];
[Y, X] = meshgrid(1:ny, 1:nx);
solid = (X - 40) .^ 2 + (Y - 28) .^ 2 < 64 | Y == 1 | Y == ny;

tic;
f = repmat(reshape(w, 1, 1, 9), nx, ny);
g = f;
for step = 1:n
    rho = sum(f, 3);
    ux = (f(:, :, 2) + f(:, :, 6) + f(:, :, 9) - f(:, :, 4) - f(:, :, 7) - f(:, :, 8)) ./ rho + push;
    uy = (f(:, :, 3) + f(:, :, 6) + f(:, :, 7) - f(:, :, 5) - f(:, :, 8) - f(:, :, 9)) ./ rho;
    for k = 1:9
        cu = 3 * (cx(k) * ux + cy(k) * uy);
        feq = w(k) * rho .* (1 + cu + 0.5 * cu .^ 2 - 1.5 * (ux .^ 2 + uy .^ 2));
        out = f(:, :, k) + omega * (feq - f(:, :, k));
        back = f(:, :, opposite(k));
        out(solid) = back(solid);
        g(:, :, k) = circshift(out, [cx(k), cy(k)]);
    end
    f = g;
end
t = toc;

fprintf('checksum %.12g\n', sum(1 + 100 * ux(~solid)));
fprintf('seconds %.6f\n', t);
end
