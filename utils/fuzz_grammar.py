"""The grammar of the programs that fuzz.py runs.

A rule lists forms, separated by " ¦ ", in which <name> stands for a rule. A form
that is listed twice is twice as likely. The first is the simplest, which the
shrinker tries. Subscripts stay small and arrays grow by one row at a time, so
that every program ends quickly. A `light` body runs at small sizes; a `heavy` one
also at a large size, so it has few trips or only work on elements.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# What the variables start as. The parameters n and m are small run-time counts.
VARIABLES = {
    "i": "1",
    "j": "2",
    "k": "1 ¦ 0 ¦ n ¦ m",
    "q": "1:n ¦ 2:n ¦ 2:n - 1 ¦ [1 1 n] ¦ n:-1:1 ¦ (1:n) > m",
    "x": "1 ¦ <number> ¦ n ¦ m / 2 ¦ 0",
    "y": "1 ¦ <number> ¦ n - 2 ¦ <edge>",
    "w": "1 ¦ 0 ¦ n ¦ <large> ¦ <large> - n ¦ -m",
    "t": "1 ¦ <cast>(<number>) ¦ <cast>(n) ¦ true ¦ 'a' ¦ 1i ¦ []",
    "a": "1:n ¦ <row> ¦ <row>",
    "b": "1:n ¦ <row> ¦ <row> ¦ <cast>(<row>)",
    "v": "[] ¦ [] ¦ zeros(1, 0) ¦ zeros(0, 1) ¦ <row> ¦ (<row>)' ¦ '' ¦ 5",
    "p": "[1 2 3] ¦ [<number>, n, m] ¦ zeros(1, 3)",
    "Q": "eye(3) ¦ [1 2 3; 4 5 6; 7 8 n] ¦ zeros(3)",
    "A": "ones(n) ¦ <grid> ¦ <grid>",
    "B": "ones(n) ¦ <grid> ¦ <cast>(<grid>) ¦ ones(n, n, 2)",
    "R": "[] ¦ zeros(0, 3) ¦ ones(n, 3) ¦ ones(9, 3) ¦ [1 2 3]",
    "s": "struct('f', 1, 'g', 1:n) ¦ struct('f', <number>, 'g', <row>)",
    "r": "struct('f', {1, 2, 3}) ¦ repmat(struct('f', 0), 1, n) ¦ struct('f', n)",
    "c": "{1, 2, 3} ¦ cell(1, n) ¦ num2cell(1:n) ¦ {n, 'ab', [1 2]} ¦ {}",
    "f": "@(u) u ¦ @(u) u .* n + 1 ¦ @abs ¦ @sqrt ¦ @(u) u(end:-1:1) - m",
    "h": "{@abs, @abs, @abs} ¦ {@(u) u + n, @(u) int8(u), @floor} ¦ {@(u) [u m], @sqrt, @(u) -u}",
    "o": "Pair(1, 1:n) ¦ Pair(<number>, <row>)",
    "z": "Tally() ¦ Tally(<number>)",
}

RULES = {
    "number": "1 ¦ 0 ¦ 2 ¦ 3 ¦ (-1) ¦ (-2) ¦ 0.5 ¦ (-0.25) ¦ 2.5 ¦ 7 ¦ 0.1 ¦ <edge>",
    "edge": "1 ¦ NaN ¦ Inf ¦ (-Inf) ¦ (-0) ¦ 1e308 ¦ 5e-324 ¦ <large> ¦ 255 ¦ (-128)",
    "large": """1 ¦ 2147483647 ¦ 2147483648 ¦ (-2147483648) ¦ 4294967296 ¦ 94906267
        ¦ 9007199254740990 ¦ 9007199254740992 ¦ (-9007199254740991) ¦ 1103515245""",
    "cast": """double ¦ single ¦ int8 ¦ uint8 ¦ int32 ¦ uint32 ¦ int64 ¦ uint64 ¦ int16
        ¦ logical ¦ single ¦ complex""",
    "row": """1:n ¦ zeros(1, n) ¦ ones(1, n) ¦ (n:-1:1) - 2 ¦ mod((1:n) * 7, 5) - 1
        ¦ (1:n) / 4 ¦ <number> * ones(1, n) ¦ [<number>, 2:n] ¦ [3 1 4 1 5]""",
    "grid": """ones(n) ¦ zeros(n, n) ¦ reshape(1:n * n, n, n) ¦ (1:n)' - (1:n) / 2
        ¦ eye(n) ¦ ones(n, m) ¦ ones(m, n) ¦ zeros(n + 1)""",
    "index": """1 ¦ i ¦ i ¦ i ¦ i ¦ j ¦ j ¦ 2 ¦ n ¦ m ¦ end ¦ end ¦ k ¦ i + 1 ¦ i - 1
        ¦ n - i + 1 ¦ end - i + 1 ¦ mod(i + j, n) + 1 ¦ min(i + 1, n) ¦ max(i - 1, 1)
        ¦ ceil(i / 2) ¦ 2 * i - 1 ¦ (i + j) / 2 ¦ int32(i) ¦ i > 1""",
    "three": "1 ¦ 2 ¦ 3 ¦ end ¦ mod(i, 3) + 1 ¦ j",
    "slice": """: ¦ 1:n ¦ 2:n ¦ 1:n - 1 ¦ 1:i ¦ i:end ¦ end:-1:1 ¦ 1:2:end ¦ j:i
        ¦ [i j] ¦ [] ¦ i:i + 1 ¦ 1:m ¦ a > <number> ¦ [j; i] ¦ n:-2:1 ¦ q ¦ q - 1
        ¦ [2:end 1] ¦ [end, 1:end - 1] ¦ <vector> > <number> ¦ find(a > <number>) ¦ b
        ¦ [1 2; i j] ¦ ceil(abs(a))""",
    "count": """1 ¦ k + 1 ¦ k + 1 ¦ k - 1 ¦ i ¦ mod(k + i, 4) ¦ numel(v) ¦ min(k + 2, n)
        ¦ floor(k / 2) ¦ sum(a > 1)""",
    "whole": """1 ¦ w ¦ w ¦ w ¦ i ¦ j ¦ k ¦ n ¦ 0 ¦ 2 ¦ (-3) ¦ <large> ¦ (-<whole>)
        ¦ (<whole> + <whole>) ¦ (<whole> - <whole>) ¦ (<whole> * <whole>)
        ¦ mod(<whole>, <whole>) ¦ rem(<whole>, <whole>) ¦ <round>(<whole> / <whole>)
        ¦ <round>(<whole> / 2) ¦ abs(<whole>) ¦ <extremum>(<whole>, <whole>)
        ¦ <bits>(abs(<whole>), abs(<whole>)) ¦ bitshift(abs(<whole>), i - 3)
        ¦ (<whole> ^ 2) ¦ (2 ^ <whole>) ¦ <round>(<scalar>) ¦ sign(<whole>)
        ¦ <measure>(<any>) ¦ size(<any>, j) ¦ (<test> + 0)
        ¦ gcd(<whole>, <whole>) ¦ nnz(<vector> > <scalar>)""",
    "round": "floor ¦ ceil ¦ round ¦ fix",
    "extremum": "max ¦ min",
    "bits": "bitand ¦ bitor ¦ bitxor",
    "measure": "numel ¦ length ¦ ndims ¦ nnz",
    "unary": """abs ¦ <round> ¦ sqrt ¦ sign ¦ exp ¦ log ¦ sin ¦ real ¦ imag ¦ conj ¦ -
        ¦ double ¦ isnan ¦ isfinite ¦ acos ¦ f""",
    "binary": "mod ¦ rem ¦ max ¦ min ¦ power ¦ atan2 ¦ hypot",
    "operator": "+ ¦ + ¦ - ¦ - ¦ .* ¦ .* ¦ ./",
    "relation": "< ¦ <= ¦ > ¦ >= ¦ == ¦ ~=",
    "reduce": "sum ¦ sum ¦ max ¦ min ¦ prod ¦ mean ¦ any ¦ all",
    "scalar": """1 ¦ x ¦ x ¦ y ¦ y ¦ i ¦ <number> ¦ <number> ¦ <whole> ¦ a(<index>)
        ¦ a(i) ¦ b(<index>) ¦ A(<index>, <index>) ¦ B(<index>, <index>) ¦ A(<index>)
        ¦ p(<three>) ¦ Q(<three>, <three>) ¦ s.f ¦ s.g(<index>) ¦ r(<three>).f
        ¦ (<scalar> <operator> <scalar>) ¦ (<scalar> <operator> <scalar>)
        ¦ (<scalar> * <scalar>) ¦ (<scalar> / <scalar>) ¦ (<scalar> ^ <number>)
        ¦ <unary>(<scalar>) ¦ <unary>(<scalar>) ¦ <binary>(<scalar>, <scalar>)
        ¦ <reduce>(<vector>) ¦ <reduce>(<triple>) ¦ sum(sum(<matrix>)) ¦ <test>
        ¦ norm(<triple>) ¦ dot(<triple>, <triple>) ¦ (<triple> * p')
        ¦ choose(<test>, <scalar>, <scalar>) ¦ recurse(<scalar>, j) ¦ double(<typed>)
        ¦ h{<three>}(<scalar>) ¦ o.f ¦ o.g(<index>) ¦ z.total ¦ scaled(o, <scalar>)
        ¦ optional(<scalar>) ¦ optional(<scalar>, <scalar>) ¦ running(<scalar>)
        ¦ nested(<scalar>, j) ¦ det(Q) ¦ <term>
        ¦ <reduce>(a(<slice>)) ¦ sum(<matrix>, 'all') ¦ max(max(<matrix>))
        ¦ norm(<matrix>, 'fro') ¦ (A(:, <index>)' * <vector>') ¦ sum(<complex>)""",
    "typed": """1 ¦ t ¦ t ¦ t ¦ <cast>(<scalar>) ¦ (t <operator> <scalar>) ¦ 'b' ¦ 2i
        ¦ (<scalar> <operator> t) ¦ (t <operator> t) ¦ <unary>(<typed>) ¦ b(i)
        ¦ <binary>(t, <scalar>) ¦ (t ^ 2) ¦ c{<three>} ¦ complex(<scalar>, <scalar>)""",
    "test": """true ¦ (<scalar> <relation> <scalar>) ¦ (<scalar> <relation> <number>)
        ¦ (<whole> <relation> <whole>) ¦ (i <relation> <whole>) ¦ (mod(i, 2) == 0)
        ¦ (mod(w, 2) == 1) ¦ (t <relation> <scalar>) ¦ (~<test>) ¦ (<test> && <test>)
        ¦ (<test> || <test>) ¦ (<test> & <test>) ¦ (<test> | <test>) ¦ isempty(<any>)
        ¦ isreal(<any>) ¦ isscalar(<any>) ¦ any(<vector> <relation> <scalar>)
        ¦ isequal(<any>, <any>) ¦ (i <relation> numel(<any>))""",
    "vector": """a ¦ a ¦ a ¦ b ¦ b ¦ s.g ¦ (1:n) ¦ A(<index>, :) ¦ A(:, <index>)'
        ¦ a(end:-1:1) ¦ (<vector> <operator> <vector>) ¦ (<scalar> * <vector>)
        ¦ (<vector> <operator> <vector>) ¦ (<vector> <operator> <scalar>)
        ¦ <unary>(<vector>) ¦ <binary>(<vector>, <scalar>) ¦ (<vector> .^ <number>)
        ¦ (<vector> <relation> <scalar>) ¦ cumsum(<vector>) ¦ <reduce>(<matrix>)
        ¦ [<scalar>, a(1:n - 1)] ¦ zeros(1, n) ¦ (<vector> + a(1:m))
        ¦ update(<vector>, i, <scalar>)
        ¦ circshift(<vector>, <whole>) ¦ fliplr(<vector>) ¦ [a(2:n), <scalar>]
        ¦ [0, diff(<vector>)] ¦ sort(<vector>) ¦ arrayfun(f, <vector>) ¦ o.g
        ¦ (<vector> & <vector>) ¦ <cast>(<vector>) ¦ linspace(<scalar>, 1, n)
        ¦ (A' * <vector>')' ¦ <complex> ¦ a([2:end 1]) ¦ [a(2:end - 1), <scalar>, x]""",
    "complex": """(a + 1i) ¦ (<vector> + 1i * <vector>) ¦ (a * t) ¦ exp(1i * a)
        ¦ ((a - 1i * k) .* (b + 1i * k)) ¦ ((a + 1i * k) .^ 2) ¦ (a ./ (b + 1i * k))""",
    "triple": """p ¦ p ¦ [<scalar>, <scalar>, <scalar>] ¦ Q(<three>, :) ¦ p([3 1 2])
        ¦ Q(:, <three>)' ¦ (<triple> <operator> <triple>) ¦ (<triple> * <scalar>)
        ¦ <unary>(<triple>) ¦ cross(<triple>, <triple>) ¦ <reduce>(Q) ¦ R(end, :)""",
    "matrix": """A ¦ A ¦ B ¦ A' ¦ (<matrix> <operator> <matrix>) ¦ <unary>(<matrix>)
        ¦ (<matrix> <operator> <vector>) ¦ (<matrix> <operator> <vector>')
        ¦ (<vector>' <operator> <vector>) ¦ (<matrix> * <scalar>) ¦ A(end:-1:1, :)
        ¦ (<matrix> <relation> <scalar>)
        ¦ circshift(<matrix>, [<shift> <shift>]) ¦ circshift(<matrix>, <shift>, 2)
        ¦ [A(2:n, :); <vector>] ¦ [A(:, n), A(:, 1:n - 1)] ¦ repmat(<vector>, n, 1)
        ¦ <binary>(<matrix>, <scalar>) ¦ <cast>(<matrix>) ¦ (<matrix> & <matrix>)
        ¦ (<vector>' * <vector>) ¦ (A(:, i) * A(i, :)) ¦ (A' * <matrix>) ¦ A([2:n 1], :)
        ¦ bsxfun(@minus, <matrix>, <vector>) ¦ [<vector>', A(:, 2:n)]""",
    "any": """a ¦ v ¦ v ¦ t ¦ R ¦ <scalar> ¦ <vector> ¦ <matrix> ¦ <triple> ¦ <typed>
        ¦ a(<slice>) ¦ v(<slice>) ¦ A(<slice>) ¦ A(<slice>, <slice>) ¦ B(<slice>, <index>)
        ¦ <reduce>(v) ¦ <reduce>(R) ¦ <reduce>(<matrix>, 2) ¦ find(<vector>) ¦ [v, v]
        ¦ (v <operator> <scalar>) ¦ (a(<slice>) <operator> b(<slice>)) ¦ size(B)
        ¦ a(<vector> > <scalar>) ¦ A(<matrix> <relation> <scalar>) ¦ A(:) ¦ (Q * p')
        ¦ <extremum>(<matrix>, [], 2) ¦ sum(A(:)) ¦ (Q * Q') ¦ [c{:}] ¦ [r.f]""",
    "range": """1:n ¦ 1:n ¦ 1:n ¦ 1:m ¦ 1:3 ¦ 2:n ¦ n:-1:1 ¦ 1:2:n ¦ 1:numel(a) ¦ 0:n
        ¦ 1:n - 1 ¦ 1:size(A, 1) ¦ [1 m 2] ¦ m:n""",
    "inner": "1:2 ¦ 1:n ¦ 1:i ¦ i:n ¦ i + 1:n ¦ i:-1:1 ¦ 1:m ¦ 1:3 ¦ 1:0.5:2",
    "update": """x = <scalar> ¦ x = x <operator> <scalar> ¦ y = <scalar> ¦ y = x
        ¦ w = <whole> ¦ w = w + <whole> ¦ w = w * <whole> ¦ k = <count> ¦ t = <typed>
        ¦ t = <typed> ¦ a(<index>) = <scalar> ¦ a(i) = <scalar> ¦ b(<index>) = <typed>
        ¦ b(i) = <scalar> ¦ A(<index>, <index>) = <scalar> ¦ A(i, j) = <scalar>
        ¦ B(<index>, <index>) = <scalar> ¦ B(i, j, m) = <scalar> ¦ A(<index>) = <scalar>
        ¦ a = <vector> ¦ b = <vector> ¦ b = a ¦ A = <matrix> ¦ B = A ¦ B = <matrix>
        ¦ a(<slice>) = <scalar> ¦ a(2:n) = a(1:n - 1) <operator> <scalar>
        ¦ a(1:n - 1) = a(2:n) <operator> b(1:n - 1) ¦ a(<slice>) = a(<slice>)
        ¦ a(:) = <vector> ¦ a(n:-1:1) = <vector> ¦ a([i j]) = a([j i])
        ¦ A(<index>, :) = <vector> ¦ A(:, <index>) = <vector> ¦ A([i j], :) = A([j i], :)
        ¦ A(<slice>, <slice>) = <scalar> ¦ A(2:n, :) = A(1:n - 1, :) + <scalar>
        ¦ A(<matrix> > 1) = <scalar> ¦ p = <triple> ¦ p(<three>) = <scalar>
        ¦ Q(<three>, :) = <triple> ¦ Q = Q' <operator> <triple> ¦ v(end + 1) = <scalar>
        ¦ v(<index>) = <typed> ¦ v = [v, <scalar>] ¦ v = [v; <scalar>] ¦ v = a(<slice>)
        ¦ v(<index>) = [] ¦ v(<slice>) = [] ¦ a(<index>) = [] ¦ R(end + 1, :) = <triple>
        ¦ R = [R; <triple>] ¦ R(<index>, :) = [] ¦ R(<index>, <three>) = <scalar>
        ¦ s.f = <scalar> ¦ s.g(<index>) = <scalar> ¦ s.g = <vector> ¦ s.h = s.g
        ¦ r(<index>).f = <scalar> ¦ r(end + 1) = r(1) ¦ c{<index>} = <any>
        ¦ c{end + 1} = a ¦ c{<three>}(j) = <scalar> ¦ f = @(u) u + x ¦ f = @(u) u * a(1)
        ¦ a = update(a, i, <scalar>) ¦ [a, b] = exchange(a, b) ¦ [x, y] = exchange(x, y)
        ¦ [x, k] = <extremum>(<vector>) ¦ [k, w] = size(<any>) ¦ show(<any>)
        ¦ a(q) = a(q) <operator> a(q - 1) ¦ A(q, q) = A(q, q)' + A(q - 1, q)
        ¦ s.g = update(s.g, i, s.f) ¦ x = a * <vector>' ¦ x = norm(<vector>)
        ¦ show(<any>) ¦ show(<scalar>) ¦ show(<whole>) ¦ show(<typed>)
        ¦ [a, b] = deal(b, a) ¦ T = A; A = B; B = T ¦ T = a; a = b; b = T
        ¦ B(2:n - 1, 2:n - 1) = A(1:n - 2, 2:n - 1) + A(2:n - 1, 3:n) ¦ A = A + <matrix>
        ¦ T = <matrix>; A = T <operator> T'; B = T + <matrix> ¦ T = A > <scalar>; A(T) = B(T)
        ¦ T = <vector>; x = <reduce>(T); a = T <operator> x ¦ a(a > <scalar>) = <scalar>
        ¦ [y, k] = <extremum>(A(:)) ¦ [b, q] = <extremum>(<matrix>) ¦ [b, q] = sort(<vector>)
        ¦ o.f = <scalar> ¦ o.g(<index>) = <scalar> ¦ o = bumped(o, i) ¦ c{1} = o; o.g(1) = 5
        ¦ z.add(<scalar>) ¦ z.total = <typed> ¦ T = z; T.add(i) ¦ h{<three>} = @(u) u * x
        ¦ T = s; s.g(1) = <scalar>; y = T.g(1) ¦ r(<three>) = struct('f', <typed>)
        ¦ s = rmfield(setfield(s, 'e', x), 'e') ¦ t = choose(<test>, <typed>, <any>)
        ¦ T = a > <scalar>; a(T) = a(T) <operator> b(T); A(T, :) = A(T, :) + x
        ¦ T = zeros(n + 2); T(2:n + 1, 2:m + 1) = A(:, 1:m); A = T(1:n, 2:n + 1) - T(3:end, 3:end)
        ¦ T = ones(1, n + 2); T(2:end - 1) = <vector>; a = T(1:end - 2) .* T(3:end)
        ¦ A(2:n, 2:n) = A(2:n, 2:n) - A(2:n, 1) * A(1, 2:n) ¦ a(<slice>) = b(<slice>)
        ¦ v = accumarray(mod((1:n)', 3) + 1, <vector>', [3 1]) ¦ v = a(a > <scalar>); x = sum(v)""",
    "statement": """ ¦ <update>; ¦ <update>; ¦ <update>; ¦ <update>; ¦ <update>;
        ¦ <update>; ¦ <update>; ¦ <update>; ¦ <update>; ¦ <update>; ¦ <update>;
        ¦ if <test>↵<block>↵end ¦ if <test>↵<statement>↵else↵<statement>↵end
        ¦ for j = <inner>↵<block>↵end ¦ if <test>, <exit>; end
        ¦ try↵<block>↵catch e↵report(e);↵end ¦ if <any>↵<statement>↵end
        ¦ j = 0;↵while <test> && j < 3↵j = j + 1;↵<update>;↵end
        ¦ try↵<update>;↵catch e↵report(e);↵<update>;↵end
        ¦ if <test>↵t = <typed>;↵else↵t = <scalar>;↵end
        ¦ switch <whole>↵case 1↵<statement>↵case {0, 2}↵<statement>↵end""",
    "exit": "break ¦ continue ¦ return ¦ error('fuzz:stop', 'Stopped.')",
    "block": "<statement> ¦ <statement>↵<statement> ¦ <statement>↵<statement>↵<statement>",
    "loop": "for i = 1:n↵<block>↵end ¦ for i = <range>↵<block>↵<statement>↵end",
    "shift": "1 ¦ (-1) ¦ 0 ¦ 2 ¦ i ¦ (-m)",
    # Loop nests over elements, whose trips may or may not depend on each other.
    "near": "i ¦ i ¦ i ¦ j ¦ j ¦ j ¦ i - 1 ¦ j + 1 ¦ j - 1 ¦ i + 1 ¦ 2 ¦ n - i + 1",
    "term": """1 ¦ i ¦ j ¦ x ¦ <number> ¦ A(<near>, <near>) ¦ A(i, j) ¦ B(<near>, <near>)
        ¦ a(<near>) ¦ b(<near>) ¦ (<term> <operator> <term>) ¦ (<term> <operator> <term>)
        ¦ sqrt(<term>) ¦ abs(<term>) ¦ <extremum>(<term>, <term>) ¦ mod(<term>, 7)""",
    "side": "0 ¦ 1 ¦ (-1)",
    "step": """ ¦ A(i, j) = A(i + <side>, j + <side>) / 2 + <term>;
        ¦ A(i, j) = A(i - 1, j + 1) - A(i + <side>, j + <side>) / 4 + j;
        ¦ A(i, j) = <term>; ¦ B(i, j) = <term>; ¦ B(j, i) = <term>;
        ¦ A(<near>, <near>) = <term>; ¦ B(<near>, <near>) = B(i, j) + <term>;
        ¦ b(<near>) = b(<near>) + <term>; ¦ a(i) = a(i) + <term>; ¦ x = <term>;
        ¦ y = y + <term>; ¦ y = max(y, <term>); ¦ if <term> > 2, w = w + 1; end
        ¦ if <term> > 9, <exit>; end ¦ x = <term>; B(i, j) = x * x;""",
    "span": "2:n - 1 ¦ 2:n - 1 ¦ 2:n - 1 ¦ 1:n ¦ n - 1:-1:2 ¦ 2:2:m - 1",
    "nest": """for i = <span>↵for j = <span>↵<step>↵end↵end
        ¦ for i = 2:n - 1↵for j = 2:n - 1↵A(i, j) = A(i - 1, j + <side>) / 2 + <term>;↵end↵end
        ¦ for j = <span>↵for i = <span>↵<step>↵<step>↵end↵end
        ¦ for i = <span>↵x = 0;↵for j = <span>↵x = x + <term>;↵end↵<step>↵end
        ¦ for i = <span>↵for j = 2:i↵<step>↵end↵b(i) = <term>;↵end
        ¦ parfor i = 1:n↵u = 0;↵for l = 1:m↵u = u + <share>;↵end↵b(i) = u;↵end""",
    "share": "1 ¦ A(l, i) * a(l) ¦ sqrt(A(i, l) - <number>) ¦ mod(i * l, 7) ¦ a(i + l - 1)",
    # Accesses at the very ends of an array, and stores over what they read.
    "window": "2:n - 1 ¦ 1:n - 2 ¦ 3:n ¦ n - 1:-1:2",
    "tight": """ ¦ a(<window>) = a(<window>) * 2 + i; ¦ x = x + a(i + <side>);
        ¦ a(<window>) = a(<window>) - b(<window>); ¦ b(i + <side>) = a(i) + i;
        ¦ A(<window>, :) = A(<window>, :) + i; ¦ y = y + A(i + <side>, i + <side>);
        ¦ A(:, <window>) = A(:, <window>) - A(:, <window>) / 2;""",
    "light": """<loop> ¦ <loop> ¦ <loop>↵<loop> ¦ <update>;↵<loop>
        ¦ for i = <range>↵<tight>↵<tight>↵end""",
    "heavy": """<nest> ¦ <nest> ¦ for i = 1:2↵<update>;↵end
        ¦ for i = 1:3↵<update>;↵<update>;↵end ¦ <update>;↵<nest>""",
}

