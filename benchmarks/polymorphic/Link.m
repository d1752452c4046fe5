classdef Link < handle
    % Joins two masses. A subclass says with what force.
    properties
        from
        to
        peak = 0;
    end
    methods
        function obj = Link(from, to)
            obj.from = from;
            obj.to = to;
        end

        function load = apply(obj, load, x, v)
            f = obj.force(x(obj.to) - x(obj.from), v(obj.to) - v(obj.from));
            load(obj.from) = load(obj.from) + f;
            load(obj.to) = load(obj.to) - f;
            obj.peak = max(obj.peak, abs(f));
        end
    end
end
