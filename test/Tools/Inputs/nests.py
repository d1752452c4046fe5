"""Prints a program of perfect loop nests with random dependences: nests.py SEED COUNT"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import random
import sys

generator = random.Random(int(sys.argv[1]))
count = int(sys.argv[2])


def subscript(counter):
    near = [f"{counter}-1", counter, counter, f"{counter}+1"]
    return generator.choice([*near * 3, "2", "i", "j"])


def element(arrays):
    return f"{generator.choice(arrays)}({subscript('i')}, {subscript('j')})"


def nest():
    spans = ["2:n-1", "2:n-1", "2:n-1", "n-1:-1:2", "2:2:n-1"]
    loops = [f"for {counter} = {generator.choice(spans)}" for counter in "ij"]
    if generator.random() < 0.25:
        loops.reverse()
    if generator.random() < 0.25:
        loops.insert(generator.randrange(3), "for t = 1:n")
    steps = [
        f"{element('aab')} = 0.5 * {element('a')} + 0.25 * {element('ab')} + i - j / 3;"
        for _ in range(generator.choice([1, 1, 1, 2]))
    ]
    return [*loops, *steps, *["end"] * len(loops)]


print("function nests(n)\na = reshape(sin(1:n*n), n, n);\nb = cos(a);")
for number in range(count):
    print(f"[x, y] = nest{number}(a, b, n);\nfprintf('{number} %.17g\\n', x, y);")
print("end")
for number in range(count):
    print(f"function [a, b] = nest{number}(a, b, n)", *nest(), "end", sep="\n")
