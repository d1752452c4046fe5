function [t, y, te, ye, ie] = ode23t(f, span, y, varargin)
%ODE23T Solves stiff or algebraic equations, with the method of ODE15S.
[t, y, te, ye, ie] = odesolve_('ode23t', @ndfstep_, nargout < 2, f, span, y, varargin);
end
