import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import v8 from "node:v8";
import vm from "node:vm";
import library, * as m from "matdialect";

const rows = [
  [1, 2, 3],
  [4, 5, 6],
];

function assertClose(actual, expected) {
  assert.ok(m.norm(m.minus(actual, expected), "fro") < 1e-10);
}

test("constructors", () => {
  assert.deepEqual(m.matrix(rows).toArray(), rows);
  assert.deepEqual(m.matrix([1, 4, 2, 5, 3, 6], [2, 3]).toArray(), rows);
  assert.deepEqual(m.zeros(2, 3, 4).shape, [2, 3, 4]);
  assert.equal(m.ones(2, "int8").className, "int8");
  assert.deepEqual(m.colon(1, 2, 5).toTypedArray(), Float64Array.of(1, 3, 5));
  assert.throws(() => m.matrix([1, 2, 3], [2, 2]), RangeError);
});

test("indexing", () => {
  const a = m.matrix(rows);
  assert.deepEqual([a.get(2, 1), a.get(3), a.get(1, 3, 1)], [4, 2, 3]);
  assert.deepEqual(a.index(":", [3, 1]).toArray()[1], [6, 4]);
  assert.deepEqual(a.index(m.gt(a, 4)).toArray(), [[5], [6]]);
  assert.deepEqual(a.assign([3, ":"], 7).toArray(), [...rows, [7, 7, 7]]);
  assert.deepEqual(a.toArray(), rows);
  for (const subscripts of [[0], [7], [3, 1], [1.5, 1], [1, 1, 2]]) {
    assert.throws(() => a.get(...subscripts), { identifier: "MATLAB:badsubscript" });
    assert.throws(() => a.index(...subscripts), { identifier: "MATLAB:badsubscript" });
  }
  assert.throws(() => m.sqrt(-1).item(), /complex/);
});

test("broadcasting and reductions", () => {
  assert.deepEqual(m.times(rows, [[10], [1]]).toArray(), [[10, 20, 30], rows[1]]);
  assert.deepEqual(m.sum(rows, 2).toArray(), [[6], [15]]);
  assert.equal(m.mean(rows, "all").item(), 3.5);
  const [largest, place] = m.max.results(2, [3, 9, 4]);
  assert.deepEqual([largest.item(), place.item()], [9, 2]);
  assert.equal(m.isequal(rows, m.matrix(rows)), true);
  assert.throws(() => m.plus(rows, [1, 2]), m.MatlabError);
});

test("linear algebra and FFT", () => {
  for (const n of [3, 70]) {
    const a = m.plus(m.rand(n), m.times(n, m.eye(n)));
    assertClose(m.mtimes(a, m.inv(a)), m.eye(n));
    assertClose(m.mtimes(...m.qr.results(2, a)), a);
    assertClose(m.ifft(m.fft(a)), a);
    assert.equal(m.rank(a).item(), n);
  }
  assert.deepEqual(
    m
      .fft([0, 1, 0, 0])
      .toTypedArray()
      .map((x) => x + 0),
    Float64Array.of(1, 0, 0, -1, -1, 0, 0, 1),
  );
});

test("a view writes to its own matrix only", () => {
  const a = m.ones(10, 10);
  const sharing = m.double(a);
  a.view((elements) => elements.fill(2));
  m.view([a, sharing], (first, second) => (second[0] = first[0] + 1));
  assert.deepEqual([a.get(1), sharing.get(1), sharing.get(2)], [2, 3, 1]);
});

test("a view cannot go stale", () => {
  const a = m.matrix(rows);
  a.view((elements) => {
    assert.throws(() => m.zeros(5000), /inside `view`/);
    assert.throws(() => a.dispose(), /while it is viewed/);
    assert.equal(elements[1], a.get(2));
  });
  const returned = a.view((elements) => elements.subarray(4));
  const before = library.memoryBytes;
  m.zeros(2000).dispose();
  assert.ok(library.memoryBytes > before);
  assert.deepEqual(returned, Float64Array.of(3, 6));
  assert.equal(
    a.view((elements) => elements[5]),
    6,
  );
});

test("a scope frees what it does not return", () => {
  let lost, kept;
  const { inner } = m.scope(() => {
    lost = m.ones(2);
    kept = m.ones(2).keep();
    return { inner: m.scope(() => [m.plus(lost, 1)]) };
  });
  assert.deepEqual([inner[0].get(1), kept.get(1)], [2, 1]);
  assert.throws(() => m.plus(lost, 1), /disposed/);
  assert.throws(() => m.scope(() => (lost = m.ones(2)).get(5)));
  assert.throws(() => lost.shape, /disposed/);
  assert.throws(() => m.scope(async () => {}), /asynchronous/);
});

test("memory stays flat over a million calls, some of which fail", () => {
  const a = m.rand(4);
  const exercise = (rounds) => {
    for (let k = 0; k < rounds; ++k) {
      for (let quick = 0; quick < 97; ++quick) m.plus(a, quick).dispose();
      m.scope(() => void m.sum(m.times(a, [1, 2, 3, 4])));
      assert.throws(() => m.plus(a, [1, 2]));
    }
  };
  exercise(100);
  const before = library.memoryBytes;
  exercise(10000);
  assert.equal(library.memoryBytes, before);
});

test("the collector frees what was forgotten", async () => {
  v8.setFlagsFromString("--expose-gc");
  const collect = vm.runInNewContext("gc");
  // Together these are 8 GB.
  for (let k = 0; k < 40; ++k) {
    m.zeros(5000);
    await setTimeout(1);
    collect();
  }
  assert.ok(library.memoryBytes < 2 ** 31);
});

test("a failed allocation is an error like any other", () => {
  assert.throws(() => m.zeros(1e5), { identifier: "MATLAB:array:SizeLimitExceeded" });
  assert.equal(m.plus(1, 2).item(), 3);
});
