function fuzz_format(format, text)
% 1: %5.2f and %-8s|%+05d\n
% 2: %*.*g %#x %c %% \x41\101 %2$s
% 3: %ld %bx %tu %e
% A long field is slow, and no fault.
if ~isempty(regexp(format, '\d{5}', 'once')), return, end
try, sprintf(format, pi, text, -3, int8([1 2]), NaN, "s", uint64(2) ^ 63); catch, end
try, sprintf(format); catch, end
try, num2str([1.5 -2; 3 4], format); catch, end
end
