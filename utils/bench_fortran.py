"""./dev bench fortran: times the Fortran of each benchmark beside its C twin.

Both run on one thread. A program is built with --standalone if it can be, and with the
runtime otherwise. A ratio above one means that the Fortran is the faster.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from bench import Benchmark, BenchmarkError, read_benchmarks
from project import BUILD
from tables import Table

STRICT_FLAGS = "-std=f2018 -Wall -Werror -fcheck=all"
MAX_GROWTH = 3


def build(benchmark: Benchmark, matc: str, folder: Path, options: list[str]) -> bool:
    command = [matc, "build", "--target", "fortran", *options, "--emit-source", str(folder)]
    command += [str(benchmark.source), "-o", str(folder / "program")]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def measure_growth(benchmark: Benchmark, folder: Path) -> float:
    """The lines of Fortran for each line of MATLAB. The support module does not count."""
    files = [path for path in folder.glob("*.f90") if not path.stem.endswith("_support")]
    lines = sum(len(path.read_text().splitlines()) for path in files)
    return lines / len(benchmark.source.read_text().splitlines())


def check(benchmark: Benchmark, matc: str, folder: Path, options: list[str]) -> None:
    """Compiles and runs under every check of gfortran's."""
    os.environ["FFLAGS"] = STRICT_FLAGS if options else "-O0"
    if not build(benchmark, matc, folder, options):
        raise BenchmarkError(f"it does not build with {os.environ['FFLAGS']}")
    benchmark.time("Fortran", [str(folder / "program"), benchmark.size])
    if options and measure_growth(benchmark, folder) > MAX_GROWTH:
        raise BenchmarkError(f"its Fortran has over {MAX_GROWTH} times its lines")


def run_suite(benchmarks: list[Benchmark], matc: str, options: list[str], repeat: int) -> None:
    table = Table([f"`{benchmarks[0].suite}`", "Fortran (s)", "C (s)", "Speed", "Lines"])
    ratios = []
    for benchmark in benchmarks:
        folder = BUILD / "benchmarks" / "fortran" / benchmark.name
        is_standalone = bool(options) and build(benchmark, matc, folder, options)
        if not is_standalone and not build(benchmark, matc, folder, []):
            raise BenchmarkError(f"{benchmark.name} does not build")
        ways = {"Fortran": [str(folder / "program"), benchmark.size]}
        for way in benchmark.get_commands("C"):
            ways["C"] = way
        rounds = [
            {label: benchmark.time(label, ways[label]) for label in ways} for _ in range(repeat)
        ]
        times = [min(times[label] for times in rounds) for label in ways]
        cells = [f"{time:.3f}" for time in times]
        if "C" in ways:
            ratios.append(times[1] / times[0])
            cells.append(f"{ratios[-1]:.2f}x")
        if "C" in ways and is_standalone:
            cells.append(f"{measure_growth(benchmark, folder):.1f}x")
        table.add([benchmark.name + ("" if is_standalone else " (runtime)"), *cells])
    if ratios:
        table.add(["**geometric mean**", "", "", f"{statistics.geometric_mean(ratios):.2f}x"])
    print()


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench fortran", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="suite|name", help="default: loops arrays")
    parser.add_argument("--size", choices=["small", "large"], default="large")
    parser.add_argument("--repeat", type=int, default=3, metavar="N", help="default: 3")
    parser.add_argument("--runtime", action="store_true", help="never use --standalone")
    parser.add_argument("--check", metavar="MATC", help="only check checksums, warnings and lines")
    options = parser.parse_args()
    names = set(options.names or ["loops", "arrays"])
    suites: dict[str, list[Benchmark]] = {}
    for benchmark in read_benchmarks(options.size):
        if {benchmark.name, benchmark.suite} & names:
            suites.setdefault(benchmark.suite, []).append(benchmark)
    if not suites or options.repeat < 1:
        parser.error("there is nothing to run")
    flags = [] if options.runtime else ["--standalone"]
    for suite in suites.values():
        if not options.check:
            run_suite(suite, f"{BUILD}/bin/matc", flags, options.repeat)
            continue
        for benchmark in suite:
            with tempfile.TemporaryDirectory() as folder:
                try:
                    check(benchmark, options.check, Path(folder), flags)
                except BenchmarkError as error:
                    print(f"{benchmark.name}: {error}", file=sys.stderr)
                    return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
