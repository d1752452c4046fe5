// ./dev bench js [SIDE...] [NAME...]: ten operations on square matrices, beside mathjs and ml-matrix.
// A ratio above one means that this library is the faster. Its times include freeing the result.
import * as ours from "matdialect";
import * as mathjs from "mathjs";
import { inverse, Matrix, solve } from "ml-matrix";

const operations = {
  add: [(a, b) => ours.plus(a, b), (a, b) => mathjs.add(a, b), (a, b) => Matrix.add(a, b)],
  times: [
    (a, b) => ours.times(a, b),
    (a, b) => mathjs.dotMultiply(a, b),
    (a, b) => Matrix.mul(a, b),
  ],
  scale: [(a) => ours.times(a, 3), (a) => mathjs.multiply(a, 3), (a) => Matrix.mul(a, 3)],
  exp: [(a) => ours.exp(a), (a) => mathjs.map(a, (x) => Math.exp(x)), (a) => Matrix.exp(a)],
  sum: [(a) => ours.sum(a), (a) => mathjs.sum(a, 0), (a) => a.sum("column")],
  mean: [(a) => ours.mean(a, 2), (a) => mathjs.mean(a, 1), (a) => a.mean("row")],
  transpose: [(a) => ours.transpose(a), (a) => mathjs.transpose(a), (a) => a.transpose()],
  product: [(a, b) => ours.mtimes(a, b), (a, b) => mathjs.multiply(a, b), (a, b) => a.mmul(b)],
  solve: [
    (a, _, c) => ours.mldivide(a, c),
    (a, _, c) => mathjs.lusolve(a, c),
    (a, _, c) => solve(a, c),
  ],
  inverse: [(a) => ours.inv(a), (a) => mathjs.inv(a), (a) => inverse(a)],
};

const libraries = [
  {
    create: (rows) => ours.matrix(rows),
    list: (result) => result.toArray(),
    free: (result) => result.dispose(),
  },
  {
    create: (rows) => mathjs.matrix(rows, "dense", "number"),
    list: (result) => result.toArray(),
    free() {},
  },
  {
    create: (rows) => new Matrix(rows),
    list: (result) => result.to1DArray?.() ?? result,
    free() {},
  },
];

/** The best seconds for one call, among batches that take a quarter of a second in all. */
function time(action) {
  let best = Infinity;
  for (let spent = 0, calls = 1; spent < 250;) {
    const start = performance.now();
    for (let k = 0; k < calls; ++k) action();
    const taken = performance.now() - start;
    spent += taken;
    if (taken < 10) calls *= 2;
    else best = Math.min(best, taken / calls / 1000);
  }
  return best;
}

/** Each library's time. Their results must agree. */
function measure(name, operands) {
  const outcomes = libraries.map(({ create, list, free }, k) => {
    const [a, b, c] = operands.map(create);
    let last;
    const seconds = time(() => {
      if (last) free(last);
      last = operations[name][k](a, b, c);
    });
    return {
      seconds,
      total: list(last)
        .flat()
        .reduce((sum, x, place) => sum + x * (1 + (place % 7)), 0),
    };
  });
  if (!outcomes.every(({ total }) => Math.abs(total / outcomes[0].total - 1) < 1e-9)) {
    throw new Error(`The results of ${name} differ.`);
  }
  return outcomes.map(({ seconds }) => seconds);
}

const words = process.argv.slice(2);
const sides = words.map(Number).filter((side) => side > 0);
const names = words.filter((word) => word in operations);
for (const side of sides.length ? sides : [4, 1000]) {
  const fill = (columns, diagonal) =>
    Array.from({ length: side }, (_, i) =>
      Array.from({ length: columns }, (_, j) => Math.random() + (i === j ? diagonal : 0)),
    );
  const operands = [fill(side, Math.sqrt(side)), fill(side, 0), fill(1, 0)];
  console.log(
    `\n| ${side} by ${side} | µs | vs mathjs | vs ml-matrix |\n| --- | ---: | ---: | ---: |`,
  );
  for (const name of names.length ? names : Object.keys(operations)) {
    const [own, ...others] = ours.scope(() => measure(name, operands));
    const ratios = others.map((seconds) => `${(seconds / own).toFixed(2)}x`);
    console.log(`| ${[name, Number((own * 1e6).toPrecision(3)), ...ratios].join(" | ")} |`);
  }
}
