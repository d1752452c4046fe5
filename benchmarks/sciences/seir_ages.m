function seir_ages(n)
% Epidemiology: an outbreak in eight age groups, for n rates of transmission.
ages = (1:8)';
p.contacts = 0.3 + 2 ./ (1 + abs(ages - ages'));
p.people = 1000 * (12 - ages);
p.onset = 1 / 4;
p.recovery = 1 / 6;
severe = 0.002 * ages .^ 2;
rates = linspace(0.02, 0.08, n);
dt = 0.5;

tic;
peak = zeros(1, n);
for trial = 1:n
    p.beta = rates(trial);
    y = [p.people - 1; zeros(8, 1); ones(8, 1)];
    for step = 1:400
        k1 = slopes(y, p);
        k2 = slopes(y + dt / 2 * k1, p);
        k3 = slopes(y + dt / 2 * k2, p);
        k4 = slopes(y + dt * k3, p);
        y = y + dt / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
        peak(trial) = max(peak(trial), dot(severe, y(17:24)));
    end
end
t = toc;

fprintf('checksum %.12g\n', sum(peak));
fprintf('seconds %.6f\n', t);
end

function dy = slopes(y, p)
S = y(1:8);
E = y(9:16);
I = y(17:24);
infections = p.beta * S .* (p.contacts * (I ./ p.people));
dy = [-infections; infections - p.onset * E; p.onset * E - p.recovery * I];
end
