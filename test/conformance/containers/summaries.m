function summaries()
% Stores that pad a cell or struct array with [], beside those that cannot.
p = struct('v', {}, 'w', {});
for k = 1:4
    p(end + 1) = struct('v', k, 'w', [k 0]);
end
for k = 1:numel(p)
    p(k).v = p(k).v * 2;
end
disp(sizes(p));
for k = [2 6]
    p(k).v = 1;
end
disp(sizes(p));
for k = 1:2
    p(end + 1).v = k;
end
disp(sizes(p));

% The array shrinks after it was measured, and after it was read.
q = struct('v', {1, 2, 3}, 'w', 5);
for k = 1:numel(q)
    if k == 2
        q(2:3) = [];
    end
    q(k).v = 7;
end
disp(sizes(q));
q = struct('v', {1, 2, 3}, 'w', 5);
for k = 3:3
    v = q(k).v;
    q = q(1);
    q(k).v = v;
end
disp(sizes(q));

c = {};
for k = 1:3
    c{end + 1} = k;
end
d = {};
for k = 1:3
    d{end + 2} = k;
end
e = cell(1, 3);
e{2} = 4;
for k = 1:3
    fprintf('%d %d %d; ', numel(c{k}), numel(d{k}), numel(e{k}));
end
fprintf('\n');
end

function text = sizes(p)
text = '';
for k = 1:numel(p)
    text = [text, sprintf('%d%d ', numel(p(k).v), numel(p(k).w))];
end
end
