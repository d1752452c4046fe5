import assert from "node:assert/strict";
import { root } from "./root.mjs";
import { collatz, harmonic } from "./scalar %231.mjs";

assert.equal(harmonic(2), 1.5);
assert.deepEqual(harmonic.results(2, 4), [1 + 1 / 2 + 1 / 3 + 1 / 4, true]);
assert.equal(collatz(27), 111);

// These break what the compiler guesses.
assert.equal(harmonic(2.5), 1.5);
assert.equal(harmonic(-1), 0);
assert.equal(harmonic(NaN), NaN);
assert.equal(collatz(2 ** 70), 70);

assert.throws(() => harmonic("2"), { identifier: "MatDialect:export:type" });
assert.throws(() => harmonic(), { identifier: "MatDialect:export:type" });

assert.equal(root(4), 2);
assert.deepEqual(root(-4), Float64Array.of(0, 2));
assert.equal(root(-4).complex, true);
