function pipe_flow(n)
% Friction factors and mean speeds of turbulent flow in n pipes.
% Stresses fzero and integral on closures, and a function with name-value options in varargin.
tic;
total = 0;
for k = 1:n
    reynolds = 10^(4 + 3 * k / n);
    if mod(k, 2) == 0
        f = friction(reynolds, 'Roughness', 1e-4 * mod(k, 7));
    else
        f = friction(reynolds, 'Roughness', 1e-3, 'Bracket', [0.005 0.09]);
    end
    exponent = 1 / sqrt(f);
    speed = integral(@(r) 2 * r .* (1 - r.^exponent), 0, 1);
    total = total + f + speed;
end
t = toc;

% Solvers stop at different points, so only the leading digits count.
check = round(1e6 * total / n);
fprintf('checksum %.12g\n', check);
fprintf('seconds %.6f\n', t);
end

function f = friction(reynolds, varargin)
options = struct('roughness', 0, 'bracket', [0.001 0.1]);
for k = 1:2:numel(varargin)
    options.(lower(varargin{k})) = varargin{k + 1};
end
colebrook = @(f) 1 / sqrt(f) + 2 * log10(options.roughness / 3.7 + 2.51 / (reynolds * sqrt(f)));
f = fzero(colebrook, options.bracket);
end
