function varargout = callByName(name, varargin)
%CALLBYNAME What the package calls feval. It brings the evaluator into the module.
[varargout{1:nargout}] = feval(name, varargin{:});
end
