function split_structs()
% Structs that live in registers, and each way out of them.
body.x = 1;
body.v = [0 1];
body.name = 'probe';
for k = 1:20
    body.v = body.v + [body.x, -1] / 8;
    body.v(2) = body.v(2) / 2;
    body.x = body.x - body.v(1) / 4;
end
show(body);

% Two structs that trade places, and one that is left behind.
p = struct('a', 1, 'b', 2);
q = struct('a', 3, 'b', 4);
for k = 1:5
    old = p;
    p.a = p.a + q.b;
    [p, q] = deal(q, p);
end
show(p);
show(q);
show(old);

% The order of the fields depends on the path.
for flag = [true false]
    if flag
        r = struct('u', 1, 'w', 2);
    else
        r = struct('w', 3, 'u', 4);
    end
    for k = 1:3
        r.u = r.u * r.w;
    end
    show(r);
end

% A guess proves wrong halfway.
z = struct('root', 0, 'left', 3);
for k = 1:6
    z.left = z.left - 1;
    z.root = z.root + sqrt(z.left);
end
fprintf('%.4f %.4f %g\n', real(z.root), imag(z.root), z.left);

% A store fails halfway.
w = struct('count', 0, 'cells', zeros(2));
try
    for k = 1:9
        w.count = w.count + 1;
        w.cells(k) = k;
    end
catch
    show(w);
end

given = struct('grid', 1:4, 'extra', 'kept', 'steps', 0);
for k = 1:2
    show(relax(given, k));
end
show(given);

distance = 0;
for k = 1:10
    d = difference(point(k, 1), point(2, k));
    distance = distance + d.x * d.y;
end
fprintf('%d\n', distance);
end

function s = relax(s, count)
for sweep = 1:count
    for k = 2:4
        s.grid(k) = s.grid(k) + s.grid(k - 1);
    end
    s.steps = s.steps + 1;
end
end

function p = point(x, y)
p.x = x;
p.y = y;
end

function d = difference(a, b)
d = point(a.x - b.x, a.y - b.y);
end

function show(s)
names = fieldnames(s);
for k = 1:numel(names)
    fprintf('%s=%s ', names{k}, mat2str(double(s.(names{k})), 6));
end
fprintf('\n');
end
