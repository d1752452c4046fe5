function [t, y, te, ye, ie] = ode113(f, span, y, varargin)
%ODE113 Solves differential equations, with the method of ODE45.
[t, y, te, ye, ie] = odesolve_('ode113', @dormandprince_, nargout < 2, f, span, y, varargin);
end
