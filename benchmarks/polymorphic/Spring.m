classdef Spring < Link
    % A spring that hardens as it stretches.
    properties
        stiffness
        hardening
    end
    methods
        function obj = Spring(from, to, stiffness, hardening)
            obj = obj@Link(from, to);
            obj.stiffness = stiffness;
            obj.hardening = hardening;
        end

        function f = force(obj, stretch, ~)
            f = obj.stiffness * stretch + obj.hardening * stretch^3;
        end
    end
end
