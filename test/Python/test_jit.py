"""@jit beside plain Python, feature by feature."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# RUN: %numpy-python %s

import math
import unittest

import numpy as np
from support import Case

from matdialect import jit

V = np.array([3.0, -1.5, 4.0, 1.0, -5.0, 9.0])
M = np.arange(30.0).reshape(5, 6) ** 2 % 7
SCALE = 2


@jit
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


@jit
def is_even(n):
    return True if n == 0 else is_odd(n - 1)


@jit
def is_odd(n):
    return False if n == 0 else is_even(n - 1)


@jit
def quicksort(a):
    if len(a) < 2:
        return
    end = 0
    for i in range(len(a) - 1):
        if a[i] < a[-1]:
            a[i], a[end] = a[end], a[i]
            end += 1
    a[end], a[-1] = a[-1], a[end]
    quicksort(a[:end])
    quicksort(a[end + 1 :])


@jit
def reverse(a):
    if len(a) < 2:
        return a
    return np.concatenate((reverse(a[1:]), a[:1]))


@jit
def bump(row, by=1.0):
    row += by
    return row[1:]


class Numbers(Case):
    def test_python_and_numpy_differ_on_zero_and_overflow(self):
        @jit
        def f(x, y):
            return x / y, x // y, x % y

        for pair in (7, 2), (-7, 2), (1, 0), (np.int64(1), 0), (1.0, 0.0), (np.float64(1), 0.0):
            self.assert_agrees(f, *pair)

    def test_an_int_that_leaves_64_bits_raises(self):
        @jit
        def factorial(n):
            result = 1
            for k in range(2, n + 1):
                result *= k
            return result

        self.assertEqual(factorial(20), math.factorial(20))
        self.assertRaises(OverflowError, factorial, 21)
        self.assertRaises(OverflowError, factorial, 2**63)

    def test_only_the_arm_that_is_taken_may_overflow(self):
        @jit
        def f(x):
            y = x // 2 if x % 2 == 0 else 3 * x + 1
            if x < 0:
                x *= 4
            return x, y

        for x in 2**62, 7, -3:
            self.assert_agrees(f, x)
        for x in 2**62 + 1, -(2**62):
            self.assertRaises(OverflowError, f, x)

    def test_constants_may_pass_64_bits_on_their_way(self):
        def f(x):
            return (
                x * np.uint64(0x9E3779B97F4A7C15) & np.uint64(2**64 - 2),
                2**63 - 1,
                float(1 << 64),
            )

        self.assert_agrees(f, np.uint64(12345))

    def test_the_type_of_a_variable_follows_the_path(self):
        @jit
        def f(a, limit):
            total, best, big = 0, 0, 2**60 + 1
            for x in a[:limit]:
                total += x
                best = max(best, x)
                if x < 0:
                    big = 0.5
            return total, best + 100, big + 2, total // 2

        for a in V, np.array([200, 100], np.uint8):
            for limit in 0, 1, 6:
                self.assert_agrees(f, a, limit)

    def test_math_raises_outside_its_domain(self):
        @jit
        def f(x):
            return math.sqrt(x), math.log(x), math.exp(x), math.floor(x), round(x), x**1.5

        for x in 2.5, 0.0, -1.0, 1000.0, math.inf, math.nan:
            self.assert_agrees(f, x, tolerance=2)

    def test_complex(self):
        def f(z, a):
            w = z**2 + 1 / z - z.conjugate()
            a[0] = w
            a[1:] *= 1j
            return w, abs(w), complex(w.imag, 2), np.exp(a) / z, a.real.sum(), a * 0

        self.assert_agrees(f, 1 - 2j, V.astype(complex), tolerance=8)


class Control(Case):
    def test_loops(self):
        def f(a, n):
            count = 0
            for i in range(n, -n, -3):
                if i % 2:
                    continue
                count += i
            else:
                count += 1000
            for k, (x, y) in enumerate(zip(a, reversed(a)), 1):  # noqa: B905
                if not 0 < k < 5 or x > 3 and y < 2:
                    break
                count += k
            while True:
                n -= 2
                if n < 0:
                    break
            for dx, dy in (0, 1), (-1, 2):
                count += dx * dy
            return count, n, i, k, n or a.shape[n + 1], n in (-1, 7)

        f = jit(f)
        for n in 7, 1, 0:
            self.assert_agrees(f, V, n)

    def test_recursion(self):
        self.assertEqual((fib(20), is_even(10), is_odd(10)), (6765, True, False))
        self.assert_same(fib(3.5), 3.5)
        self.assertRaises(RecursionError, is_even, -1)
        a = V.copy()
        quicksort(a)
        self.assert_same(a, np.sort(V))
        self.assert_same(reverse(V), V[::-1])

    def test_calls_take_views_keywords_and_defaults(self):
        def f(a):
            before = a[1] * 2
            total = a[1] * 2 + bump(a[1])[0]
            bump(a[:, 2], by=5)[0] = -1
            return before, total

        self.assert_agrees(f, M)

    def test_static_arguments(self):
        @jit
        def f(a, pair, *rest, weights=None, step=bump, dtype=np.float32):
            if weights is not None:
                a = a * weights
            return step(a).astype(dtype) + pair[0] * len(rest), pair[::-1], None

        self.assert_agrees(f, V, (2, 0.5), 1, 2)
        self.assert_same(f(V, (0, 1), weights=V, dtype=int)[0], (V * V + 1)[1:].astype(int))

    def test_a_changed_global_or_closure_is_seen(self):
        global SCALE
        offset = 1

        @jit
        def f(x):
            return SCALE * x + offset

        self.assertEqual(f(1), 3)
        SCALE = 0.5
        self.assertEqual(f(1), 1.5)
        offset = 2
        self.assertEqual(f(1), 2.5)


class Arrays(Case):
    def test_making(self):
        def f(n, a):
            return (
                np.zeros((n, 2), np.int32),
                np.ones_like(a),
                np.full(n, 7),
                np.eye(n),
                np.arange(n),
                np.arange(0.5, n, 0.3),
                np.linspace(0, 1, n),
                np.array([[1, n], [2.5, 4]]),
                np.stack([a, a + 1], axis=1),
            )

        f = jit(f)
        for n in 4, 0, -1:
            self.assert_agrees(f, n, V)

    def test_rearranging(self):
        def f(a):
            return (
                a.T.ravel(),
                a.reshape(-1, 3)[::2],
                a[1:3].reshape(12),
                np.roll(a, -2, 1),
                np.roll(a, 7),
                np.sort(a),
                np.concatenate((a, a[:1] > 2)),
                np.diff(a),
                a.cumsum(),
                a[None, ..., 1],
            )

        self.assert_agrees(f, M)

    def test_reductions(self):
        @jit
        def f(a):
            along = a.sum(0), a.max(axis=1), a.argmin(axis=-1), a.mean(1, keepdims=True)
            whole = a.sum(), a.min(), a.argmax(), a[0].prod(), a.std(), np.linalg.norm(a)
            return along, whole, (a > 3).any(), a.all(0), np.count_nonzero(a), max(a[1]), sum(a[2])

        with_nan = M.copy()
        with_nan[1, 2] = math.nan
        for a in M, with_nan, M[:, :0].copy(), M.astype(np.uint8):
            self.assert_agrees(f, a, tolerance=8)

    def test_products(self):
        @jit
        def f(a, v):
            return a @ v, a.T @ a, v @ v, a[:, 0] @ a, np.dot(a[:2, :2], v[:2]), np.outer(v, v)

        for dtype in float, int:
            self.assert_agrees(f, M.astype(dtype), V.astype(dtype), tolerance=8)
        self.assert_agrees(f, M, V[:5].copy())

    def test_masks_and_arrays_of_indices(self):
        @jit
        def f(a, rows):
            picked = a[rows], a[:, rows], a[rows, rows], a[a > 2], a[a[:, 1] > 1, 1:], a[[0, -1]]
            a[a > 3] = -1
            a[rows, 0] += 10
            a[a == 0] = np.arange(np.count_nonzero(a == 0))
            return picked, np.where(a < 0, 0, a), np.nonzero(a < 0), a.clip(0, 1)

        for rows in [0, -1, 2, 2], [5], [-6]:
            self.assert_agrees(f, M, np.array(rows))

    def test_small_arrays(self):
        def f(points):
            centre = np.zeros(3)
            same = centre
            for point in points:
                centre += point
                x, y, z = point
                centre[int(x) % 3] -= y * z
            return same, np.sqrt(centre @ centre)

        self.assert_agrees(f, M.reshape(10, 3), tolerance=4)


class Aliasing(Case):
    def test_overlapping_assignments_read_before_they_write(self):
        def f(a, m):
            a[1:] = a[:-1]
            a[:-1] += 2 * a[1:]
            a[::-1] = a
            m[:, :5] -= m[:, :5].T
            m[:] = m[0] + m
            np.multiply(m[::-1], 2, out=m)

        self.assert_agrees(f, V, M)

    def test_swapped_buffers_write_to_the_arguments(self):
        @jit
        def f(u, v, steps):
            for _ in range(steps):
                v[1:-1] = (u[:-2] + u[2:]) / 2
                u, v = v, u
            return u

        for steps in range(4):
            self.assert_agrees(f, V, V * 0, steps)
        u, v = V.copy(), V * 0
        self.assertIs(f(u, v, 1), v)

    def test_a_variable_may_be_a_view_or_a_new_array(self):
        @jit
        def f(a, n):
            x = a[:, 1]
            for _ in range(n):
                x = x + 1
            x[0] = -7
            return x.sum()

        for n in 0, 2:
            self.assert_agrees(f, M, n)

    def test_what_is_computed_before_a_write_to_an_alias_stays(self):
        @jit
        def f(a, b, first):
            x = a if first else b
            doubled = x * 2
            a[0] = 100
            return doubled + 1

        self.assert_agrees(f, V, V + 1, True)

    def test_arguments_that_overlap_or_are_strided(self):
        @jit
        def shift(a, b):
            for i in range(len(a)):
                a[i] += b[i]
            return a[::2]

        for views in (
            lambda m: (m[0], m[0]),
            lambda m: (m[0, 1:], m[0]),
            lambda m: (m[::-1, 0], m[:, 1]),
            lambda m: (m.T, np.broadcast_to(1.0, (6, 5))),
        ):
            ours, theirs = M.copy(), M.copy()
            result = shift(*views(ours))
            self.assert_same(result, shift.__wrapped__(*views(theirs)))
            self.assert_same(ours, theirs)
            self.assertTrue(np.shares_memory(result, ours))
        with self.assertRaisesRegex(ValueError, "read-only"):
            shift(np.frombuffer(bytes(48)), V)
        unaligned = np.frombuffer(bytearray(b"." + V.tobytes()), offset=1)
        self.assert_same(shift(V.copy(), unaligned), 2 * V[::2])
        self.assertRaisesRegex(ValueError, "aligned", shift, unaligned, V)

    def test_writes_before_an_error_stay(self):
        @jit
        def f(a, n):
            a[0] = 0
            if n < 0:
                raise ValueError("negative")
            for i in range(n):
                a[i] += 1

        for n in -1, 7:
            self.assert_agrees(f, V, n)


if __name__ == "__main__":
    unittest.main()
