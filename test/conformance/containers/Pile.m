classdef Pile
    properties
        items = []
    end
    methods
        function obj = push(obj, item)
            obj.items = [obj.items, item];
        end
    end
end
