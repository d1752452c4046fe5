"""Building IR, running pipelines on it, and compiling it for each target."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# RUN: %numpy-python %s

import pickle
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from support import Case

from matdialect import CompileError, MatlabError, Module


def collatz():
    """Prints the steps from each number up to its argument."""
    module = Module()
    main, steps = module.function("main", 1), module.function("steps", 1)
    x, count = steps.variable("x", steps.parameters[0]), steps.variable("count", 0)
    with steps.loop():
        with steps.if_(steps.builtin("eq", x.get(), 1)):
            steps.break_()
        with steps.if_(steps.builtin("mod", x.get(), 2)):
            x.set(steps.builtin("plus", steps.builtin("times", x.get(), 3), 1))
        with steps.else_():
            x.set(steps.builtin("rdivide", x.get(), 2))
        count.set(steps.builtin("plus", count.get(), 1))
    steps.return_(count.get())
    with main.for_(1, main.parameters[0]) as k:
        with main.if_(main.builtin("eq", k, 2)):
            main.continue_()
        main.builtin_results("fprintf", 0, '"%d"\n', *main.call(steps, k))
    return module


class Builder(Case):
    def test_in_process(self):
        for optimize in True, False:
            steps = collatz().compile(optimize=optimize)["steps"]
            self.assertEqual(steps(27), 111)
        self.assertEqual(pickle.loads(pickle.dumps(steps))(6), 8)

    def test_pipelines(self):
        optimized = collatz().run_passes("mat-optimize")
        self.assertNotIn("mat.slot", str(optimized))
        self.assertIn("llvm.func", str(optimized.run_passes("mat-lower-to-llvm")))
        self.assertRaisesRegex(CompileError, "no-such-pass", optimized.run_passes, "no-such-pass")

    def test_targets(self):
        for target in "native", "wasm", "fortran":
            with self.subTest(target):
                self.assertEqual(collatz().run(3, target=target), '"0"\n"7"\n')
        with tempfile.TemporaryDirectory() as folder:
            collatz().build(Path(folder, "steps"))
            self.assertEqual(subprocess.check_output([Path(folder, "steps"), "1"]), b'"0"\n')
        self.assertRaises(subprocess.CalledProcessError, collatz().run)

    def test_another_languages_indexing(self):
        module = Module()
        f = module.function("put", 2)
        a, k = f.parameters
        f.locate("put.lang", 7)
        first = f.index(a, 0, zero_based=True)
        f.return_(f.assign(a, [k], first, zero_based=True, fixed_size=True))
        put = module.compile()["put"]
        self.assertEqual(put(np.array([5.0, 6]), 1).tolist(), [[5, 5]])
        with self.assertRaises(MatlabError) as caught:
            put(np.array([5.0, 6]), 2)
        self.assertEqual(caught.exception.stack, [("put", "put.lang", 7)])

    def test_wrong_ir(self):
        module = Module()
        module.function("f", 0).builtin("no_such_builtin")
        self.assertRaisesRegex(CompileError, "no_such_builtin", module.compile)


if __name__ == "__main__":
    unittest.main()
