function rna_fold(n)
% Biochemistry: the most hydrogen bonds that an RNA of n bases can fold into, after Nussinov.
letters = 'ACGU';
rna = letters(1 + mod(floor(mod((1:n) .^ 2 * 7919, 10007) / 3), 4));

tic;
best = zeros(n);
for span = 4:n-1
    for i = 1:n-span
        j = i + span;
        closed = best(i+1, j-1) + bonds(rna(i), rna(j));
        split = max(best(i, i:j-1) + best(i+1:j, j)');
        best(i, j) = max(closed, split);
    end
end
t = toc;

fprintf('checksum %.12g\n', sum(best(:)));
fprintf('seconds %.6f\n', t);
end

function count = bonds(a, b)
switch [a b]
    case {'GC', 'CG'}
        count = 3;
    case {'AU', 'UA'}
        count = 2;
    case {'GU', 'UG'}
        count = 1;
    otherwise
        count = 0;
end
end
