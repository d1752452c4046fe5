function older_helpers()
% Helpers that older library code leans on.
show(superiorfloat(1, true), superiorfloat(1, single(2)));
show(cplxpair([2, 1 + 1i, -1 - 2i, 1 - 1i, -1 + 2i]));
try
    error(message('Tool:badSize', 3, 'rows'));
catch failure
    show(failure.identifier, failure.message);
end
folder = tempname;
mkdir(fullfile(folder, '+tools'));
fclose(fopen(fullfile(folder, 'f.m'), 'w'));
listing = what(folder);
rmdir(folder, 's');
show(listing.m, listing.packages, numel(listing.mat), numel(what(folder)));
refused(@() superiorfloat(int8(1)));
refused(@() cplxpair([1i 2i]));
end
