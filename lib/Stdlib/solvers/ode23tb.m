function [t, y, te, ye, ie] = ode23tb(f, span, y, varargin)
%ODE23TB Solves stiff equations, with the method of ODE15S.
[t, y, te, ye, ie] = odesolve_('ode23tb', @ndfstep_, nargout < 2, f, span, y, varargin);
end
