function sets_and_text()
% Sorting and sets of numbers, cell arrays and strings.
[u, first, group] = unique([9 2 9 5]);
show(u, first, group);
[u, first, group] = unique([9 2 9 5], 'stable');
show(u, first, group);
show(unique([NaN 1 NaN]), unique([1 2; 0 5; 1 2], 'rows'));
[c, ia, ib] = union([5 7 1], [3 1 1]);
show(c, ia, ib);
[c, ia, ib] = intersect([7 1 7 7 4], [7 0 4 4 0]);
show(c, ia, ib);
[found, where] = ismember([5 3 4 2], [2 4 4 4 6 8]);
show(found, where);
show(ismember(int8([1 127]), [1.4 300]), ismember(int64([1 2]), [1.5 2]), ismember(NaN, NaN));
show(ismember('b', {'a', 'b'}), ismember(["x" "b"], {'a', 'b'}), ismember("ab", "a"));
show(sort(["pear" "Fig" "apple"]), sort(["a" "c" "b"], 'descend'), unique({'b', 'a', 'b'}));
show(setdiff(["a" "b" "c"], "b"), setxor({'a', 'b'}, {'b', 'c'}));
show(sort([3 NaN 1], 'MissingPlacement', 'first'), sort([-3 1 2], 'ComparisonMethod', 'abs'));
show(sortrows([1 2; 1 5; 0 7], [1 2], {'ascend', 'descend'}), issorted([3 2 2], 'descend'));
show("a" + ["b" "c"], "n" + 1, ["a" "b"] == "b", "a" < 'b');
x = sin(1:5000) .* 10 .^ mod(1:5000, 40);
[s, order] = sort(x);
show(all(diff(s) >= 0), isequal(s, x(order)), isequal(sort(order), 1:5000));
[~, order] = sort(mod(1:1000, 3), 'descend');
show(order([1 2 334 1000]));
show(ismembertol([1 2 3], [3 + 1e-14, 1.5]));
refused(@() sort({1, 2}));
refused(@() ismember(1, {'a'}));
refused(@() union([1 2], [1 2 3], 'rows'));
refused(@() unique(1, 'legacy'));
refused(@() unique(zeros(1e14, 0), 'rows'));
refused(@() "a" == 1);
refused(@() "a" - 1);
end
