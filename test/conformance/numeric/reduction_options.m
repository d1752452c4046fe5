function reduction_options()
% Dimensions, 'all', NaN flags and output classes.
a = [1 NaN 3; 4 5 NaN];
t = reshape(1:12, 2, 3, 2);
show(sum(a, 'omitnan'), sum(a, 2, 'omitnan'), sum(a, 'all', 'omitnan'));
show(mean(a, 'omitnan'), median(a, 2, 'omitnan'), prod(a, 'omitnan'));
show(var(a, 0, 2, 'omitnan'), std([1 2 3 4], 1), var([1 2; 3 5], 0, 'all'));
show(sum(t, [1 3]), max(t, [], [1 3]), any(t > 11, 'all'));
[~, where] = max(t, [], [1 3], 'linear');
[~, column] = min([4 2; 1 9], [], 2, 'linear');
show(where, column);
show(max(a, [], 'includenan'), max([1 NaN], [NaN 2], 'includenan'));
show(cumsum(a, 2, 'omitnan'), cumsum(1:3, 'reverse'), cummax([1 NaN 3 2]));
show(sum(int8([100 100])), sum(int8([100 100]), 'double'), mean(int8([1 2])));
show(max([true false]), sum([true true], 'native'), any(NaN), median(uint8([1 2])));
[top, at] = maxk([3 NaN 9 1 9], 3);
show(top, at, mink([3 NaN 1], 5));
long = [NaN, mod(37 * (1:999), 101)];
[top, at] = max(long);
show(top, at, max(NaN(1, 200)), sum(1:5000), dot(1:100, 1:100) == 338350);
refused(@() sum(a, 0));
refused(@() sum(a, [1 1]));
refused(@() sum(a, 'sideways'));
refused(@() sum({1}));
refused(@() max(a, a, 2));
refused(@() var(int8([1 2])));
end
