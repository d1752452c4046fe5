function bounds_and_zeros()
% Subscripts that are nearly within a length, and zeros that meet Inf, NaN and -0.
for a = {[4 5 6], 'abc', int8([4 6]), [], zeros(2, 0), [4 6; 5 7]}
    fprintf('%d ', search(a{1}, 6), attempt(@overrun, a{1}), attempt(@shrinking, a{1}));
    fprintf('%d; ', attempt(@by_rows, a{1}));
end
fprintf('%d\n', attempt(@by_rows, zeros(2, 3, 0)));

for x = [2, Inf, NaN, -0, 1e308]
    fprintf('%g ', transition([x; x; -1; -3]), 1 ./ from_negative_zero([x; 1; 1; 1]));
    fprintf('\n');
end
fprintf('%d\n', attempt(@transition, [1; 2; 3]));

% Each trip has loops over elements of its own.
fprintf('%g\n', weigh(1:50));
end

function total = weigh(v)
weights = [0 3 0 1];
total = 0;
for k = 1:4
    if weights(k) > 0
        total = total + weights(k) * sum(abs(v - k));
    end
end
end

function r = attempt(f, a)
try
    r = double(f(a));
catch
    r = -1;
end
end

function at = search(a, key)
at = 1;
while at <= numel(a) && a(at) ~= key
    at = at + 1;
end
end

function count = overrun(a)
count = 0;
for k = 1:numel(a)
    count = count + (a(k + 1) > 4);
end
end

function count = shrinking(a)
count = 0;
for k = 1:numel(a)
    count = count + (a(k) > 4);
    a(1) = [];
end
end

function count = by_rows(a)
count = 0;
for i = 1:size(a, 1)
    for j = 1:size(a, 2)
        count = count + (a(i, j) > 4);
    end
end
end

function w = transition(v)
A = [0 0 0 0; 0 1 0 0; 1 2 3 4; 0.5 0 -1 0];
w = zeros(4, 1);
for i = 1:4
    for j = 1:4
        w(i) = w(i) + A(i, j) * v(j);
    end
end
end

function w = from_negative_zero(v)
A = [0 0 0 0; 0 0 0 1];
w = [-0; -0];
for i = 1:2
    for j = 1:4
        w(i) = w(i) + A(i, j) * v(j);
    end
end
end
