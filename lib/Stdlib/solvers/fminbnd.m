function [x, fx, flag, output] = fminbnd(fun, a, b, options, varargin)
%FMINBND A local minimum in an interval, by Brent's method (1973).
%#hot
if nargin < 4
    options = [];
end
[f, verbosity] = objective_('fminbnd', fun, options, varargin);
if ~isscalar(a) || ~isscalar(b) || ~isfinite(a) || ~isfinite(b)
    error('MATLAB:fminbnd:InvalidBoundInput', 'The bounds must be finite scalars.');
elseif a > b
    [x, fx, flag, output] = deal([], [], -2, struct('iterations', 0, ...
        'funcCount', 0, 'message', 'Exiting: the bounds are inconsistent.'));
    return
end
tolerance = optionget_(options, 'TolX', 1e-4);
limit = min(optionget_(options, 'MaxFunEvals', 500), ...
    optionget_(options, 'MaxIter', 500) + 1);
golden = (3 - sqrt(5)) / 2;

% X is the best point, W the second best, and V was W before it.
x = a + golden * (b - a);
fx = f(x);
w = x;
v = x;
fw = fx;
fv = fx;
step = 0;
older = 0;
count = 1;
while true
    middle = (a + b) / 2;
    least = sqrt(eps) * abs(x) + tolerance / 3;
    flag = double(abs(x - middle) <= 2 * least - (b - a) / 2);
    if flag == 1 || count >= limit
        break
    end
    r = (x - w) * (fx - fv);
    q = (x - v) * (fx - fw);
    trial = ((x - v) * q - (x - w) * r) / (2 * (r - q));
    if abs(older) > least && abs(trial) < abs(older) / 2 && ...
            x + trial > a && x + trial < b
        older = step;
        step = trial;
        if min(x + step - a, b - x - step) < 2 * least
            step = least * (1 - 2 * (x > middle));
        end
    else
        older = a - x;
        if x < middle
            older = b - x;
        end
        step = golden * older;
    end
    u = x + (1 - 2 * (step < 0)) * max(abs(step), least);
    fu = f(u);
    count = count + 1;
    if verbosity > 2
        fprintf('%5d %15.6g %15.6g\n', count, u, fu);
    end

    worse = u;
    if fu <= fx
        worse = x;
        [v, fv, w, fw, x, fx] = deal(w, fw, x, fx, u, fu);
    elseif fu <= fw || w == x
        [v, fv, w, fw] = deal(w, fw, u, fu);
    elseif fu <= fv || v == x || v == w
        v = u;
        fv = fu;
    end
    if worse < x
        a = worse;
    else
        b = worse;
    end
end
output = outcome_('golden section search, parabolic interpolation', flag, ...
    count - 1, count, verbosity);
end
