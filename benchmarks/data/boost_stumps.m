function boost_stumps(n)
% Machine learning: gradient boosting with 60 one-split trees, on n rows of six features.
X = sin((1:n)' * sqrt([2 3 5 7 11 13]));
y = X(:, 1) .^ 2 + 2 * (X(:, 2) > 0.3) + X(:, 3) .* X(:, 4) - 0.5 * X(:, 5);
bins = 32;
B = min(floor((X + 1) / 2 * bins) + 1, bins);

tic;
fitted = mean(y) * ones(n, 1);
for tree = 1:60
    stump = best_stump(B, y - fitted, bins);
    left = B(:, stump.feature) <= stump.cut;
    fitted(left) = fitted(left) + 0.3 * stump.left;
    fitted(~left) = fitted(~left) + 0.3 * stump.right;
end
t = toc;

fprintf('checksum %.12g\n', sum((y - fitted) .^ 2));
fprintf('seconds %.6f\n', t);
end

function stump = best_stump(B, residual, bins)
best = -Inf;
for f = 1:size(B, 2)
    sums = cumsum(accumarray(B(:, f), residual, [bins 1]));
    counts = cumsum(accumarray(B(:, f), 1, [bins 1]));
    below = sums(1:end-1) ./ counts(1:end-1);
    above = (sums(end) - sums(1:end-1)) ./ (counts(end) - counts(1:end-1));
    [gain, cut] = max(below .* sums(1:end-1) + above .* (sums(end) - sums(1:end-1)));
    if gain > best
        best = gain;
        stump = struct('feature', f, 'cut', cut, 'left', below(cut), 'right', above(cut));
    end
end
end
