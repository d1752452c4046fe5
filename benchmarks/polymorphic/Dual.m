classdef Dual
    % A number and its derivative, for automatic differentiation.
    properties
        value = 0;
        slope = 0;
    end
    methods
        function obj = Dual(value, slope)
            if nargin > 0
                obj.value = value;
            end
            if nargin > 1
                obj.slope = slope;
            end
        end

        function c = plus(a, b)
            [a, b] = Dual.promote(a, b);
            c = Dual(a.value + b.value, a.slope + b.slope);
        end

        function c = minus(a, b)
            [a, b] = Dual.promote(a, b);
            c = Dual(a.value - b.value, a.slope - b.slope);
        end

        function c = mtimes(a, b)
            [a, b] = Dual.promote(a, b);
            c = Dual(a.value * b.value, a.slope * b.value + a.value * b.slope);
        end

        function c = mrdivide(a, b)
            [a, b] = Dual.promote(a, b);
            c = Dual(a.value / b.value, (a.slope * b.value - a.value * b.slope) / b.value^2);
        end

        function c = mpower(a, p)
            c = Dual(a.value^p, p * a.value^(p - 1) * a.slope);
        end

        function c = sin(a)
            c = Dual(sin(a.value), cos(a.value) * a.slope);
        end

        function c = cos(a)
            c = Dual(cos(a.value), -sin(a.value) * a.slope);
        end
    end
    methods (Static)
        function [a, b] = promote(a, b)
            if ~isa(a, 'Dual')
                a = Dual(a);
            end
            if ~isa(b, 'Dual')
                b = Dual(b);
            end
        end
    end
end
