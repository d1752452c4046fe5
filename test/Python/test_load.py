"""Calling MATLAB: conversions, copies, errors and callbacks."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# RUN: %numpy-python %s

import contextlib
import io
import pickle
import shutil
import traceback
import tracemalloc
import unittest

import numpy as np
from support import Case, load, write_files

import matdialect
from matdialect import CompileError, MatlabError

call = load(
    "function varargout = f(name, varargin)\n[varargout{1:nargout}] = feval(name, varargin{:});"
)


def matlab(name, *arguments):
    return call(name, *arguments, nargout=1)


class Conversions(Case):
    def test_classes_and_sizes(self):
        for thing, name, size in [
            (3, "double", [1, 1]),
            (2**60 + 1, "int64", [1, 1]),
            (True, "logical", [1, 1]),
            (np.float32(1), "single", [1, 1]),
            (None, "double", [0, 0]),
            ("hé😀", "char", [1, 4]),
            (range(3), "double", [1, 3]),
            (np.ones((2, 3, 4), np.uint16), "uint16", [2, 3, 4]),
            (np.array(["a", "bc"]), "string", [1, 2]),
            ([1, "a", []], "cell", [1, 3]),
            ({"a": 1}, "struct", [1, 1]),
            (np.zeros(2, [("x", float)]), "struct", [1, 2]),
            (abs, "function_handle", [1, 1]),
        ]:
            self.assertEqual(matlab("class", thing), name)
            self.assertEqual(matlab("size", thing).tolist(), [size])

    def test_round_trips(self):
        grid = np.arange(24.0).reshape(2, 3, 4)
        for thing in [
            *(1.5, 1 + 2j, False, np.int8(-3), np.uint64(2**64 - 1), "", "hé😀", []),
            *(grid, grid.T, grid[::-1, 1:, ::2], grid > 3, grid * 1j, np.empty((0, 3))),
            [1.0, ["a", {"b": {"c": 2.0}}]],
            np.array([[1.0, "a"], ["b", 2.0]], object),
        ]:
            self.assert_same(matlab("deal", thing), thing)
        self.assert_same(matlab("deal", grid.astype(">f8")), grid)
        self.assertEqual(matlab("char", "a", "bc"), ["a ", "bc"])
        self.assertEqual(matlab("struct", "x", [1, 2]), [{"x": 1.0}, {"x": 2.0}])

    def test_what_does_not_convert(self):
        endless = []
        endless.append(endless)
        for thing, error in [
            (object(), TypeError),
            ({1, 2}, TypeError),
            (np.ones(2, np.float16), TypeError),
            (np.ma.masked_equal([1, 2], 1), TypeError),
            ({"not a name": 1}, ValueError),
            (2**64, OverflowError),
            (endless, RecursionError),
        ]:
            self.assertRaises(error, matlab, "deal", [thing])


class Memory(Case):
    def test_an_argument_is_not_copied_and_never_changed(self):
        f = load("function [seen, a] = f(a, poke)\npoke();\nseen = a(2);\na(1) = -1;")
        a = np.zeros((100, 100), order="F")
        # Only code that reads the caller's own memory can see this write.
        seen, changed = f(a, lambda: a.__setitem__((1, 0), 7), nargout=2)
        self.assertEqual((seen, changed[0, 0], a[0, 0]), (7, -1, 0))

    def test_a_result_is_not_copied_and_shares_nothing(self):
        tracemalloc.start()
        big = matlab("ones", 1000, 1000)
        self.assertLess(tracemalloc.get_traced_memory()[1], big.nbytes / 4)
        tracemalloc.stop()
        first, second = call("deal", big, nargout=2)
        first[0, 0] = 2
        self.assertEqual((big[0, 0], second[0, 0]), (1, 1))

    def test_what_the_program_keeps_is_its_own(self):
        f = load("""
            function r = f(a)
            persistent kept
            if nargin, kept = {a, reshape(a, 10, []), a(:)}; end
            r = cellfun(@(x) sum(x(:)), kept);
        """)
        a = np.ones(1000)
        f(a)
        a[:] = 5
        self.assertEqual(f().tolist(), [[1000] * 3])


class Calls(Case):
    def test_results_output_and_handles(self):
        f = load("function [g, n] = f(k)\nfprintf('k is %d\\n', k);\ng = @(x) k * x;\nn = nargout;")
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            triple, count = f(3, nargout=2)
            self.assertIsNone(f(4, nargout=0))
        self.assertEqual((triple(2), count, printed.getvalue()), (6, 2, "k is 3\nk is 4\n"))
        self.assertRaisesRegex(ValueError, "belongs to", matlab, "deal", triple)

    def test_objects_go_back_to_their_program(self):
        table = matlab("containers.Map", ["a"], [5])
        self.assertEqual(repr(table), "<MATLAB containers.Map>")
        self.assertEqual(matlab("values", table), [5])

    def test_callbacks(self):
        self.assertAlmostEqual(matlab("fzero", lambda x: x * x - 2, np.array([0.0, 2])), 2**0.5)
        self.assertEqual(matlab("feval", lambda: matlab("plus", 1, 2)), 3)
        self.assertRaises(ZeroDivisionError, matlab, "feval", lambda: 1 / 0)
        catches = load("function r = f(g)\ntry, g(); catch e, r = e.message; end")
        self.assertIn("ZeroDivisionError", catches(lambda: 1 / 0))

    def test_errors_have_the_stack(self):
        folder = write_files(
            outer="function outer(x)\n\ninner(x);",
            inner="function inner(x)\nerror('My:id', 'bad %d', x);",
        )
        try:
            matdialect.load(folder / "outer.m")(4)
        except MatlabError as caught:
            error = caught
        lines = [frame.line for frame in traceback.extract_tb(error.__traceback__)[-2:]]
        self.assertEqual(lines, ["inner(x);", "error('My:id', 'bad %d', x);"])
        for copy in error, pickle.loads(pickle.dumps(error)):
            self.assertEqual((copy.identifier, str(copy)), ("My:id", "bad 4"))
            self.assertEqual(
                [(e.function, e.line) for e in copy.stack], [("inner", 2), ("outer", 3)]
            )
        self.assertRaises(SystemExit, call, "exit", 3, nargout=0)

    def test_bad_files(self):
        with self.assertRaises(CompileError) as caught:
            load("x = 1;\ny = (;")
        self.assertEqual(caught.exception.line, 2)
        self.assertRaises(FileNotFoundError, matdialect.load, "missing.m")

    def test_a_pickle_carries_the_files(self):
        library = write_files(helper="function y = helper(x)\ny = x + 1;", unused="secret = 1;")
        folder = write_files(f="function y = f(x)\ny = 2 * helper(x);")
        pickled = pickle.dumps(matdialect.load(folder / "f.m", include=[library]))
        shutil.rmtree(library)
        self.assertNotIn(b"secret", pickled)
        self.assertEqual(pickle.loads(pickled)(3), 8)


if __name__ == "__main__":
    unittest.main()
