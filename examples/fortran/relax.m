function [u, sweeps] = relax(u, tolerance)
% Smooths the inside of a grid until no point moves by more than the tolerance.
[rows, columns] = size(u);
sweeps = 0;
change = Inf;
while change > tolerance
    change = 0;
    for j = 2:columns-1
        for i = 2:rows-1
            % Each point moves to the mean of its neighbours.
            next = (u(i-1, j) + u(i+1, j) + u(i, j-1) + u(i, j+1)) / 4;
            change = max(change, abs(next - u(i, j)));
            u(i, j) = next;
        end
    end
    sweeps = sweeps + 1;
end
end
