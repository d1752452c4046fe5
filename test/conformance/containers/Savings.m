classdef Savings < Account
    methods
        function obj = Savings(balance)
            obj@Account(balance + 1);
        end
        function deposit(obj, amount)
            deposit@Account(obj, 2 * amount);
        end
    end
end
