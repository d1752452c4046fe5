% Products, extremes and complex arithmetic, inside loops.
for n = [1 2 7 30 90]
    A = reshape(mod((1:n * n) * 7, 11), n, n) - 4;
    x = mod((1:n)', 5) - 1;
    z = x + 1i * flipud(x);
    for trip = 1:2
        B = A - x * (x' + trip);
        B(2:n, 2:n) = B(2:n, 2:n) - B(2:n, 1) * B(1, 2:n);
        G = B' * B;
        y = A' * x + B(:, 1:min(n, 3)) * (A(:, 1:min(n, 3))' * x);
        w = z' * (z + trip) + A(1, :) * z;
        Z = (z * z')' * z;
    end
    fprintf('%d: %d %d %d %d %d %d\n', n, sum(B(:)), isequal(G, G'), sum(y), real(w), imag(w), real(sum(Z)));
end

for n = [3 40 300]
    ramp = (1:n) - n;
    for special = [NaN Inf -Inf 0]
        for trip = 1:2
            x = ramp * trip;
            x(2) = special;
            blank = x * NaN;
            found = [max(x + 0), min(x + 0), max(-abs(x)), max(blank + 1), min(abs(x) * Inf), ...
                     max(max([x; x] * 2)), any(x > 0), all(x <= 0)];
        end
        fprintf('%s\n', mat2str(found + 0));
    end
end

% What is held as complex may be real, and then meets no zero.
for part = [0 1]
    z = [1 2 3] + part * 1i;
    for trip = 1:2
        scaled = z .* [Inf 1 trip];
        squared = (z + [Inf 0 0]) .^ 2 ./ z;
    end
    fprintf('%d %g %g %g\n', isreal(scaled), real(scaled(1)), imag(scaled(3)), real(squared(2)));
end

for trip = 1:2
    centred = bsxfun(@minus, magic(4), trip * (1:4));
    counts = accumarray([1; 3; 3; 2] + 0 * trip, trip, [4 1]);
    pages = repmat([1 2] * trip, [2 1 2]);
end
fprintf('%s %s %s\n', mat2str(centred), mat2str(counts), mat2str(size(pages)));
