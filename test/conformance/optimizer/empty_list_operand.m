% An operator is a call, so a list of no values leaves it short of arguments.
r = struct('f', {1, 2});
picks = {[], 1, [1 2]};
for k = 1:3
    try
        fprintf('%d\n', 3 > r(picks{k}).f);
    catch e
        disp(e.identifier);
    end
end
