"""./dev bench python: @jit beside Numba, each program in a process of its own."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import argparse
import csv
import importlib
import json
import math
import os
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
import types
from typing import Any

from project import BUILD, ROOT

PROGRAMS = {
    "loops": ["collatz", "crni", "dich", "mbrt", "primes_sieve"],
    "arrays": ["blackscholes", "cg_solve", "heat2d", "kmeans_lloyd", "life"],
}
DECORATORS = {"matdialect": "jit", "numba": "njit"}
CALLS = {"trivial": "f(x, x)", "first_element": "f(a)"}


def measure(package: str, name: str, size: int, repeat: int) -> dict[str, float]:
    """Runs in the child."""
    compiler: Any = types.ModuleType("compiler")
    compiler.jit = getattr(importlib.import_module(package), DECORATORS[package])
    sys.modules["compiler"] = compiler
    programs = runpy.run_path(str(ROOT / "benchmarks/python/programs.py"))
    function = programs[name]
    if name in CALLS:
        scope = {"f": function, "x": 1.5, "a": programs["np"].ones(2)}
        return {"call": min(timeit.repeat(CALLS[name], globals=scope, number=10**5)) / 10**5}
    # Neither compiler's own start-up belongs to a program.
    programs["trivial"](1, 2)
    times = []
    for _ in range(1 + repeat):
        start = time.perf_counter()
        checksum = function(size)
        times.append(time.perf_counter() - start)
    return {"run": min(times[1:]), "compile": times[0] - min(times[1:]), "checksum": checksum}


def spawn(package: str, name: str, size: int, repeat: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as empty_cache:
        environment = {"PYTHONPATH": str(BUILD / "python"), "XDG_CACHE_HOME": empty_cache}
        command = [sys.executable, __file__, "--child", json.dumps([package, name, size, repeat])]
        result: dict[str, float] = json.loads(
            subprocess.check_output(command, env=os.environ | environment)
        )
    return result


def compare(name: str, row: dict[str, str], options: argparse.Namespace) -> tuple[float, float]:
    size, expected = int(row[f"{options.size}_n"]), float(row[f"{options.size}_checksum"])
    ours, theirs = (spawn(package, name, size, options.repeat) for package in DECORATORS)
    for result in ours, theirs:
        if not math.isclose(result["checksum"], expected, rel_tol=1e-8):
            sys.exit(f"{name}: the checksum is {result['checksum']}, not {expected}")
    speedup, share = theirs["run"] / ours["run"], ours["compile"] / theirs["compile"]
    print(
        f"{name:14}{ours['run']:9.4f}{theirs['run']:9.4f}{speedup:9.2f}"
        f"{ours['compile']:11.2f}{theirs['compile']:9.2f}{share:9.2f}",
        flush=True,
    )
    return speedup, share


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench python")
    parser.add_argument("names", nargs="*", help="programs, or loops, arrays or calls")
    parser.add_argument("--size", choices=["small", "large"], default="large")
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument("--child", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        return print(json.dumps(measure(*json.loads(options.child)), default=float))
    with (ROOT / "benchmarks/sizes.tsv").open() as table:
        rows = {row["name"]: row for row in csv.DictReader(table, delimiter="\t")}
    print(f"{'seconds':14}{'@jit':>9}{'Numba':>9}{'speed-up':>9}", end="")
    print(f"{'compiling':>11}{'Numba':>9}{'share':>9}")
    for group, names in PROGRAMS.items():
        chosen = [name for name in names if not options.names or {name, group} & {*options.names}]
        if ratios := [compare(name, rows[name], options) for name in chosen]:
            speedup, share = map(statistics.geometric_mean, zip(*ratios, strict=True))
            print(f"{group + ', mean':32}{speedup:9.2f}{share:29.2f}")
    for name in CALLS if not options.names or "calls" in options.names else ():
        ours, theirs = (spawn(package, name, 0, 0)["call"] * 1e9 for package in DECORATORS)
        print(f"a call of {name}: {ours:.0f} ns, and {theirs:.0f} ns in Numba")


if __name__ == "__main__":
    main()
