function truss_relax(n)
% Structures: a cantilever truss of n bays sags under its weight, by dynamic relaxation.
nodes = 2 * (n + 1);
xy = [floor((0:nodes-1) / 2); mod(0:nodes-1, 2)];
low = (1:2:2*n)';
bars = [low, low + 2; low + 1, low + 3; low + 2, low + 3; low, low + 3];
rest = sqrt(sum((xy(:, bars(:, 2)) - xy(:, bars(:, 1))) .^ 2, 1));
stiffness = 1000;
dt = 0.01;

tic;
pos = xy;
vel = zeros(2, nodes);
for step = 1:200
    force = zeros(2, nodes);
    force(2, :) = -0.5;
    for e = 1:size(bars, 1)
        a = bars(e, 1);
        b = bars(e, 2);
        d = pos(:, b) - pos(:, a);
        len = norm(d);
        pull = stiffness * (len - rest(e)) / rest(e) * d / len;
        force(:, a) = force(:, a) + pull;
        force(:, b) = force(:, b) - pull;
    end
    vel = 0.98 * vel + dt * force;
    vel(:, 1:2) = 0;
    pos = pos + dt * vel;
end
t = toc;

fprintf('checksum %.12g\n', sum(sum((pos - xy) .^ 2)));
fprintf('seconds %.6f\n', t);
end
