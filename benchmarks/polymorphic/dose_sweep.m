function dose_sweep(n)
% Follows n doses of a drug through gut, blood and tissue with ode45.
% Stresses a library solver that calls back a closure over a struct of parameters.
p.absorption = 1.2;
p.exchange = [0.5 0.3];
p.vmax = 4;
p.km = 2.5;
options = odeset('RelTol', 1e-9, 'AbsTol', 1e-11);

tic;
remaining = zeros(1, n);
for k = 1:n
    dose = 20 + 30 * k / n;
    [~, y] = ode45(@(t, y) kinetics(t, y, p), [0 12], [dose; 0; 0], options);
    remaining(k) = sum(y(end, :)) / dose;
end
t = toc;

% Solvers choose their steps differently, so only the leading digits count.
check = round(1e5 * mean(remaining));
fprintf('checksum %.12g\n', check);
fprintf('seconds %.6f\n', t);
end

function dy = kinetics(~, y, p)
absorbed = p.absorption * y(1);
stored = p.exchange(1) * y(2) - p.exchange(2) * y(3);
cleared = p.vmax * y(2) / (p.km + y(2));
dy = [-absorbed; absorbed - stored - cleared; stored];
end
