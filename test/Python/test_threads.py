"""Calls let other threads run, answer Ctrl-C, and go to other processes."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# RUN: %numpy-python %s

import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from support import Case, load

from matdialect import jit

forever = load("function r = f(n)\nr = 0;\nwhile r ~= n\ntry, r = mod(r + 1, 9); catch, end\nend")


@jit
def spin(n):
    r = 0
    while r != n:
        r = (r + 1) % 9
    return r


class Threads(Case):
    def test_ctrl_c(self):
        for function in forever, spin:
            self.assertEqual(function(3), 3)
            # A notebook installs its handler again before each cell.
            signal.signal(signal.SIGINT, signal.default_int_handler)
            # The timer can fire only if the call has released the GIL.
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            self.assertRaises(KeyboardInterrupt, function, 10)
            self.assertEqual(function(4), 4)

    def test_one_function_runs_in_two_threads_at_once(self):
        f = load("function r = f(wait, x)\nwait();\nr = x * ones(50);")
        barrier = threading.Barrier(2, timeout=120)
        with ThreadPoolExecutor(2) as pool:
            results = list(pool.map(lambda x: f(barrier.wait, x), [1, 2]))
            self.assertEqual([result.sum() for result in results], [2500, 5000])

    def test_results_are_dropped_while_their_code_runs(self):
        @jit
        def squares(n):
            return np.arange(n) ** 2

        with ThreadPoolExecutor(3) as pool:
            sums = [int(a.sum()) for a in pool.map(squares, range(0, 30000, 100))]
        self.assertEqual(sums, [(n - 1) * n * (2 * n - 1) // 6 for n in range(0, 30000, 100)])

    def test_a_pickle_needs_none_of_the_senders_modules(self):
        scale = 3

        @jit
        def f(n, extra=0.5):
            return math.sqrt(spin(4)) * scale + extra if n == 0 else f(n - 1) + 1

        worker = "import pickle, sys; print(pickle.load(sys.stdin.buffer)(2))"
        printed = subprocess.check_output([sys.executable, "-c", worker], input=pickle.dumps(f))
        self.assertEqual(float(printed), 8.5)


if __name__ == "__main__":
    unittest.main()
