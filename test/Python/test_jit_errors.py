"""What @jit refuses names its line, and what it raises has a traceback."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# RUN: %numpy-python %s

import traceback
import unittest

import numpy as np
from support import Case, define

from matdialect import CompileError, jit

# The body of f(a, n), whose last line is at fault, and a part of the message.
REFUSED = {
    "x = [1, 2]": "a list is not supported",
    "x = {1: 2}": "Dict",
    "print(n)": "print",
    "import os": "Import",
    "return [k for k in a]": "ListComp",
    "return missing": "'missing' is not defined",
    "return np.fft.fft(a)": "fft",
    "return a.tolist()": "tolist",
    "return a.sum(out=a)": "out",
    "return a.sum(n)": "the axis must be a constant",
    "return a[0, 0]": "too many indices",
    "return a[0.5]": "an integer is needed",
    "return a[a]": "integer or boolean",
    "return a & 1": "bitwise_and",
    "return n & 2**64 - 1": "does not fit in 64 bits",
    "return np.zeros(3, np.float16)": "float16",
    "k = np.arange(3)\n    k += 0.5": "cannot go into",
    "a[0] = 1j": "complex",
    "x = a if n else 1": "1-D array of float64 on one path",
    "x = a if n else a + 1\n    x[0] = 1\n    return a[0]": "share memory",
    "x = a[::2].reshape(-1, 1)\n    x[0] = 1": "may be a view",
    "raise ValueError(f'{n}')": "plain string",
    "return plain(n)": "decorate it with @jit",
    "return TABLE[n]": "global ndarray",
}


@jit
def pick(a, i):
    return a[i]


class Errors(Case):
    def test_refusals(self):
        for body, message in REFUSED.items():
            f = define(f"@jit\ndef f(a, n):\n    {body}\ndef plain(n): pass\nTABLE = np.ones(2)")
            with self.subTest(body), self.assertRaisesRegex(CompileError, message) as caught:
                f(np.ones(4), 1)
            self.assertEqual(caught.exception.line, 4 + body.count("\n"), body)
            self.assertIn(
                f"{caught.exception.file}:{caught.exception.line}:", str(caught.exception)
            )

    def test_arguments(self):
        for bad in [1.0], "text", np.array(1.0), np.ones(2, object), np.ones(2, ">f8"), b"ab":
            self.assertRaises(CompileError, pick, bad, 0)
        self.assertRaises(CompileError, pick, np.ma.masked_equal([1, 2], 1), 0)
        self.assertRaises(TypeError, pick, np.ones(2))
        self.assertRaises(CompileError, jit, lambda: 1)

    def test_the_traceback_goes_through_inlined_calls(self):
        @jit
        def outer(a):
            return pick(a, 5)

        try:
            outer(np.ones(2))
        except IndexError as error:
            frames = traceback.extract_tb(error.__traceback__)[-2:]
        lines = [(frame.name, frame.line) for frame in frames]
        self.assertEqual(lines, [("outer", "return pick(a, 5)"), ("pick", "return a[i]")])

    def test_own_exceptions(self):
        class Diverged(Exception):
            pass

        @jit
        def f(x):
            assert x != 1, "not one"
            if x == 2:
                raise Diverged('"100%" é')
            return np.zeros((x, x))

        self.assertRaisesRegex(AssertionError, "not one", f, 1)
        self.assertRaisesRegex(Diverged, '^"100%" é$', f, 2)
        self.assertRaises(MemoryError, f, 2**40)


if __name__ == "__main__":
    unittest.main()
