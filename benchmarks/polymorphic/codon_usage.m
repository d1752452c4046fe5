function codon_usage(n)
% Translates a made-up genome of n codons, and indexes where each pair of residues occurs.
% Stresses containers.Map with text keys and with values that are text, numbers and growing arrays.
bases = 'TCAG';
residues = 'FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG';
code = containers.Map();
for k = 0:63
    code(bases([floor(k / 16), mod(floor(k / 4), 4), mod(k, 4)] + 1)) = residues(k + 1);
end
seed = 7;
genome = blanks(3 * n);
for k = 1:3 * n
    seed = mod(16807 * seed, 2147483647);
    genome(k) = bases(floor(4 * (seed / 2147483647)^2) + 1);
end

tic;
usage = containers.Map('KeyType', 'char', 'ValueType', 'double');
protein = '';
for k = 1:3:length(genome) - 2
    codon = genome(k:k + 2);
    if usage.isKey(codon)
        usage(codon) = usage(codon) + 1;
    else
        usage(codon) = 1;
    end
    protein = [protein, code(codon)];
end
places = containers.Map('KeyType', 'char', 'ValueType', 'any');
for k = 1:length(protein) - 1
    peptide = protein(k:k + 1);
    if any(peptide == '*')
        continue;
    elseif isKey(places, peptide)
        places(peptide) = [places(peptide), k];
    else
        places(peptide) = k;
    end
end
spans = cellfun(@(at) at(end) - at(1), values(places));
t = toc;

check = sum(spans) + cell2mat(values(usage)) * (1:double(usage.Count))';
fprintf('checksum %.12g\n', check);
fprintf('seconds %.6f\n', t);
end
