function bins_and_windows()
% Histograms, bins and sliding windows, with the results that MATLAB documents.
[n, edges] = histcounts([2 3 5 7 11 13 17 19 23 29], 6);
show(n, edges);
[n, edges, bins] = histcounts([1 2 2 4]);
show(n, edges, bins);
show(histcounts([0 1 2 2 9], 0:2), histcounts([0 1 2 3], [0 2 4], 'Normalization', 'probability'));
show(histcounts([0.5 1.5 4.2], 'BinWidth', 2));
show(discretize([1 1 2 3 6 5 8 10 4 4], 2:2:10));
show(discretize([1 3 5 7], [1 3 7], 'IncludedEdge', 'right'), discretize([1 5], [0 2 6], [10 20]));
a = [4 8 6 -1 -2 -3 -1 3 4 5];
show(movmean(a, 3));
show(movsum(a, [2 0]));
show(movsum(a, 3, 'Endpoints', 'discard'));
show(movmax(a, 2), movmedian([1 5 2 8], 3));
show(movmean([4 8 NaN -1], 3, 'omitnan'), movsum([1 2 3], 3, 'Endpoints', 'fill'));
show(movmin([3 1 2], 9), movstd([1 3 5], 2));
show(accumarray([1; 3; 1], [5; 6; 7], [4 1], @max, -1), prctile(1:5, [25 50]));
refused(@() histcounts(1:3, [3 1]));
refused(@() histcounts(1:3, 'Colour', 1));
refused(@() movmean(a, 0));
refused(@() movmean(a, 3, 'SamplePoints', 1:10));
refused(@() accumarray([1; 0], 1));
end
