function solver_sweeps()
% Solvers that are called from a loop are compiled for the caller's function.
tight = odeset('RelTol', 1e-8, 'AbsTol', 1e-10);
settings = {tight, odeset(tight, 'Mass', 2)};
for k = 1:2
    % The solution of the second is complex from its first step on.
    rate = [-1, 1i];
    [~, y] = ode45(@(t, y) rate(k) * y, [0 1], 1, settings{k});
    fprintf('%.5f %.5f\n', real(y(end)), imag(y(end)));
    solution = ode45(@(t, y) [y(2); -k^2 * y(1)], [0 1], [0; k], tight);
    fprintf('%.5f\n', solution.y(1, end));
    fprintf('%.5f\n', fzero(@(x) x^2 - k - 1, [0 3]));
    fprintf('%.3f\n', fminbnd(@(x) (x - k)^2, 0, 3));
end
end
