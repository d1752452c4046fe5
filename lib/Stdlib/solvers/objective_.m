function [f, verbosity] = objective_(caller, given, options, extra)
%OBJECTIVE_ The function that CALLER works on, and how much it should print.
%   VERBOSITY is 0 for nothing, 1 for failure, 2 for the outcome, 3 for steps.
f = callback_(given, 1, extra);
verbosity = 1;
if isempty(options)
    return
end
for name = {'OutputFcn', 'PlotFcns'}
    if ~isempty(optionget_(options, name{1}, []))
        error(['MATLAB:' caller ':unknownOption'], ...
            '''%s'' does not support the option ''%s''.', caller, name{1});
    end
end
if strcmp(optionget_(options, 'FunValCheck', 'off'), 'on')
    f = @(x) checked(caller, f(x));
end
display = strtok(optionget_(options, 'Display', 'notify'), '-');
verbosity = strcmp(display, 'notify') + 2 * strcmp(display, 'final') + ...
    3 * strcmp(display, 'iter');
end

function value = checked(caller, value)
if isnan(value) || ~isreal(value)
    error(['MATLAB:' caller ':checkfun:NaNFval'], ...
        'The function returned NaN or a complex value.');
end
end
