% The support module agrees with the runtime: its twins of the scalar kernels,
% its formats, its random numbers and its growth.
% RUN: matc run --evaluate %s > %t.expected
% RUN: env FFLAGS='-std=f2018 -fcheck=all' matc run --target fortran --standalone %s > %t.actual
% RUN: diff %t.expected %t.actual
values = [0, -0, 0.1, 0.3, 0.49999999999999994, -0.5, 1, -1, 2, 2.5, -2.5, 3, 7, 255.5, 1e5, ...
          123456.789, -1e-7, 2^31, 2^53, -1e300, Inf, -Inf, NaN];
for x = values
    fprintf('%g %g %g %g %g\n', floor(x), ceil(x), round(x), fix(x), sign(x));
    fprintf('%d %d %d %d %d\n', uint8(x), int8(x), int16(single(x)), int32(x), uint32(x));
    fprintf('[%d] [%8.3f] [%-12.4e] [%+g] [%010.2g] [%.12g] [%.0f]\n', x, x, x, x, x, x, x);
    fprintf('%s %d %d\n', sprintf('%5.1f', x), isnan(x), isfinite(x));
    for y = values
        fprintf('%.17g %.17g %g %g %.14g ', mod(x, y), rem(x, y), max(x, y), min(x, y), abs(x)^y);
        fprintf('%d %d %d\n', uint8(x) + y, int16(x) * int16(y), uint8(x) / 4);
    end
end
fprintf('%.17g, ', 0:0.1:0.3, linspace(-1, 1, 7), rand(1, 700));
fprintf('%.12g\n', sum(sin(1:5000)));
fprintf('%g:%g\n', sort(values), cumsum(values), norm([1e200, 1e200]));
rng(42);
fprintf('%.17g\n', rand);
table = [];
squares = [];
for k = 1:40
    table(end+1, :) = [k, k / 2];
    squares(end+1) = k^2;
end
fprintf('%g ', size(table), table, size(squares), squares);
[least, place] = min([3, NaN, 1; NaN, NaN, NaN; 2, 2, 5], [], 2);
fprintf('%g ', least, place, [4, 1; 1, 3] \ [1; 2], find(values > 2));
wide = [squares(1:3); -squares(4:6)];
fprintf('%g ', abs(wide)' * wide, second_row(abs(wide)'), second_row([squares; 2 * squares]'));

function row = second_row(matrix)
row = zeros(1, size(matrix, 2));
for k = 1:numel(row)
    row(k) = matrix(2, k);
end
end
