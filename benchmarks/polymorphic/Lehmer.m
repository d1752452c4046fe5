classdef Lehmer < handle
    % The minimal standard random number generator.
    properties (Constant)
        Modulus = 2147483647;
    end
    properties
        state
    end
    methods
        function obj = Lehmer(seed)
            obj.state = seed;
        end

        function u = uniform(obj)
            obj.state = mod(16807 * obj.state, Lehmer.Modulus);
            u = obj.state / Lehmer.Modulus;
        end

        function x = exponential(obj, average)
            x = -average * log(uniform(obj));
        end
    end
end
