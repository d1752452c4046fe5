% A few lines that call much of the library.
swing = @(t, y) [y(2); -sin(y(1)) - 0.1 * y(2)];
[t, y] = ode45(swing, [0, 10], [1; 0], odeset('RelTol', 1e-6));
fprintf('angle at 5 s: %.3f\n', interp1(t, y(:, 1), 5, 'spline'));
period = 4 * integral(@(p) 1 ./ sqrt(1 - sin(0.5) ^ 2 * sin(p) .^ 2), 0, pi / 2);
fprintf('period: %.4f\n', period);
best = fminsearch(@(p) (p(1) - 1) ^ 2 + (p(2) - period) ^ 2, [0, 0]);
fprintf('best: %.1f %.1f\n', best);
