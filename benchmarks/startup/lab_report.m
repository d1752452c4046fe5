% A report on a cooling experiment: much code and little work.

%% Settings
settings.ambient = 21.5;
settings.start = 88;
settings.minutes = 40;
settings.interval = 2;
settings.tolerance = 0.75;
vessels = {'glass', 'steel', 'clay', 'paper', 'foam'};
rates = [0.052, 0.081, 0.044, 0.061, 0.023];
masses = [0.31, 0.18, 0.42, 0.02, 0.01];

%% Readings, with a repeatable disturbance
minutes = 0:settings.interval:settings.minutes;
readings = zeros(numel(vessels), numel(minutes));
seed = 17;
for v = 1:numel(vessels)
  for k = 1:numel(minutes)
    seed = mod(seed * 1103 + 12345, 65536);
    noise = (seed / 65536 - 0.5) * 0.6;
    excess = settings.start - settings.ambient;
    readings(v, k) = settings.ambient + excess * exp(-rates(v) * minutes(k)) + noise;
  end
end
readings(2, 7) = readings(2, 7) + 9;
readings(4, 15) = NaN;
fprintf('%d vessels, %d readings each\n', size(readings, 1), size(readings, 2));

%% Gaps and outliers
notes = {};
for v = 1:numel(vessels)
  row = readings(v, :);
  gaps = isnan(row);
  if any(gaps)
    row(gaps) = interp1(minutes(~gaps), row(~gaps), minutes(gaps), 'pchip');
    notes{end + 1} = sprintf('%s: %d gap filled', vessels{v}, nnz(gaps));
  end
  for k = 2:numel(row) - 1
    expected = (row(k - 1) + row(k + 1)) / 2;
    if row(k) - expected > 6
      notes{end + 1} = sprintf('%s: outlier at %d min', vessels{v}, minutes(k));
      row(k) = expected;
    end
  end
  readings(v, :) = row;
end
for k = 1:numel(notes)
  fprintf('note %d: %s\n', k, notes{k});
end

%% A fit for each vessel
results = struct('name', {}, 'rate', {}, 'halfLife', {}, 'residual', {});
for v = 1:numel(vessels)
  excess = readings(v, :) - settings.ambient;
  line = polyfit(minutes, log(excess), 1);
  fitted = exp(polyval(line, minutes));
  results(v).name = vessels{v};
  results(v).rate = -line(1);
  results(v).halfLife = log(2) / results(v).rate;
  results(v).residual = sqrt(mean((fitted - excess) .^ 2));
end
[~, order] = sort([results.rate]);
fprintf('%-8s %8s %10s %9s\n', 'vessel', 'rate', 'half-life', 'residual');
fprintf('%s\n', repmat('-', 1, 38));
for v = order
  r = results(v);
  fprintf('%-8s %8.4f %10.2f %9.3f', r.name, r.rate, r.halfLife, r.residual);
  if r.residual > settings.tolerance
    fprintf(' poor');
  end
  fprintf('\n');
end

%% Summary statistics
fitted = [results.rate];
errors = 100 * (fitted - rates) ./ rates;
fprintf('mean error %.2f%%\n', mean(errors));
fprintf('median error %.2f%%\n', median(errors));
fprintf('spread %.2f%%\n', std(errors));
[worst, where] = max(abs(errors));
fprintf('worst %.2f%% for %s\n', worst, vessels{where});
correlation = corrcoef(masses, fitted);
fprintf('mass and rate correlate by %.3f\n', correlation(1, 2));

%% When each drink can be drunk
target = 55;
waits = zeros(size(fitted));
for v = 1:numel(vessels)
  excess = settings.start - settings.ambient;
  temperature = @(t) settings.ambient + excess * exp(-fitted(v) * t);
  waits(v) = fzero(@(t) temperature(t) - target, [0, 120]);
end
labels = arrayfun(@(w) sprintf('%.1f', w), waits, 'UniformOutput', false);
fprintf('minutes to %d degrees: %s\n', target, strjoin(labels, ', '));

%% The same by bisection
low = 0;
high = 120;
steps = 0;
while high - low > 1e-6
  middle = (low + high) / 2;
  if settings.ambient + excess * exp(-fitted(1) * middle) > target
    low = middle;
  else
    high = middle;
  end
  steps = steps + 1;
end
fprintf('bisection: %.3f after %d steps\n', low, steps);

%% Heat given off
capacity = 4.186 * 0.25;
for v = 1:numel(vessels)
  loss = capacity * (readings(v, 1) - readings(v, end));
  flux = capacity * fitted(v) * (readings(v, :) - settings.ambient);
  total = trapz(minutes, flux);
  fprintf('%-8s %6.2f kJ, or %6.2f kJ from the flux\n', vessels{v}, loss, total);
end

%% Classes of insulation
grades = containers.Map();
for v = 1:numel(vessels)
  switch floor(fitted(v) / 0.025)
    case 0
      grade = 'good';
    case {1, 2}
      grade = 'fair';
    otherwise
      grade = 'bad';
  end
  if isKey(grades, grade)
    grades(grade) = [grades(grade), ' ', vessels{v}];
  else
    grades(grade) = vessels{v};
  end
end
names = keys(grades);
for k = 1:numel(names)
  fprintf('%s: %s\n', upper(names{k}), grades(names{k}));
end

%% Two vessels that touch
coupling = 0.02;
system = [-fitted(1) - coupling, coupling; coupling, -fitted(2) - coupling];
modes = sort(eig(system));
fprintf('modes %.4f and %.4f\n', modes(1), modes(2));
after = expm(system * 10) * [excess; 0];
fprintf('after 10 min: %.2f and %.2f\n', after + settings.ambient);
steady = -system \ [1.5; 0];
fprintf('with a heater: %.2f and %.2f\n', steady + settings.ambient);

%% A histogram of the drops between readings
drops = -diff(readings, 1, 2);
edges = 0:2:10;
for k = 1:numel(edges) - 1
  count = sum(drops(:) >= edges(k) & drops(:) < edges(k + 1));
  fprintf('%2d-%2d %s\n', edges(k), edges(k + 1), repmat('#', 1, ceil(count / 2)));
end

%% A smoothed curve
window = ones(1, 3) / 3;
smooth = conv(readings(1, :), window, 'valid');
fprintf('%s\n', mat2str(round(smooth(1:6))));
fine = spline(minutes, readings(1, :), 1:2:9);
fprintf('%s\n', num2str(fine, '%7.2f'));

%% The logbook
logbook = 'run=3; operator=ab; room=B12; ambient=21.5; lid=no';
entries = strsplit(logbook, '; ');
record = struct();
for k = 1:numel(entries)
  parts = regexp(entries{k}, '(\w+)=(.*)', 'tokens', 'once');
  number = str2double(parts{2});
  if isnan(number)
    record.(parts{1}) = parts{2};
  else
    record.(parts{1}) = number;
  end
end
fields = fieldnames(record);
for k = 1:numel(fields)
  value = record.(fields{k});
  if ischar(value)
    fprintf('%10s: %s\n', fields{k}, upper(value));
  else
    fprintf('%10s: %g\n', fields{k}, value);
  end
end

%% Checks
try
  if abs(record.ambient - settings.ambient) > 0.1
    error('report:ambient', 'The logbook has another room temperature.');
  end
  fprintf('the logbook agrees\n');
catch problem
  fprintf('%s\n', problem.message);
end
shared = intersect(vessels, {'steel', 'wood', 'clay'});
fprintf('also measured before: %s\n', strjoin(shared, ' and '));
