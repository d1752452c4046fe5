function [t, y, te, ye, ie] = ode45(f, span, y, varargin)
%ODE45 Solves differential equations with the Dormand-Prince (4, 5) pair.
[t, y, te, ye, ie] = odesolve_('ode45', @dormandprince_, nargout < 2, f, span, y, varargin);
end
