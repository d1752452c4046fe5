function fuzz_scan(format, text)
% 1: %d,%5f %s	12,3.5e1 abc
% 2: %*[^,],%[a-z] %i %x %2c	a,bc 0x1F ff zz
% 3: %q %d8 %f32 %3.1f %*s %n	"a ""b""" 7 1+2i 1.25 x Inf
try, [~, ~, ~, ~] = sscanf(text, format); catch, end
try, sscanf(text, format, [2 Inf]); catch, end
try, textscan(text, format); catch, end
try, textscan(text, format, 'Delimiter', ',;', 'CommentStyle', '#', 'CollectOutput', true); catch, end
try, str2double({format, text}); catch, end
end
