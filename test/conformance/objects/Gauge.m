classdef Gauge
    methods
        function y = scaled_by_gauge(~, x)
            y = 10 * x;
        end
    end
end
