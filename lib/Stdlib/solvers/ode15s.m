function [t, y, te, ye, ie] = ode15s(f, span, y, varargin)
%ODE15S Solves stiff or algebraic equations by formulas of orders 1 to 5.
[t, y, te, ye, ie] = odesolve_('ode15s', @ndfstep_, nargout < 2, f, span, y, varargin);
end
