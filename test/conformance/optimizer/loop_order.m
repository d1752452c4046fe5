function loop_order
% Nests that may be interchanged or jammed, and nests that only look so.
for n = [1 3 4 9 14]
    A = reshape(mod((1:n*n) * 7, 11) / 3, n, n);
    fprintf('%.15g ', weigh(product(A, A' + 1, n)), weigh(relax(A, n)), weigh(skewed(A, n)), ...
            weigh(mirrored(A, n)), settle(A, n), weigh(diffuse(A, n)), weigh(nudge(1:10*n, n)), invariant(A, n), ...
            weigh(substituted(A, n)));
    fprintf('\n');
end
try
    product(ones(9), ones(9, 8), 9);
catch
    disp('too few columns');
end
fprintf('%d\n', size(grown(9)));
end

function C = product(A, B, n)
C = zeros(n);
for i = 1:n
    for j = 1:n
        for k = 1:n
            C(i, j) = C(i, j) + A(i, k) * B(k, j);
        end
    end
end
end

function A = relax(A, n)
for i = 2:n-1
    for j = 2:n-1
        A(i, j) = (A(i-1, j) + A(i+1, j) + A(i, j-1) + A(i, j+1)) / 4;
    end
end
end

function A = skewed(A, n)
for i = 2:n
    for j = 1:n-1
        A(i, j) = A(i-1, j+1) / 2 + i;
    end
end
end

function A = mirrored(A, n)
for i = 1:n
    for j = 1:n
        A(i, j) = A(j, i) + j;
    end
end
end

function change = settle(A, n)
change = 0;
for j = 2:n-1
    for i = 2:n-1
        step = (A(i-1, j) + A(i, j-1)) / 2 - A(i, j);
        A(i, j) = A(i, j) + step;
        if abs(step) > change
            change = abs(step);
        end
    end
end
end

function T = diffuse(T, n)
for step = 1:3
    before = T;
    T(2:end-1, 2:end-1) = (T(1:end-2, 2:end-1) + T(2:end-1, 3:end)) / 2;
    T(1, 1) = before(n, n) + before(ceil(n / 2), ceil(n / 2));
end
end

function x = nudge(x, n)
for count = [n, 9 * n, 10 * n]
    x(2:count+1) = x(1:count) / 2 + 1;
end
end

function total = invariant(A, n)
total = 0;
for k = 0:n
    if k > 1
        total = total + k * sum(sum(sqrt(A) * k)) + sum(cumsum(A(:, 2)));
    end
end
end

function x = substituted(A, n)
x = zeros(n, 1);
y = x;
for i = 1:n
    y(i) = i;
    for j = 1:i-1
        y(i) = y(i) - A(i, j) * y(j);
    end
    for j = i+1:n
        x(i) = x(i) + 1 / (j + y(i));
        x(j) = x(j) - x(i);
    end
    for j = 1:i
        x(i) = x(i) / 2 + x(j);
    end
end
end

function A = grown(n)
A = zeros(2);
for i = 1:n
    for j = 1:n+1
        A(i, j) = i - j;
    end
end
end

function w = weigh(x)
w = 0;
for k = 1:numel(x)
    w = w + x(k) * mod(k, 5);
end
end
