function area = trapz(x, y, dim)
%TRAPZ The integral by the trapezoidal rule.
if nargin == 2 && isvector(y) && numel(y) > 1 && isvector(x) && numel(x) == numel(y)
    x = x(:);
    y = y(:);
    area = sum((x(2:end) - x(1:end - 1)) .* (y(1:end - 1) + y(2:end)) / 2, 1);
    return
elseif nargin == 1
    [areas, layout] = trapezoids_(x);
elseif nargin == 2
    [areas, layout] = trapezoids_(x, y);
else
    [areas, layout] = trapezoids_(x, y, dim);
end
area = fromColumns_(sum(areas, 1), layout);
if nargin == 1 && isequal(size(x), [0 0])
    area = 0;
end
end
