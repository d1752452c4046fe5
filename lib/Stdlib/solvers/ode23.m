function [t, y, te, ye, ie] = ode23(f, span, y, varargin)
%ODE23 Solves differential equations with the Bogacki-Shampine (2, 3) pair.
[t, y, te, ye, ie] = odesolve_('ode23', @bogackishampine_, nargout < 2, f, span, y, varargin);
end
