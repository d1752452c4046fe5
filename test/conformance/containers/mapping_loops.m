function mapping_loops()
% cellfun and arrayfun of known functions, on arrays long enough for a loop.
x = reshape(1:24, 4, 6);
scale = 3;
report(arrayfun(@(v) scale * v^2, x));
report(arrayfun(@(v) v > 20, x));
report(arrayfun(@(v) int8(10 * v), x));
report(arrayfun(@(v) abs(sqrt(10 - v)), x));
report(imag(arrayfun(@(v) sqrt(10 - v), x)));
report(arrayfun(@(v) v, x(x > 99)));
rows = arrayfun(@(v) 1:v, x, 'UniformOutput', false);
report(cellfun(@(row) sum(row), rows));
records = arrayfun(@(v) struct('half', v / 2), x);
report(arrayfun(@(r) r.half, records));

for f = {@(v) 1:v, @mixed}
    try
        arrayfun(@(v) f{1}(v), x);
    catch
        fprintf('refused ');
    end
end
try
    y = arrayfun(@mixed, x);
catch
    disp('refused');
end
end

function y = mixed(v)
y = v;
if v == 20
    y = 'a';
end
end

function report(y)
fprintf('%s %s %.4f\n', class(y), mat2str(size(y)), sum(double(y(:))));
end
