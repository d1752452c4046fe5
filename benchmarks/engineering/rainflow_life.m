function rainflow_life(n)
% Fatigue: rainflow counting and Miner's damage at n gauges, each under a mix of two loads.
k = (1:5000)';
bending = round(80 * sin(0.31 * k) + 45 * sin(1.13 * k) + 30 * sin(0.017 * k));
torsion = round(50 * sin(0.71 * k) + 25 * cos(2.03 * k));
ultimate = 6000;

tic;
damage = zeros(n, 1);
for gauge = 1:n
    stress = (1 + mod(gauge, 7)) * bending + mod(gauge, 11) * torsion;
    stress = stress([true; diff(stress) ~= 0]);
    slope = diff(stress);
    peaks = stress([true; slope(1:end-1) .* slope(2:end) < 0; true]);
    [swing, middle] = count_cycles(peaks);
    amplitude = 0.5 * swing ./ (1 - middle / ultimate);
    damage(gauge) = sum((amplitude / 1000) .^ 3);
end
t = toc;

fprintf('checksum %.12g\n', sum(damage));
fprintf('seconds %.6f\n', t);
end

function [swing, middle] = count_cycles(peaks)
stack = zeros(size(peaks));
swing = [];
middle = [];
top = 0;
for i = 1:length(peaks)
    top = top + 1;
    stack(top) = peaks(i);
    while top >= 4
        inner = abs(stack(top-1) - stack(top-2));
        if inner > abs(stack(top) - stack(top-1)) || inner > abs(stack(top-2) - stack(top-3))
            break
        end
        swing(end+1) = inner;
        middle(end+1) = (stack(top-1) + stack(top-2)) / 2;
        stack(top-2) = stack(top);
        top = top - 2;
    end
end
end
