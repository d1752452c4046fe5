function [x, fx, flag, output] = fzero(fun, start, options, varargin)
%FZERO A point where a function changes sign, by Brent's method (1973).
%#hot
if nargin < 3
    options = [];
end
[f, verbosity] = objective_('fzero', fun, options, varargin);
if ~any(numel(start) == [1, 2]) || ~all(isfinite(start))
    error('MATLAB:fzero:Arg2NotFinite', ...
        'The start must be a finite scalar or interval.');
end
a = start(1);
x = start(end);
fa = f(a);
fx = fa;
if ~isscalar(start)
    fx = f(x);
end
if ~isscalar(fa) || ~usable(fa) || ~usable(fx)
    error('MATLAB:fzero:ValueAtInitGuessComplexOrNotFinite', ...
        'The function must be a finite real scalar at the start.');
end
probes = 0;
if isscalar(start)
    [a, fa, x, fx, probes] = bracket(f, x, fx);
elseif sign(fa) * sign(fx) > 0
    error('MATLAB:fzero:ValuesAtEndPtsSameSign', ...
        'The function values at the interval endpoints must differ in sign.');
end

steps = 0;
if usable(x) && usable(fx)
    bound = max(abs(fa), abs(fx));
    [x, fx, steps] = narrow(f, a, fa, x, fx, ...
        optionget_(options, 'TolX', eps), verbosity > 2);
    flag = 1 - 6 * (abs(fx) > bound);
end
if ~usable(x) || ~usable(fx)
    flag = -3 - ~isreal(fx) - 3 * isinf(x);
    x = NaN;
    fx = NaN;
    message = 'Exiting fzero: no change of sign was found.';
elseif flag == 1
    message = 'Zero found.';
else
    message = 'The sign changes here, but the point may be singular.';
end
if verbosity > ~isnan(x)
    disp(message);
end
output = struct('intervaliterations', ceil(probes / 2), 'iterations', steps, ...
    'funcCount', numel(start) + probes + steps, ...
    'algorithm', 'bisection, interpolation', 'message', message);
end

function answer = usable(value)
%#hot
answer = isreal(value) && isfinite(value);
end

function [a, fa, b, fb, probes] = bracket(f, center, value)
% Probes each side in turn, ever further away.
%#hot
a = center;
b = center;
fa = value;
fb = value;
reach = (center + (center == 0)) / 50;
probes = 0;
while sign(fa) * sign(fb) > 0 && usable(b) && usable(fb)
    a = b;
    fa = fb;
    if mod(probes, 2) == 0
        reach = reach * sqrt(2);
    end
    reach = -reach;
    b = center + reach;
    fb = f(b);
    probes = probes + 1;
end
end

function [b, fb, steps] = narrow(f, a, fa, b, fb, tolerance, verbose)
% The root stays between B, the best point, and C. A is the point before B.
%#hot
c = a;
fc = fa;
step = b - a;
older = step;
steps = 0;
while usable(fb)
    if abs(fc) < abs(fb)
        [a, fa, b, fb, c, fc] = deal(b, fb, c, fc, b, fb);
    end
    least = 2 * tolerance * max(abs(b), 1);
    half = (c - b) / 2;
    if fb == 0 || abs(half) <= least || b + half == b || b + half == c
        return
    end
    trial = -fb * (b - a) / (fb - fa);
    if a ~= c
        % Inverse quadratic interpolation, in Newton's form.
        trial = trial + fa * fb * ((c - a) / (fc - fa) - (b - a) / (fb - fa)) / (fc - fb);
    end
    if abs(older) >= least && abs(fa) > abs(fb) && trial / half >= 0 && ...
            abs(trial) < min(1.5 * abs(half) - least / 2, abs(older) / 2)
        older = step;
        step = trial;
    else
        step = half;
        older = half;
    end
    a = b;
    fa = fb;
    b = b + sign(half) * max(abs(step), least);
    fb = f(b);
    steps = steps + 1;
    if verbose
        fprintf('%5d %15.6g %15.6g\n', steps, b, fb);
    end
    if sign(fb) == sign(fc)
        c = a;
        fc = fa;
        step = b - a;
        older = step;
    end
end
end
