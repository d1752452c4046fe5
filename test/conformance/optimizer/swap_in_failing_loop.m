% A loop that cannot run to its end swaps two arrays.
for n = [3 1 0 4]
    try
        swap(n, n);
        disp('done');
    catch e
        disp(e.identifier);
    end
end

function swap(n, m)
j = 2;
w = 1;
a = 1:n;
b = 1:n;
B = ones(n);
R = [];
for i = 1:n
    [a, b] = deal(b, a);
    B(i, j, m) = sum(R(end, :));
    w = w + 1;
end
fprintf('%d %d %d %d\n', w, numel(a), numel(b), numel(B));
end
