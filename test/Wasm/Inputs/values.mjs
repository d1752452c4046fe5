import assert from "node:assert/strict";
import { describe, handle, new as strings, same, typed } from "./general.mjs";

const unchanged = [
  ...[1.5, -0, NaN, true, -(2n ** 63n), 2n ** 64n - 1n, "", "grüß \u{1f600}\0\ud800"],
  ...[Float64Array, Float32Array, Int8Array, Uint16Array, Int32Array].map((T) => T.of(1, 2)),
  BigUint64Array.of(1n, 2n),
  { a: 1, b: { c: "text", d: [1, "two", { three: 3 }] } },
  [{ x: 1 }, { x: "one" }],
  [{ x: 1 }, { y: 2 }],
  {},
];
for (const value of unchanged) assert.deepEqual(same(value), value);

const rows = [
  [1, 2, 3],
  [4, 5, 6],
];
const descriptions = [
  [null, "double 0 0"],
  [[], "double 0 0"],
  ["", "char 0 0"],
  [[1, 2, 3], "double 1 3"],
  [[true, false], "logical 1 2"],
  [rows, "double 2 3"],
  [[rows, rows], "double 2 2 3"],
  [[[1, 2], [3]], "cell 1 2"],
  [[1, true], "cell 1 2"],
  [["a", "b"], "cell 1 2"],
  [[{ x: 1 }, { x: 2 }], "struct 1 2"],
  [[{ x: 1 }, { y: 2 }], "cell 1 2"],
  [new Uint8ClampedArray(2), "uint8 1 2"],
  [{ data: new Int16Array(6), shape: [3, 2] }, "int16 3 2"],
  [{ data: new Float64Array(4), shape: [2, 1], complex: true }, "double 2 1"],
  [{ data: new Uint16Array(4), shape: [2, 2], className: "char" }, "char 2 2"],
  [Object.assign([1, 2], { className: "cell", shape: [2, 1] }), "cell 2 1"],
  [{ toMatlab: () => 1n }, "int64 1 1"],
  [strings(), "string 2 2"],
];
for (const [value, description] of descriptions) {
  assert.equal(describe(value), description);
  assert.equal(describe(same(value)), description, "a result can be passed on");
}
assert.deepEqual(same(rows), Float64Array.of(1, 4, 2, 5, 3, 6));
assert.deepEqual(strings(), ["a", "c", "b", "d"]);

const circular = {};
circular.self = circular;
assert.throws(() => same(circular), /circular/);
assert.throws(() => same(new Map()), TypeError);
assert.throws(() => same(() => 1), TypeError);
assert.throws(() => same(2n ** 64n), RangeError);
assert.throws(() => same({ "no name": 1 }), { name: "MatlabError" });
assert.throws(() => same({ data: new Float64Array(5), shape: [2, 3] }), RangeError);
assert.throws(() => same({ data: new Float64Array(1), shape: [-1, -1] }), RangeError);
assert.throws(() => same({ data: new Uint8Array(1), shape: [1], className: "double" }), TypeError);
assert.throws(handle, /function_handle has no form/);

assert.equal(typed([1, 2, 3], 4, "x"), "3 1 int32 x");
assert.equal(typed(new Float64Array(2), -4, ""), "2 1 int32 ");
for (const args of [
  [[1], 4.5, "x"],
  [[1], 2 ** 31, "x"],
  [new Float32Array(2), 4, "x"],
  [rows, 4, "x"],
  [[1], 4],
]) {
  assert.throws(() => typed(...args), { identifier: "MatDialect:export:type" });
}
