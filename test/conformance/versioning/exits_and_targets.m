function exits_and_targets()
% Recursions with several kinds of results, and handles with several targets.
for key = [3 8 12]
    place = locate([1 3 5 7 12], key, 1, 5);
    if isempty(place)
        fprintf('absent ');
    else
        fprintf('%d ', place * 10);
    end
end
fprintf('\n');

for x = [9 0 -4 16]
    r = root_or_none(x, 2) + 1;
    fprintf('%d %g %g; ', numel(r), sum(real(r)), sum(imag(r)));
end
fprintf('\n');

tree = {1, {2, {3, 4}}, {[5 6], {}}, 0.5};
fprintf('%g ', add_up(tree), add_up({1, {2, 3}}), add_up({uint8(200), {100}}));
fprintf('\n');

gain = 3;
shift = [1 2];
steps = {@(x) gain * x, @cos, @twice, @(x) x + shift};
for k = 1:8
    f = steps{mod(k, 4) + 1};
    fprintf('%.4f ', f(k), iterate(f, 0.5));
end
fprintf('\n');

alike = {scaled_by(2), scaled_by([3 4]), scaled_again(5)};
for k = 1:3
    fprintf('%d ', alike{k}(k));
end
fprintf('\n');

for x = {2, 2.5, int8(3), single(2)}
    fprintf('%g %g; ', fib(x{1} + 5), ackermann(2, floor(x{1})));
end
fprintf('\n');
end

function place = locate(sorted, key, low, high)
middle = floor((low + high) / 2);
if low > high
    place = [];
elseif sorted(middle) == key
    place = middle;
elseif sorted(middle) < key
    place = locate(sorted, key, middle + 1, high);
else
    place = locate(sorted, key, low, middle - 1);
end
end

function r = root_or_none(x, depth)
if depth > 0
    r = root_or_none(x, depth - 1);
elseif x == 0
    r = [];
else
    r = sqrt(x);
end
end

function total = add_up(node)
if ~iscell(node)
    total = node;
    return;
end
total = 0;
for k = 1:numel(node)
    total = total + add_up(node{k});
end
end

function y = twice(x)
y = 2 * x;
end

function x = iterate(f, x)
for k = 1:3
    x = f(x);
end
end

function f = scaled_by(c)
f = @(x) c * x;
end

function f = scaled_again(c)
c = -c;
f = @(x) c * x;
end

function f = fib(n)
if n < 2
    f = n;
else
    f = fib(n - 1) + fib(n - 2);
end
end

function r = ackermann(m, n)
if m == 0
    r = n + 1;
elseif n == 0
    r = ackermann(m - 1, 1);
else
    r = ackermann(m - 1, ackermann(m, n - 1));
end
end
