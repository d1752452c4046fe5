function fuzz_data(first, rest)
% 1: name,value	"a,b",1.5	c,-2e3
% 2: 1 2 3	4 NaN 6 % note		7 8 9
% 3: title	1;2,5;;Inf	3;4i
file = fopen('data.txt', 'w');
fwrite(file, unicode2native([first newline rest], 'UTF-8'));
fclose(file);
try, readmatrix('data.txt'); catch, end
try, readcell('data.txt'); catch, end
try, dlmread('data.txt'); catch, end
try, importdata('data.txt'); catch, end
try, x = load('data.txt'); catch, end
end
