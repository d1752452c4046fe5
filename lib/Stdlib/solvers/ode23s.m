function [t, y, te, ye, ie] = ode23s(f, span, y, varargin)
%ODE23S Solves stiff differential equations with a Rosenbrock (2, 3) pair.
[t, y, te, ye, ie] = odesolve_('ode23s', @rosenbrock_, nargout < 2, f, span, y, varargin);
end
