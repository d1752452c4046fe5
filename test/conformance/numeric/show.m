function show(varargin)
gap = '';
for k = 1:nargin
    v = varargin{k};
    if iscell(v) || isstring(v)
        fprintf('%s{%s}', gap, strjoin(cellstr(v(:)'), ','));
    elseif isa(v, 'double') || islogical(v) || ischar(v)
        fprintf('%s%s', gap, mat2str(v, 5));
    else
        fprintf('%s%s', gap, mat2str(v, 5, 'class'));
    end
    gap = ' ';
end
fprintf('\n');
end
