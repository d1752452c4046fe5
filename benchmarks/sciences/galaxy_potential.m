function galaxy_potential(n)
% Astrophysics: the potential of a turning bar at n angles, by multigrid V-cycles.
m = 129;
h = 2 / (m - 1);
[x, y] = meshgrid(linspace(-1, 1, m));

tic;
phi = zeros(m);
energy = 0;
for frame = 1:n
    along = x * cos(0.1 * frame) + y * sin(0.1 * frame);
    density = 1 ./ (0.05 + x .^ 2 + y .^ 2 + 4 * along .^ 2);
    for cycle = 1:3
        phi = vcycle(phi, density, h);
    end
    energy = energy + h ^ 2 * sum(sum(phi .* density));
end
t = toc;

fprintf('checksum %.12g\n', energy);
fprintf('seconds %.6f\n', t);
end

function u = vcycle(u, f, h)
m = size(u, 1);
u = relax(u, f, h);
if m > 3
    in = 2:m-1;
    r = zeros(m);
    r(in, in) = f(in, in) + (u(in-1, in) + u(in+1, in) + u(in, in-1) + u(in, in+1) - 4 * u(in, in)) / h ^ 2;
    c = 3:2:m-2;
    coarse = zeros((m + 1) / 2);
    coarse(2:end-1, 2:end-1) = r(c, c) / 2 + (r(c-1, c) + r(c+1, c) + r(c, c-1) + r(c, c+1)) / 8;
    e = zeros(m);
    e(1:2:m, 1:2:m) = vcycle(zeros(size(coarse)), coarse, 2 * h);
    e(2:2:m, 1:2:m) = (e(1:2:m-2, 1:2:m) + e(3:2:m, 1:2:m)) / 2;
    e(:, 2:2:m) = (e(:, 1:2:m-2) + e(:, 3:2:m)) / 2;
    u = relax(u + e, f, h);
end
end

function u = relax(u, f, h)
in = 2:size(u, 1)-1;
for pass = 1:2
    u(in, in) = 0.2 * (u(in, in) + u(in-1, in) + u(in+1, in) + u(in, in-1) + u(in, in+1) + h ^ 2 * f(in, in));
end
end
