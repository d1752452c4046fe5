classdef Damper < Link
    % A viscous damper.
    properties
        viscosity
    end
    methods
        function obj = Damper(from, to, viscosity)
            obj = obj@Link(from, to);
            obj.viscosity = viscosity;
        end

        function f = force(obj, ~, speed)
            f = obj.viscosity * speed;
        end
    end
end
