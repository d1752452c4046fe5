import assert from "node:assert/strict";
import { test } from "node:test";
import { eye } from "matdialect";
import { evaluate, feval, getVariable, setVariable } from "matdialect/evaluate";

test("variables stay between scripts", () => {
  assert.equal(evaluate("x = 20;"), "");
  setVariable("a", eye(2));
  assert.equal(evaluate("fprintf('%d', x + trace(a))"), "22");
  assert.equal(getVariable("x"), 20);
  assert.throws(() => getVariable("absent"), { identifier: "MATLAB:UndefinedFunction" });
});

test("a script may define functions", () => {
  evaluate("f = @twice; y = twice(4);\nfunction y = twice(x)\ny = 2 * x;\nend");
  evaluate("y = y + f(1);");
  assert.equal(getVariable("y"), 10);
});

test("output before an error reaches the callback", () => {
  let printed = "";
  assert.throws(() => evaluate("disp(1); error('my:id', 'no')", (text) => (printed += text)), {
    identifier: "my:id",
  });
  assert.equal(printed.trim(), "1");
  assert.throws(() => evaluate("x = ("), { identifier: "MATLAB:m_syntax_error" });
});

test("endless recursion leaves the variables alone", () => {
  const recursions = [
    "g = @(g) g(g); g(g)",
    "e = 'eval(e)'; eval(e)",
    "r(1)\nfunction r(n)\nif n, for k = 1, cellfun(@r, {n + 1}); end, end\nend",
  ];
  setVariable("kept", 7);
  for (const source of recursions) {
    assert.throws(() => evaluate(source), { identifier: "MATLAB:lang:StackOverflow" });
  }
  assert.equal(getVariable("kept"), 7);
});

test("there are no files", () => {
  assert.equal(feval("fopen", "/etc/hostname"), -1);
  assert.deepEqual(feval.results(2, "max", [1, 5, 2]), [5, 2]);
});