# Each is written only into the programs that call it. `show` hides the sign of an
# imaginary zero, which a fused product of a real part of a complex array may lose.
HELPERS = {
    "show": """function show(varargin)
for value = varargin
  u = value{1};
  fprintf('%s %s ', class(u), mat2str(size(u)));
  if isa(u, 'Pair'), u = {u.f, u.g}; end
  if isa(u, 'Tally'), u = u.total; end
  if isstruct(u), u = struct2cell(u); end
  if iscell(u)
    show(u{:});
  elseif isnumeric(u) || islogical(u) || ischar(u)
    if numel(u) > 400
      u = double(u(:)');
      weights = mod(1:numel(u), 97) + 1;
      u = [sum(weights(isfinite(u)) .* u(isfinite(u))), sum(weights(isnan(u))), u(1:997:end)];
    end
    fprintf('%.17g ', real(u));
    if ~isreal(u), fprintf('%+.17gi ', imag(u) + 0); end
  end
  fprintf('\\n');
end
end""",
    "choose": """function u = choose(first, u, other)
if ~first, u = other; end
end""",
    "recurse": """function u = recurse(u, depth)
if depth > 0 && depth < 9, u = recurse(u * 2, depth - 1) - u; end
end""",
    "update": """function u = update(u, at, value)
u(at) = u(at) + value;
end""",
    "exchange": """function [second, first] = exchange(first, second)
first(1) = first(1) + 1;
end""",
    "report": """function report(e)
disp(e.identifier);
end""",
    "optional": """function [u, other] = optional(u, other)
if nargin < 2, other = 'a'; end
if nargout < 2, u = u + other; end
end""",
    "running": """function u = running(u)
persistent last
if isempty(last), last = 0; end
[u, last] = deal(last, u);
end""",
    "nested": """function u = nested(u, count)
  function grow(by)
    u = u * 2 + by;
  end
for trip = 1:min(count, 3), grow(trip); end
end""",
}

CLASSES = {
    "Pair": """classdef Pair
properties
  f
  g
end
methods
  function o = Pair(f, g)
    o.f = f;
    o.g = g;
  end
  function u = scaled(o, u)
    u = u * o.f;
  end
  function o = bumped(o, at)
    for k = 1:at, o.g(k) = o.g(k) + o.f; end
  end
end
end""",
    "Tally": """classdef Tally < handle
properties
  total = 0
end
methods
  function z = Tally(total)
    if nargin > 0, z.total = total; end
  end
  function add(z, u)
    z.total = z.total + u;
  end
end
end""",
}
