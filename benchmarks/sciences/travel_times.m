function travel_times(n)
% Seismology: first arrivals through an n-by-n section with a salt dome, by fast sweeping.
h = 10 / n;
[x, depth] = meshgrid((1:n) * h);
speed = 2 + 0.3 * depth + 0.2 * sin(2 * x);
speed((x - 6) .^ 2 + (depth - 5) .^ 2 < pi) = 6;
cost = h ./ speed;

tic;
T = 1e6 * ones(n + 2);
T(2, round(n / 4) + 1) = 0;
for pass = 1:3
    T = sweep(T, cost, 2:n+1, 2:n+1);
    T = sweep(T, cost, n+1:-1:2, 2:n+1);
    T = sweep(T, cost, n+1:-1:2, n+1:-1:2);
    T = sweep(T, cost, 2:n+1, n+1:-1:2);
end
t = toc;

fprintf('checksum %.12g\n', sum(sum(T(2:end-1, 2:end-1))));
fprintf('seconds %.6f\n', t);
end

function T = sweep(T, cost, down, across)
for j = across
    for i = down
        a = min(T(i-1, j), T(i+1, j));
        b = min(T(i, j-1), T(i, j+1));
        c = cost(i-1, j-1);
        if abs(a - b) >= c
            arrival = min(a, b) + c;
        else
            arrival = (a + b + sqrt(2 * c ^ 2 - (a - b) ^ 2)) / 2;
        end
        if arrival < T(i, j)
            T(i, j) = arrival;
        end
    end
end
end
