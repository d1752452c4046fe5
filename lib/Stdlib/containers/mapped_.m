function results = mapped_(f, items, inCells, isUniform)
%MAPPED_ CELLFUN or ARRAYFUN of one array, as a loop that can inline F.
if ~isUniform
    results = cell(size(items));
    for k = 1:numel(items)
        results{k} = f(itemAt(items, k, inCells));
    end
    return
elseif isempty(items)
    results = zeros(size(items));
    return
end
first = f(itemAt(items, 1, inCells));
if ~is_uniform_(first, first)
    first = make_uniform_(first, first, 1, inCells);
end
results = spread_(first, items);
for k = 2:numel(items)
    value = f(itemAt(items, k, inCells));
    if ~is_uniform_(first, value)
        value = make_uniform_(first, value, k, inCells);
    end
    results(k) = value;
end
end

function item = itemAt(items, k, inCells)
if inCells
    item = items{k};
else
    item = items(k);
end
end
