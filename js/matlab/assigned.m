function array = assigned(array, value, varargin)
%ASSIGNED An indexed assignment as a function.
array(varargin{:}) = value;
end
