classdef Account < handle
    properties (SetAccess = protected)
        balance = 0
    end
    properties (Access = private)
        pin = 1234
    end
    properties
        limit = 0
    end
    properties (Dependent)
        twice
    end
    methods
        function obj = Account(balance)
            obj.balance = balance;
        end
        function deposit(obj, amount)
            obj.balance = obj.balance + amount;
        end
        function value = get.twice(obj)
            value = 2 * obj.balance;
        end
        function set.limit(obj, value)
            obj.limit = max(value, 0);
        end
        function pin = peekByClosure(obj)
            pin = arrayfun(@(k) obj.pin + k, 1);
        end
        function f = reader(obj)
            f = @() obj.audit();
        end
        function pin = peekByLocal(obj)
            pin = local(obj);
        end
        function pin = peekByStranger(obj)
            for k = 1:2
                pin = stranger(obj);
            end
        end
        function pin = peekWith(obj, f)
            pin = f(obj);
        end
    end
    methods (Access = private)
        function pin = audit(obj)
            pin = obj.pin;
        end
    end
end

function pin = local(obj)
pin = obj.pin;
end
