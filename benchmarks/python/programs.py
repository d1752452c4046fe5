"""Ten of the benchmarks, as one would write them for Numba. Each gives the checksum of its `.m`.

`jit` is whichever decorator utils/bench_python.py is measuring.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import math

import numpy as np
from compiler import jit


@jit
def weigh(x):
    """The checksum's weights, by position in MATLAB's order."""
    total = 0.0
    for k in range(len(x)):
        total += x[k] * (1 + (k + 1) % 7)
    return total


@jit
def collatz(n):
    total, longest, champion = 0, 0, 1
    for first in range(1, n + 1):
        x, steps = first, 0
        while x != 1:
            x = x // 2 if x % 2 == 0 else 3 * x + 1
            steps += 1
        total += steps
        if steps > longest:
            longest, champion = steps, first
    return total + longest + champion


@jit
def thomas(a, b, c, d):
    n = len(d)
    for k in range(1, n):
        m = a[k] / b[k - 1]
        b[k] -= m * c[k - 1]
        d[k] -= m * d[k - 1]
    x = np.zeros(n)
    x[-1] = d[-1] / b[-1]
    for k in range(n - 2, -1, -1):
        x[k] = (d[k] - c[k] * x[k + 1]) / b[k]
    return x


@jit
def crni(n):
    u = 1 + np.sin(np.pi * (np.arange(n) / (n - 1))) + 0.5 * (np.arange(1, n + 1) % 200 < 80)
    r = 1.5
    sub, dia, sup = np.full(n, -r), np.full(n, 2 + 2 * r), np.full(n, -r)
    dia[0] = dia[-1] = 1
    sup[0] = sub[-1] = 0
    rhs = u.copy()
    for _ in range(n):
        for i in range(1, n - 1):
            rhs[i] = r * (u[i - 1] + u[i + 1]) + (2 - 2 * r) * u[i]
        u = thomas(sub, dia.copy(), sup, rhs.copy())
    return weigh(u**2)


@jit
def dich(n):
    u = np.full((n, n), 60.0)
    u[:, 0] = 10
    u[:, -1] = 150
    u[0, :] = 70
    u[-1, :] = 0
    omega = 2 / (1 + math.sin(math.pi / (n - 1)))
    change, sweeps = math.inf, 0
    while change > 1e-8 and sweeps < 20 * n:
        change = 0.0
        for j in range(1, n - 1):
            for i in range(1, n - 1):
                around = u[j + 1, i] + u[j - 1, i] + u[j, i + 1] + u[j, i - 1]
                delta = omega * (around - 4 * u[j, i]) / 4
                u[j, i] += delta
                if abs(delta) > change:
                    change = abs(delta)
        sweeps += 1
    return weigh(u.ravel())


@jit
def escape_time(c, limit):
    z, k = 0j, 0
    while k < limit and abs(z) <= 2:
        z = z**2 + c
        k += 1
    return k


@jit
def mbrt(n):
    counts = np.zeros((n, n))
    for column in range(n):
        for row in range(n):
            c = complex(-2.1 + 2.8 * (column + 0.5) / n, -1.2 + 2.5 * (row + 0.5) / n)
            counts[column, row] = escape_time(c, 100)
    return weigh(counts.ravel())


@jit
def primes_sieve(n):
    candidate = np.ones(n + 1, np.bool_)
    candidate[:2] = False
    for p in range(2, int(math.sqrt(n)) + 1):
        if candidate[p]:
            for multiple in range(p * p, n + 1, p):
                candidate[multiple] = False
    count, total = 0, 0
    for k in range(n + 1):
        if candidate[k]:
            count += 1
            total += k
    return count + total % 100000007


@jit
def normal_cdf(x):
    """NumPy has no erf, so this one step is a loop."""
    p = np.empty_like(x)
    for k in range(len(x)):
        p[k] = 0.5 * (1 + math.erf(x[k] / math.sqrt(2)))
    return p


@jit
def price(spot, strike, expiry, rate, vol):
    spread = vol * np.sqrt(expiry)
    d1 = (np.log(spot / strike) + (rate + vol**2 / 2) * expiry) / spread
    d2 = d1 - spread
    discounted = strike * np.exp(-rate * expiry)
    call = spot * normal_cdf(d1) - discounted * normal_cdf(d2)
    return call, call - spot + discounted


@jit
def blackscholes(n):
    k = np.arange(1, 50001)
    spot = 80 + 40 * (37 * k % 1009) / 1009
    strike = 70 + 60 * (53 * k % 997) / 997
    expiry = 0.25 + 2 * (71 * k % 991) / 991
    vol = 0.15 + 0.3 * (89 * k % 983) / 983
    book = np.zeros(len(k))
    for scenario in range(1, n + 1):
        shock = scenario / n
        moved, later = spot * (0.9 + 0.2 * shock), expiry + 0.1 * shock
        call, put = price(moved, strike, later, 0.01 + 0.04 * shock, vol)
        book = book + call + 2 * put
    return weigh(book)


@jit
def apply_operator(v, n):
    u = np.zeros((n + 2, n + 2))
    u[1:-1, 1:-1] = v.reshape(n, n)
    y = 4.001 * u[1:-1, 1:-1] - u[1:-1, :-2] - u[1:-1, 2:] - u[:-2, 1:-1] - u[2:, 1:-1]
    return y.ravel()


@jit
def cg_solve(n):
    b = 1 + np.arange(1, n * n + 1) ** 2 % 13 / 13
    x, r, p = np.zeros(n * n), b, b
    rho = r @ r
    target = 1e-22 * rho
    for _ in range(10 * n):
        q = apply_operator(p, n)
        alpha = rho / (p @ q)
        x = x + alpha * p
        r = r - alpha * q
        rho_new = r @ r
        if rho_new < target:
            break
        p = r + (rho_new / rho) * p
        rho = rho_new
    return weigh(x)


@jit
def heat2d(n):
    t = np.full((n, n), 20.0)
    t[0, :] = 100
    t[n // 3 - 1 : n // 2, n // 4 - 1 : n // 2] = 300
    for _ in range(1000):
        t[1:-1, 1:-1] = t[1:-1, 1:-1] + 0.2 * (
            t[1:-1, :-2] + t[1:-1, 2:] + t[:-2, 1:-1] + t[2:, 1:-1] - 4 * t[1:-1, 1:-1]
        )
    return weigh(t.ravel() ** 2)


@jit
def kmeans_lloyd(n):
    dims, clusters, seed = 4, 10, 99
    x = np.zeros((n, dims))
    for d in range(dims):
        for i in range(n):
            seed = 16807 * seed % 2147483647
            x[i, d] = 3 * seed / 2147483647 + (i + 1) % 6 * (d + 1) % 5
    centres, distances = x[:clusters].copy(), np.zeros((n, clusters))
    label = np.zeros(n, np.int64)
    for _ in range(40):
        for c in range(clusters):
            distances[:, c] = ((x - centres[c]) ** 2).sum(axis=1)
        label = distances.argmin(axis=1)
        for c in range(clusters):
            members = x[label == c]
            if len(members):
                centres[c] = members.sum(axis=0) / len(members)
    closest = distances.ravel()[np.arange(n) * clusters + label]
    return weigh(closest + label + 1) / n + weigh(centres.T.flatten())


@jit
def life(n):
    m, seed = 256, 5
    # A border that repeats the far side stands in for roll(), to which Numba gives no axis.
    board = np.zeros((m + 2, m + 2), np.uint8)
    alive = board[1:-1, 1:-1]
    for k in range(m * m):
        seed = 16807 * seed % 2147483647
        alive[k // m, k % m] = seed % 100 < 35
    population = 0
    for _ in range(n):
        board[0], board[-1] = board[-2], board[1]
        board[:, 0], board[:, -1] = board[:, -2], board[:, 1]
        strip = board[:-2] + board[1:-1] + board[2:]
        neighbours = strip[:, :-2] + strip[:, 1:-1] + strip[:, 2:] - alive
        alive[:] = (neighbours == 3) | ((alive == 1) & (neighbours == 2))
        population += np.count_nonzero(alive)
    return population + weigh(alive.flatten())


@jit
def trivial(x, y):
    return x + y


@jit
def first_element(a):
    return a[0]
