function groups_and_gaps()
% Grouping, and removing or filling missing values.
[groups, names] = findgroups({'b'; 'a'; 'b'; ''});
show(groups, names, splitapply(@sum, [1; 2; 3; 4], groups));
[low, high] = splitapply(@bounds, [5 1 7 2], [1 2 1 2]);
show(low, high, findgroups([1 1 2], [9 8 8]));
x = [NaN 1 NaN NaN 7 NaN];
show(rmmissing(x), rmmissing([1 2; NaN 3]), rmmissing([1 2; NaN 3], 2));
show(fillmissing(x, 'previous'), fillmissing(x, 'nearest'));
show(fillmissing(x, 'linear'), fillmissing([NaN 1; 2 NaN], 'constant', [8 9]));
show(normalize([1 2 3]), normalize([1 2 5], 'range'), rescale([1 2 5], -1, 1));
show(corr([1; 2; 3; 4], [1; 3; 2; 9], 'Type', 'Spearman'), corr([1; 2; 3; 4], [1; 3; 2; 9], 'Type', 'Kendall'));
refused(@() splitapply(@sum, 1:3, [1 3 3]));
refused(@() fillmissing(x, 'linear', 'EndValues', 0));
end
