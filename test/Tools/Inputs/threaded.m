function threaded(n)
% Loops that threads share, and every way in which such a loop can turn out otherwise.
x = (1:n*n)' / n;
for round = 1:2
    y = sin(x) .* x + round;
    T = reshape(y, n, n);
    T(2:end-1, 2:end-1) = T(1:end-2, 2:end-1) - T(3:end, 2:end-1);
    fprintf('%.17g %.17g %d\n', sum(y), sum(T(:) .* x), nnz(T > 1));
end

first = zeros(1, n);
before = first(2);
for k = 1:n
    first(k) = wander(k, n);
end
fprintf('%.17g %.17g %.17g\n', before, first(2), sum(first));

total = 0;
best = 0;
column = zeros(n, 1);
parfor k = 1:n
    value = wander(k, n);
    more = cumsum(value ./ (1:n)');
    total = total + value;
    best = max(best, value);
    column = column + more;
end
fprintf('%.17g %.17g %.17g\n', total, best, sum(column));

for k = 1:n
    value = wander(k, n);
    if mod(k, 150) == 0
        fprintf('%d %.17g\n', k, value);
    elseif k == n - 100
        break
    end
end

% The array grows half-way, and a root turns complex near the end.
short = zeros(1, n / 2);
for k = 1:n
    short(k) = wander(k, n);
end
fprintf('%d %.17g\n', numel(short), sum(short));
fprintf('%.17g\n', imag(sum(roots_until(n))));

try
    failing(n);
catch failure
    fprintf('%s, line %d\n', failure.message, failure.stack(1).line);
end
singular(n);

% Each step needs the one before, though only deep within it.
state = 1:n;
for step = 1:20
    pull = zeros(1, n);
    for i = 1:10
        for j = 1:n
            pull(i) = pull(i) + sin(state(j)) / i;
        end
    end
    state = state + pull;
end
fprintf('%.17g\n', sum(state(1:40)));
end

function x = wander(x, n)
for step = 1:n
    x = x / 2 + cos(x + step);
end
end

function r = roots_until(n)
r = zeros(1, n);
for k = 1:n
    r(k) = sqrt(n - 10 - k + abs(wander(k, n)));
end
end

function y = failing(n)
% The trips after the first error would never end.
y = zeros(1, n);
for k = 1:n
    v = wander(k, n);
    if k == n - 50 || k == n - 48
        error('trip %d', k);
    end
    while k > n - 48 && v < 1e9
        v = cos(v);
    end
    y(k) = v;
end
end

function y = singular(n)
y = zeros(1, n);
for k = 1:n
    z = [1, 1; 1, 1 + (k ~= n - 7)] \ [wander(k, n); 1];
    y(k) = z(1);
end
end
