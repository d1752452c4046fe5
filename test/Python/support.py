"""What the tests of the Python package share."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import copy
import importlib.util
import itertools
import tempfile
import textwrap
import unittest
import warnings
from pathlib import Path

import numpy as np

import matdialect

_folder = tempfile.TemporaryDirectory()
_numbers = itertools.count()


def write_files(**texts):
    """A new folder of MATLAB files."""
    folder = Path(tempfile.mkdtemp(dir=_folder.name))
    for name, text in texts.items():
        (folder / f"{name}.m").write_text(textwrap.dedent(text).lstrip())
    return folder


def load(text):
    return matdialect.load(write_files(f=text) / "f.m")


def define(source):
    """The function `f` of some Python, whose first line is line 2 of its file."""
    path = Path(_folder.name, f"case{next(_numbers)}.py")
    path.write_text("import math, numpy as np; from matdialect import jit\n" + source)
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.f


def outcome(function, arguments):
    with warnings.catch_warnings(action="ignore"):
        try:
            return function(*arguments)
        except (ArithmeticError, IndexError, ValueError, NameError, AssertionError) as error:
            return type(error)


class Case(unittest.TestCase):
    def assert_same(self, actual, expected, tolerance=0):
        """Equal in type and value. The tolerance is in units of the type's epsilon."""
        self.assertIs(type(actual), type(expected), f"{actual!r} is not {expected!r}")
        if isinstance(expected, tuple | list):
            self.assertEqual(len(actual), len(expected))
            for pair in zip(actual, expected, strict=True):
                self.assert_same(*pair, tolerance)
        elif isinstance(expected, np.ndarray | np.inexact | float | complex):
            actual, expected = np.asarray(actual), np.asarray(expected)
            self.assertEqual((actual.dtype, actual.shape), (expected.dtype, expected.shape))
            if tolerance and expected.dtype.kind in "fc":
                error = tolerance * np.finfo(expected.dtype).eps
                np.testing.assert_allclose(actual, expected, rtol=error, atol=error)
            else:
                np.testing.assert_array_equal(actual, expected)
        else:
            self.assertEqual(actual, expected)

    def assert_agrees(self, function, *arguments, tolerance=0):
        """Compiled, it gives or raises what Python does, and leaves its arguments the same."""
        compiled = function if hasattr(function, "ir") else matdialect.jit(function)
        ours, theirs = copy.deepcopy(arguments), copy.deepcopy(arguments)
        expected = outcome(compiled.__wrapped__, theirs)
        self.assert_same(outcome(compiled, ours), expected, tolerance)
        self.assert_same(ours, theirs, tolerance)
