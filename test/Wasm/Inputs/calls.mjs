import assert from "node:assert/strict";
import library, { allocate, counter, descend, fails, handle } from "./general.mjs";
import { same, several, speak } from "./general.mjs";

assert.equal(counter(), 1);
assert.throws(() => fails(-3), {
  name: "MatlabError",
  identifier: "test:negative",
  message: "No -3, please.",
  frames: [
    { name: "inner", file: "fails.m", line: 7 },
    { name: "fails", file: "fails.m", line: 2 },
  ],
  stack: /^MatlabError: No -3, please.\n {4}at inner \(fails.m:7\)\n.*\n {4}at [^]*calls.mjs/,
});
assert.throws(() => descend(Infinity), { identifier: "MATLAB:lang:StackOverflow" });
assert.equal(descend(500), 500);
assert.throws(() => allocate(1e5, 1e5), { identifier: "MATLAB:array:SizeLimitExceeded" });
assert.throws(() => same(1, 2), { identifier: "MATLAB:TooManyInputs" });
assert.throws(() => same.results(2, 1), { identifier: "MATLAB:TooManyOutputs" });
assert.equal(counter(), 2, "the errors have left the state alone");

assert.deepEqual(several.results(3, "a", null, undefined), [2, 3, ["a", new Float64Array()]]);
assert.deepEqual(several.results(0), []);

const printed = [];
library.onOutput = (text, stream) => printed.push([text, stream, same(stream)]);
assert.equal(speak("grüß"), undefined);
assert.deepEqual(printed, [
  ["grüß", "stdout", "stdout"],
  ["aside", "stderr", "stderr"],
]);
library.onOutput = () => assert.fail("from the callback");
assert.throws(() => speak("x"), /from the callback/);

function exercise(rounds) {
  const record = { name: "text", data: new Float64Array(100), list: [1, "a"] };
  for (let k = 0; k < rounds; ++k) {
    for (let quick = 0; quick < 97; ++quick) fails(quick);
    same(record);
    assert.throws(() => fails(-1));
    assert.throws(k % 2 ? handle : () => same([record, new Map()]));
  }
}
exercise(100);
const before = library.memoryBytes;
exercise(10000);
assert.equal(library.memoryBytes, before, "memory stays flat over a million calls");

assert.equal(allocate(1e4, 1e4), 1e8);
assert.deepEqual(same([1, 2]), Float64Array.of(1, 2), "calls go on after memory has grown");
