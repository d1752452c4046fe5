function field_caches()
% One read and one store meet structs of several layouts, and other containers.
records = {struct('a', 1, 'transmission_rate', 2), struct('transmission_rate', 3, 'a', 4), ...
    struct('x', 0, 'y', 0, 'transmission_rato', 9, 'transmission_rate', 5, 'a', 6)};
for round = 1:2
    for k = 1:3
        copy = records{k};
        copy.a = copy.a + copy.transmission_rate;
        fprintf('%g %g; ', records{k}.a, copy.a);
        records{k} = copy;
    end
end
fprintf('\n');

% A store into what another variable shares leaves that variable alone.
s.inner.v = [1 2 3];
s.list = {1, 'two'};
for k = 1:3
    before = s;
    v = s.inner.v;
    s.inner.v(k) = 10 * k;
    s.list{1} = s;
    fprintf('%g %g %g; ', before.inner.v(k), v(k), s.inner.v(k));
end
fprintf('%s\n', class(s.list{1}.list{1}.list{1}.list{1}));

% What is missing, out of range or no whole number is still an error.
attempts = {@() s.absent, @() s.inner.v(4), @() s.inner.v(1.5), @() s.list{0}, @() s.list{3}};
for k = 1:numel(attempts)
    try
        value = attempts{k}();
        fprintf('no error ');
    catch
        fprintf('error ');
    end
end
fprintf('\n');

% A field that is handed to a function is not lost to those who share it.
tree = [];
for key = [5 2 8 1 9 3]
    earlier = tree;
    tree = insert(tree, key);
    fprintf('%d/%d ', total(earlier), total(tree));
end
fprintf('\n');
end

function node = insert(node, key)
if isempty(node)
    node = struct('key', key, 'left', [], 'right', []);
elseif key < node.key
    node.left = insert(node.left, key);
else
    node.right = insert(node.right, key);
end
end

function sum = total(node)
sum = 0;
if ~isempty(node)
    sum = node.key + total(node.left) + total(node.right);
end
end
