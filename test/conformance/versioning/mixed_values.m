function mixed_values()
% Arithmetic on values that are scalars on most trips, and anything on the others.
items = {1.5, 2, int8(100), [1 2 3], [], 3i, true, 'a', single(0.5), -4, NaN, -0};
for k = 1:numel(items)
    v = items{k};
    w = v * 2 + 1;
    u = abs(w) - v;
    show(w); show(u); show(1 ./ v);
    fprintf('\n');
end

total = 0;
for k = [1 2 10 4 2 6]
    total = total + items{k} * k;
    show(total);
end
fprintf('\n');

best = [];
k = 0;
while k < 6
    k = k + 1;
    if isempty(best) || mod(k * k, 5) > best
        best = mod(k * k, 5);
    elseif k == 4
        best = [];
    end
    show(best);
end
fprintf('\n');

a = 10:10:50;
for at = {2, [1 3], true, int8(4), 5}
    a(at{1}) = a(at{1}) + 1;
    show(a(at{1}));
end
fprintf('\n');

for source = {[1 2 3], [1 2; 3 4], 'ab', [], zeros(1, 0), 5, [1i 2]}
    for column = source{1}
        show(column + 1);
    end
end
fprintf('\n');

for v = {1, {}, 2}
    try
        show(half(v{1}) + 1);
    catch
        fprintf('error; ');
    end
end
fprintf('\n');
end

function y = half(x)
y = x / 2;
end

function show(x)
fprintf('%s %dx%d', class(x), size(x, 1), size(x, 2));
for element = double(x(:).')
    fprintf(' %.4g', real(element));
    if imag(element) ~= 0
        fprintf('%+.4gi', imag(element));
    end
end
fprintf('; ');
end
