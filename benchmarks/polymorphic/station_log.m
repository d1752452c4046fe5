function station_log(n)
% Parses n lines of a weather station's log and sums up each sensor.
% Stresses splitting, trimming and converting text, switch on text, and dynamic field names.
sensors = {'Temp', 'Wind', 'Rain', 'Pressure'};
units = {'C', 'F', 'm/s', 'knots', 'mm', 'hPa'};
lines = cell(n, 1);
for k = 1:n
    lines{k} = sprintf('2021-%02d-%02d; %s = %.2f %s ;ok', mod(k, 12) + 1, mod(k, 28) + 1, ...
        sensors{mod(k, 4) + 1}, 50 + 40 * sin(k), units{mod(7 * k, 6) + 1});
    if mod(k, 17) == 0
        lines{k} = ['# ', lines{k}];
    end
end

tic;
summary = struct();
for k = 1:numel(lines)
    line = strtrim(lines{k});
    if isempty(line) || line(1) == '#'
        continue;
    end
    parts = strsplit(line, ';');
    month = str2double(parts{1}(6:7));
    [name, rest] = strtok(parts{2}, '=');
    name = lower(strtrim(name));
    [number, unit] = strtok(rest(2:end));
    value = to_si(str2double(number), strtrim(unit));
    if ~isfield(summary, name)
        summary.(name) = struct('count', 0, 'monthly', zeros(1, 12), 'label', '');
    end
    summary.(name).count = summary.(name).count + 1;
    summary.(name).monthly(month) = summary.(name).monthly(month) + value;
    summary.(name).label = [upper(name), ' ', num2str(month), '/', strrep(parts{1}, '-', '')];
end
t = toc;

check = 0;
names = sort(fieldnames(summary));
for k = 1:numel(names)
    entry = summary.(names{k});
    check = check + k * entry.monthly * (1:12)' / entry.count + sum(double(entry.label));
end
fprintf('checksum %.12g\n', check);
fprintf('seconds %.6f\n', t);
end

function value = to_si(value, unit)
switch unit
    case 'C'
        value = value + 273.15;
    case 'F'
        value = (value + 459.67) * 5 / 9;
    case 'knots'
        value = value * 0.514444;
    case {'mm', 'hPa'}
        value = value / 1000;
end
end
