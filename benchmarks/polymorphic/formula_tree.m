function formula_tree(n)
% Parses a formula, differentiates it and evaluates the derivative at n points.
% Stresses recursion over trees whose nodes are numbers, names or structs, and switch on text.
tic;
[tree, ~] = parse_sum('3*x*sin(x*x+1)+exp(x*rate)*(x+2)*(x+rate)', 1);
derivative = differentiate(tree, 'x');
scope.rate = -0.5;
check = 0;
for k = 1:n
    scope.x = 4 * k / n;
    check = check + abs(evaluate(derivative, scope));
end
t = toc;

fprintf('checksum %.12g\n', check);
fprintf('seconds %.6f\n', t);
end

function node = apply(op, varargin)
node.op = op;
node.args = varargin;
end

function [node, at] = parse_sum(text, at)
[node, at] = parse_product(text, at);
while at <= length(text) && text(at) == '+'
    [term, at] = parse_product(text, at + 1);
    node = apply('add', node, term);
end
end

function [node, at] = parse_product(text, at)
[node, at] = parse_atom(text, at);
while at <= length(text) && text(at) == '*'
    [factor, at] = parse_atom(text, at + 1);
    node = apply('mul', node, factor);
end
end

function [node, at] = parse_atom(text, at)
word = regexp(text(at:end), '^\w*', 'match', 'once');
at = at + length(word);
if at <= length(text) && text(at) == '('
    [node, at] = parse_sum(text, at + 1);
    at = at + 1;
    if ~isempty(word)
        node = apply(word, node);
    end
elseif isletter(word(1))
    node = word;
else
    node = str2double(word);
end
end

function d = differentiate(node, name)
if ~isstruct(node)
    d = double(strcmp(node, name));
    return;
end
inner = differentiate(node.args{1}, name);
switch node.op
    case 'add'
        d = apply('add', inner, differentiate(node.args{2}, name));
    case 'mul'
        d = apply('add', apply('mul', inner, node.args{2}), ...
            apply('mul', node.args{1}, differentiate(node.args{2}, name)));
    case 'sin'
        d = apply('mul', apply('cos', node.args{1}), inner);
    case 'exp'
        d = apply('mul', node, inner);
end
end

function value = evaluate(node, scope)
if isnumeric(node)
    value = node;
elseif ischar(node)
    value = scope.(node);
else
    first = evaluate(node.args{1}, scope);
    switch node.op
        case 'add'
            value = first + evaluate(node.args{2}, scope);
        case 'mul'
            value = first * evaluate(node.args{2}, scope);
        otherwise
            value = feval(node.op, first);
    end
end
end
