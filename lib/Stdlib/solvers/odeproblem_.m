function [f, slope, state, isWrapped] = odeproblem_(solver, given, t, y, options, extra)
%ODEPROBLEM_ The right-hand side, the first slope and the state of a stepper.
%   Unless ISWRAPPED, F is GIVEN itself.
n = numel(y);
user = callback_(given, 2, extra);
slope = user(t, y);
if ~iscolumn(slope) || numel(slope) ~= n
    error('MATLAB:odearguments:SizeIC', ['The function must return a column ' ...
        'with one element for each initial condition.']);
end
isStiff = ~any(strcmp(solver, {'ode45', 'ode23', 'ode113'}));
mass = optionget_(options, 'Mass', []);
f = user;
if ~isnumeric(mass)
    % A mass that varies is divided out, so it must not be singular.
    if strcmp(optionget_(options, 'MStateDependence', ''), 'none')
        ofTime = callback_(mass, 1, extra);
        f = @(t, y) ofTime(t) \ user(t, y);
    else
        ofState = callback_(mass, 2, extra);
        f = @(t, y) ofState(t, y) \ user(t, y);
    end
elseif ~isempty(mass) && ~isStiff
    divide = factored_(mass);
    f = @(t, y) divide(user(t, y));
end
floored = optionget_(options, 'NonNegative', []);
if ~isempty(floored)
    f = @(t, y) held(f(t, y), y, floored);
end
isWrapped = ~isempty(mass) || ~isempty(floored) || ~isempty(extra) || ...
    ~isa(given, 'function_handle');
if ~isempty(mass) || ~isempty(floored)
    slope = f(t, y);
end

relTol = max(optionget_(options, 'RelTol', 1e-3), 100 * eps);
threshold = reshape(optionget_(options, 'AbsTol', 1e-6), [], 1) / relTol;
if strcmp(optionget_(options, 'NormControl', 'off'), 'on')
    measure = @(e, a, b) norm(e) / max(max(norm(a), norm(b)), threshold) / relTol;
else
    measure = @(e, a, b) norm(e ./ max(max(abs(a), abs(b)), threshold), Inf) / relTol;
end
state = struct('measure', measure, 'relTol', relTol, 'growth', 0);
if ~isStiff
    return
end

jacobian = optionget_(options, 'Jacobian', []);
if isempty(jacobian) || ~isnumeric(mass)
    state.jacobian = @(t, y) differenced(f, t, y, threshold * relTol);
elseif isnumeric(jacobian)
    state.jacobian = @(t, y) jacobian;
else
    state.jacobian = callback_(jacobian, 2, extra);
end
state.jacobianTime = NaN;
if isnumeric(mass) && ~isempty(mass)
    state.mass = mass;
    if ~strcmp(solver, 'ode23s')
        slope = optionget_(options, 'InitialSlope', pinv(full(mass)) * slope);
    end
elseif issparse(state.jacobian(t, y))
    state.mass = speye(n);
else
    state.mass = eye(n);
end
state.differences = [];
state.order = 1;
state.steadySteps = 0;
state.factoredFor = 0;
state.maxOrder = optionget_(options, 'MaxOrder', 5);
state.kappa = [-0.185, -1 / 9, -0.0823, -0.0415, 0] * ...
    strcmp(optionget_(options, 'BDF', 'off'), 'off');
end

function slope = held(slope, y, floored)
floored = floored(y(floored) <= 0);
slope(floored) = max(slope(floored), 0);
end

function J = differenced(f, t, y, least)
base = f(t, y);
steps = sqrt(eps) * max(abs(y), max(least, 1e-4 * norm(y, Inf)));
J = zeros(numel(y));
for k = 1:numel(y)
    moved = y;
    moved(k) = y(k) + steps(k);
    J(:, k) = (f(t, moved) - base) / (moved(k) - y(k));
end
if numel(y) > 100 && nnz(J) < numel(J) / 20
    J = sparse(J);
end
end
