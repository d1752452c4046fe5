function rearranging
% Shifts, flips, tilings and joins in hot code, at sizes that wrap in every way.
for n = [0 1 2 5 40]
    for k = [-41 -3 -1 0 1 2 7]
        A = reshape(1:3*n, n, 3);
        r = 1:n;
        B = circshift(A, k, 1) + 2 * circshift(circshift(A, 1, 1), k, 2);
        c = circshift(r .* r, k) - fliplr(r);
        D = flipud(A) .* repmat([1 2 3], n, 1) + flip(A, 2);
        e = [7, 2 * r, r, k];
        F = [A + 1; A * k];
        G = reshape(A + 1, 3, n);
        fprintf('%d ', weigh(B), weigh(c), weigh(D), weigh(e), weigh(F), weigh(G), size(F), size(e));
    end
    fprintf('\n');
end
for n = [70 300]
    F = reshape(mod((1:n*n*3) * 7, 13), n, n, 3);
    P = repmat(F(1:2, 1:2, 1), 40, 50);
    fprintf('%d ', weigh(sum(F, 3)), weigh(sum(F .* F, 2)), weigh(sum(P + n, 2) .* sum(P, 2)), ...
            weigh(diff(P)), weigh(diff([0, P(1, :)])), weigh(circshift(P, [n, -3])));
    fprintf('\n');
end
for n = 2:3
    try
        fprintf('%d\n', weigh(reshape(ones(2, 3), n, n)));
    catch
        fprintf('no %d by %d\n', n, n);
    end
end
end

function w = weigh(x)
w = sum(x(:) .* (1:numel(x))');
end
