classdef EventHeap < handle
    % A binary heap of items, the earliest first.
    properties (Access = private)
        times = [];
        items = {};
        count = 0;
    end
    methods
        function tf = isEmpty(obj)
            tf = obj.count == 0;
        end

        function push(obj, time, item)
            obj.count = obj.count + 1;
            k = obj.count;
            obj.times(k) = time;
            obj.items{k} = item;
            while k > 1 && obj.times(floor(k / 2)) > obj.times(k)
                obj.swap(k, floor(k / 2));
                k = floor(k / 2);
            end
        end

        function [time, item] = pop(obj)
            time = obj.times(1);
            item = obj.items{1};
            obj.swap(1, obj.count);
            obj.count = obj.count - 1;
            k = 1;
            while 2 * k <= obj.count
                child = 2 * k;
                if child < obj.count && obj.times(child + 1) < obj.times(child)
                    child = child + 1;
                end
                if obj.times(k) <= obj.times(child)
                    break;
                end
                obj.swap(k, child);
                k = child;
            end
        end
    end
    methods (Access = private)
        function swap(obj, i, j)
            obj.times([i j]) = obj.times([j i]);
            item = obj.items{i};
            obj.items{i} = obj.items{j};
            obj.items{j} = item;
        end
    end
end
