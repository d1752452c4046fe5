function fuzz_regexp(pattern, text)
% 1: (?<word>\w+)\s*(?:=|:)(\d{1,3})?\>	key = 12
% 2: (?i)^[^a-c\]]+?(?<=x)(?!y)\o101\x{41}$	zxAA
% 3: (a)(?(1)b|c)\1(?#note)	aba
try, [~, ~, ~, ~, ~, ~, ~] = regexp(text, pattern); catch, end
try, regexprep(text, pattern, '$1-$<word>\n$0'); catch, end
end
