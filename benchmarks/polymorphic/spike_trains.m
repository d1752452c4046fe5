function spike_trains(n)
% Firing statistics of n recorded trials, each a list of spike times of its own length.
% Stresses cellfun and arrayfun with anonymous functions, over cells and a struct array.
trials = cell(1, n);
for k = 1:n
    trials{k} = cumsum(0.02 + 0.1 * abs(sin(k + (1:mod(7 * k, 13)).^2)));
end
window = [0.1 0.5];

tic;
trials = trials(~cellfun(@isempty, trials));
counts = cellfun(@(s) sum(s >= window(1) & s < window(2)), trials);
intervals = cellfun(@diff, trials(cellfun(@numel, trials) > 2), 'UniformOutput', false);
variation = cellfun(@(d) std(d) / mean(d), intervals);
[shortest, where] = cellfun(@min, intervals);
records = arrayfun(@(k) struct('latency', trials{k}(1), 'rate', counts(k) / diff(window)), 1:numel(trials));
scores = arrayfun(@(r) r.rate * exp(-r.latency / 0.05), records);
labels = arrayfun(@(r) classify_rate(r.rate), records, 'UniformOutput', false);
bursting = cellfun(@(label) strcmp(label, 'burst'), labels);
t = toc;

check = sum(variation) + shortest * where' + sum(scores(bursting));
fprintf('checksum %.12g\n', check);
fprintf('seconds %.6f\n', t);
end

function label = classify_rate(rate)
if rate > 10
    label = 'burst';
elseif rate > 0
    label = 'tonic';
else
    label = 'silent';
end
end
