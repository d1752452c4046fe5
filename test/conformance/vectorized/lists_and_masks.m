% Subscripts that are masks, lists and matrices, in loops, for every small size.
for n = [0 1 2 5 70]
    x = mod((1:n) * 7, 11) - 3;
    A = reshape(mod(1:3 * n, 13), n, 3);
    for limit = [-9 2 9]
        m = x > limit;
        picked = x(m);
        column = x';
        fprintf('%d %d: %s %s %g %g %d %g\n', n, limit, mat2str(size(picked)), ...
                mat2str(size(column(m'))), sum(picked), prod(sign(picked) + 2), ...
                any(picked == 4), sum(picked(picked > 3)));
        A(m, :) = A(m, :) .* 2 + column(m, 1);
        x(m) = x(m) - numel(picked);
        k = find(m);
        fprintf('  %g %g %s %s\n', sum(A(:)), sum(x), mat2str(size(x(k))), mat2str(size(A(k))));
    end
end

table = [10 20 30 40];
lists = {[1 2; 3 4], [4; 1], [2 2 2], zeros(0, 3), 3};
for k = 1:numel(lists)
    for trip = 1:2
        given = lists{k} + 0;
        down = table';
        square = reshape(table, 2, 2);
    end
    for trip = 1:2
        taken = [size(table(given)), size(down(given)), size(square(given)), sum(sum(down(given)))];
    end
    fprintf('%s\n', mat2str(taken));
end

for bad = [0 -1 1.5 5 NaN 1e30]
    try
        for trip = 1:2
            list = [1:4, 1:4] + 0 * trip;
            list(6) = bad;
            disp(sum(table(list)));
        end
    catch
        fprintf('%g is refused\n', bad);
    end
end

grown = 1:3;
for trip = 1:2
    grown((1:5) > 5 - trip) = trip;
    longer = [true false false false false false false];
    fprintf('%d\n', grown(longer));
end
disp(mat2str(grown));
