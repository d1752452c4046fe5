function elementwise_forms()
% Rounding to digits, degrees, branch cuts, bits and wrong classes.
show(round(pi, 2), round(1250, -2), round(0.012345, 2, 'significant'));
show(sind([30 180]), cosd([60 90]), tand([45 90 -90]));
show(asin(2), acos(2), sqrt(-4));
show(mod(0.3, 0.1), mod(uint8(255), 256), mod(2^60, 7), nthroot(-27, 3));
show(gamma([-1 0 5]), eps(single(1)) == 2^-23, nextpow2(100));
show(bitand(-5, 6, 'int8'), bitshift(int8(-8), -1), bitcmp(5, 'uint8'), bitset(uint8(1), 3));
show(int8(5) < uint64(6), intmax('int64') < 2^63, int64(2)^62 + 1 > 2^62);
show(factor(360), nchoosek(5, 2), perms([1 2 3]), repelem([1 2], [2 1]));
show(zeros(1, 2, 'like', single(1)), isreal(ones(1, 'like', 1i)), circshift(1:4, 1));
refused(@() int8(1) + int16(1));
refused(@() sqrt(int8(4)));
refused(@() ~NaN);
refused(@() bitand(1.5, 1));
refused(@() mod(1i, 2));
refused(@() gammaln(-1));
refused(@() reshape(1:6, 4, []));
refused(@() repmat(1:3, 1e9, 1e9));
refused(@() sub2ind([2 2], 3, 1));
end
