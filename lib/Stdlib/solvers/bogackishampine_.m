function [next, last, deviation, curve, state] = bogackishampine_(f, t, y, k1, h, state)
%BOGACKISHAMPINE_ One trial step (Bogacki and Shampine, 1989). See ODESOLVE_.
%#hot
k2 = f(t + h / 2, y + h / 2 * k1);
k3 = f(t + 3 / 4 * h, y + 3 / 4 * h * k2);
rise = h * (2 / 9 * k1 + k2 / 3 + 4 / 9 * k3);
next = y + rise;
last = f(t + h, next);
deviation = h * (-5 / 72 * k1 + k2 / 12 + k3 / 9 - last / 8);
curve = [h * k1, 3 * rise - h * (2 * k1 + last), h * (k1 + last) - 2 * rise];
end
