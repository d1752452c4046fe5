function [times, values, eventTimes, eventValues, eventKinds] = ...
    odesolve_(solver, stepper, wantsCurves, given, span, y, extra)
%ODESOLVE_ The driver of all solvers: step control, events and output.
%   [NEXT, SLOPE, DEVIATION, CURVE, STATE] = STEPPER(F, T, Y, SLOPE, H, STATE)
%   tries one step. At a fraction S of it, the solution is
%   Y + CURVE * [S; S^2; ...]. The control is Shampine and Reichelt's (1997).
options = [];
if ~isempty(extra)
    options = extra{1};
    extra(1) = [];
end
span = double(span(:)).';
direction = sign(span(end) - span(1));
if direction == 0 || ~all(direction * diff(span) > 0)
    error('MATLAB:odearguments:TspanNotMonotonic', ...
        'The entries in tspan must strictly increase or decrease.');
elseif strcmp(optionget_(options, 'Stats', 'off'), 'on')
    error(['MATLAB:' solver ':unknownOption'], ...
        '''%s'' does not support the option ''Stats''.', solver);
end
t = span(1);
start = double(y(:));
y = start;
[f, slope, state, isWrapped] = odeproblem_(solver, given, t, y, options, extra);
measure = state.measure;
exponent = 1 / (3 + 2 * any(strcmp(solver, {'ode45', 'ode113'})));
maxStep = optionget_(options, 'MaxStep', abs(span(end) - t) / 10);
stride = optionget_(options, 'InitialStep', min(abs(span(2) - t), ...
    0.8 * state.relTol ^ (exponent - 1) / measure(slope, y, y)));
floored = optionget_(options, 'NonNegative', []);
refine = optionget_(options, 'Refine', 1 + 3 * strcmp(solver, 'ode45'));
if wantsCurves
    refine = 1;
    span = span([1, end]);
end

events = optionget_(options, 'Events', []);
found = zeros(numel(y) + 2, 0);
levels = [];
if ~isempty(events)
    events = callback_(events, 2, extra);
    [levels, ~, ~] = events(t, y);
end
report = optionget_(options, 'OutputFcn', []);
shown = optionget_(options, 'OutputSel', 1:numel(y));
if ~isempty(report)
    report = callback_(report, 3, extra);
    report(span([1, end]), y(shown), 'init');
end

times = t;
values = y;
curves = {};
steps = 0;
failures = 0;
hasFailed = false;
done = false;
while ~done
    minStep = 16 * eps(t);
    stride = min(maxStep, max(minStep, stride));
    reached = t + direction * stride;
    if 1.1 * stride >= abs(span(end) - t) && ~hasFailed
        reached = span(end);
        stride = abs(reached - t);
    end
    h = direction * stride;
    if ~isWrapped && is_like_(start, y, slope) && is_like_(0, t, h)
        % This step is compiled for the caller's function and number of equations.
        [next, nextSlope, deviation, curve, state] = stepper(given, like_(0, t), ...
            like_(start, y), like_(start, slope), like_(0, h), state);
    else
        [next, nextSlope, deviation, curve, state] = stepper(f, t, y, slope, h, state);
    end
    excess = measure(deviation, y, next);
    if ~(excess <= 1)
        if stride <= minStep
            warning(['MATLAB:' solver ':IntegrationTolNotMet'], ['Failure at ' ...
                't=%e. The tolerances cannot be met at the smallest step.'], t);
            break
        end
        shrink = 0.5;
        if ~hasFailed
            shrink = max(0.1 + 0.4 * strcmp(solver, 'ode23'), 0.8 / excess ^ exponent);
        end
        stride = stride * shrink;
        failures = failures + 1;
        hasFailed = true;
        continue
    end

    steps = steps + 1;
    done = reached == span(end);
    if ~isempty(floored)
        next(floored) = max(next(floored), 0);
    end
    stops = false;
    if ~isempty(events)
        [crossed, levels, stops] = odeevents_(events, levels, t, y, h, next, curve, steps == 1);
        found = [found, crossed];
        if stops
            reached = crossed(2, end);
            next = crossed(3:end, end);
            curve = curve .* ((reached - t) / h) .^ (1:size(curve, 2));
            done = true;
        end
    end

    first = numel(times) + 1;
    if numel(span) == 2
        wanted = [t + (reached - t) * (1:refine - 1) / refine, reached];
    else
        last = first - 1;
        while last < numel(span) && direction * (span(last + 1) - reached) <= 0
            last = last + 1;
        end
        wanted = span(first:last);
        if stops && span(last) ~= reached
            wanted = [wanted, reached];
        end
    end
    if ~isempty(wanted)
        points = y + curve * ((wanted - t) / (reached - t)) .^ ((1:size(curve, 2))');
        if wanted(end) == reached
            points(:, end) = next;
        end
        if ~isempty(floored)
            points(floored, :) = max(points(floored, :), 0);
        end
        added = first:first + numel(wanted) - 1;
        times(added) = wanted;
        values(:, added) = points;
        if ~isempty(report) && report(wanted, points(shown, :), '')
            done = true;
        end
    end
    if wantsCurves
        curves{steps} = curve;
    end

    if state.growth > 0
        stride = stride * state.growth;
    elseif ~hasFailed
        stride = stride * min(5, 0.8 / excess ^ exponent);
    end
    hasFailed = false;
    t = reached;
    y = next;
    slope = nextSlope;
end
if ~isempty(report)
    report([], [], 'done');
end

if isempty(found)
    [eventKinds, eventTimes, eventValues] = deal([]);
else
    eventKinds = found(1, :).';
    eventTimes = found(2, :).';
    eventValues = found(3:end, :).';
end
if wantsCurves
    solution = struct('solver', solver, 'x', times, 'y', values);
    if ~isempty(events)
        solution.xe = eventTimes.';
        solution.ye = eventValues.';
        solution.ie = eventKinds.';
    end
    solution.stats = struct('nsteps', steps, 'nfailed', failures);
    solution.idata = struct('curves', {curves});
    times = solution;
else
    times = times.';
    values = values.';
end
end
