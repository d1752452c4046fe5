"""./dev bench: times each benchmark on one and two threads, beside its rivals.

The rivals run on one thread. They are the C twin, Octave at the small sizes, and numbl
if NUMBL_HOME names its package. A time is the best `seconds` that the program printed.
A ratio above one means that matc is the faster.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import argparse
import csv
import itertools
import json
import math
import os
import re
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import chart
from project import BUILD, ROOT, find_octave
from tables import Table

BENCHMARKS = ROOT / "benchmarks"
TOLERANCE = 1e-9
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
THREADS = {"1 thread": 1, "2 threads": 2}
RIVALS = ["C", "Octave", "numbl"]
SECONDS_ALLOWED = 120


class BenchmarkError(Exception):
    pass


@dataclass
class Benchmark:
    name: str
    suite: str
    size: str
    checksum: float

    @property
    def source(self) -> Path:
        return BENCHMARKS / self.suite / f"{self.name}.m"

    def compile_twin(self) -> Path | None:
        twin = self.source.with_suffix(".c")
        if not twin.exists():
            return None
        program = BUILD / "benchmarks" / self.name
        program.parent.mkdir(exist_ok=True)
        libraries = ["-lm", *(["-lopenblas"] if "cblas.h" in twin.read_text() else [])]
        subprocess.check_call(["clang-22", "-O3", "-march=native", twin, "-o", program, *libraries])
        return program

    def get_matc_command(self, matc: str = f"{BUILD}/bin/matc", threads: int = 1) -> list[str]:
        return [matc, "run", "--threads", str(threads), str(self.source), self.size]

    def get_commands(self, label: str) -> list[list[str]]:
        """The ways to run one implementation, of which the fastest counts."""
        folder, call = str(self.source.parent), f"{self.name}({self.size})"
        if label in THREADS:
            return [self.get_matc_command(threads=THREADS[label])]
        if label == "C":
            return [[str(twin), self.size]] if (twin := self.compile_twin()) else []
        if label == "Octave":
            return [[*(find_octave() or []), "--path", folder, "--eval", call]]
        numbl = ["node", f"{ROOT}/utils/run_numbl.mjs", os.environ["NUMBL_HOME"]]
        return [[*numbl, level, folder, call] for level in "12"]

    def time(self, label: str, command: list[str]) -> float:
        environment = os.environ | dict.fromkeys(ONE_THREAD, str(THREADS.get(label, 1)))
        try:
            run = subprocess.run(
                command, env=environment, capture_output=True, text=True, timeout=SECONDS_ALLOWED
            )
        except subprocess.TimeoutExpired:
            raise BenchmarkError(f"{label} took over {SECONDS_ALLOWED} s") from None
        printed = dict(re.findall(r"^(checksum|seconds) (\S+)$", run.stdout, re.MULTILINE))
        if run.returncode or len(printed) < 2:
            raise BenchmarkError(f"{label} exited with {run.returncode}: {run.stderr.strip()}")
        if not math.isclose(float(printed["checksum"]), self.checksum, rel_tol=TOLERANCE):
            raise BenchmarkError(f"{label} gave {printed['checksum']}, not {self.checksum:.12g}")
        # The programs print whole microseconds.
        return max(float(printed["seconds"]), 1e-6)

    def measure(self, rivals: list[str], repeat: int) -> dict[str, float]:
        """The implementations take turns, so that a busy spell slows them alike."""
        ways = [(label, way) for label in [*THREADS, *rivals] for way in self.get_commands(label)]
        times: dict[str, float] = {}
        for _ in range(repeat):
            for label, command in list(ways):
                try:
                    times[label] = min(self.time(label, command), times.get(label, math.inf))
                except BenchmarkError as error:
                    if label in [*THREADS, "C"]:
                        raise
                    # Another MATLAB that cannot run the program is left out.
                    print(f"{self.name}: {error}", file=sys.stderr)
                    ways.remove((label, command))
        return times


def read_benchmarks(size: str) -> list[Benchmark]:
    tables = [BENCHMARKS / "sizes.tsv", *sorted(BENCHMARKS.glob("*/sizes.tsv"))]
    return [
        Benchmark(row["name"], row["group"], row[f"{size}_n"], float(row[f"{size}_checksum"]))
        for table in tables
        for row in csv.DictReader(table.read_text().splitlines(), delimiter="\t")
    ]


def find_rivals(size: str) -> list[str]:
    has_octave = size == "small" and find_octave()
    return ["C", *["Octave"] * bool(has_octave), *["numbl"] * ("NUMBL_HOME" in os.environ)]


def run_suite(
    benchmarks: list[Benchmark], rivals: list[str], repeat: int
) -> dict[str, dict[str, float]]:
    """Gives the times of each program that has run."""
    if not any(benchmark.source.with_suffix(".c").exists() for benchmark in benchmarks):
        rivals = [rival for rival in rivals if rival != "C"]
    labels = [*THREADS, *rivals]
    pairs = list(itertools.product(rivals, THREADS))
    headings = [f"vs {rival}, {THREADS[own]}" for rival, own in pairs]
    table = Table([f"`{benchmarks[0].suite}`", *(f"{label} (s)" for label in labels), *headings])
    results: dict[str, dict[str, float]] = {}

    def compare(rows: list[dict[str, float]]) -> list[str]:
        ratios = [[row[rival] / row[own] for row in rows if rival in row] for rival, own in pairs]
        return [f"{statistics.geometric_mean(some):.2f}x" if some else "" for some in ratios]

    for benchmark in benchmarks:
        try:
            times = results[benchmark.name] = benchmark.measure(rivals, repeat)
        except BenchmarkError as error:
            print(f"{benchmark.name} FAILED: {error}", flush=True)
            continue
        seconds = [f"{times[label]:.4f}" if label in times else "" for label in labels]
        table.add([benchmark.name, *seconds, *compare([times])])
    if len(results) == len(benchmarks):
        table.add(["**geometric mean**", *[""] * len(labels), *compare(list(results.values()))])
    print()
    return results


def draw_chart(size: str, suites: chart.Speeds, path: Path) -> None:
    """Takes times. Programs that were not run now keep their latest figures."""
    record = BUILD / "benchmarks" / f"{size}.json"
    speeds: chart.Speeds = json.loads(record.read_text()) if record.exists() else {}
    for suite, programs in suites.items():
        for name, times in programs.items():
            if "C" in times:
                row = {label: times["C"] / time for label, time in times.items() if label != "C"}
                speeds.setdefault(suite, {})[name] = row
    if speeds:
        record.write_text(json.dumps(speeds))
        path.write_text(chart.draw(speeds))


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="suite|name", help="default: all")
    parser.add_argument(
        "--size", choices=["small", "large"], default="large", help="Octave runs only the small"
    )
    parser.add_argument("--repeat", type=int, default=5, metavar="N", help="default: 5")
    parser.add_argument("--rivals", nargs="*", choices=RIVALS, help="default: those installed")
    parser.add_argument(
        "--chart",
        type=Path,
        default=BUILD / "benchmarks" / "chart.svg",
        help="where to draw the speeds beside C; default: build/benchmarks/chart.svg",
    )
    parser.add_argument("--check", metavar="MATC", help="only check that MATC's checksums agree")
    parser.add_argument(
        "--assert", dest="mode", choices=["facts", "checks"], help="with --check, in this mode"
    )
    options = parser.parse_args()
    benchmarks = read_benchmarks(options.size)
    known = {word for benchmark in benchmarks for word in (benchmark.name, benchmark.suite)}
    if unknown := set(options.names) - known:
        parser.error(f"no such suite or benchmark: {', '.join(sorted(unknown))}")
    if options.repeat < 1:
        parser.error("--repeat must be at least 1")
    rivals = find_rivals(options.size) if options.rivals is None else options.rivals
    if missing := set(rivals) - set(find_rivals("small")):
        parser.error(f"not installed: {', '.join(sorted(missing))}")

    suites: dict[str, list[Benchmark]] = {}
    for benchmark in benchmarks:
        if {benchmark.name, benchmark.suite} & set(options.names or known):
            suites.setdefault(benchmark.suite, []).append(benchmark)
    if options.check:
        for benchmark in itertools.chain(*suites.values()):
            command = benchmark.get_matc_command(options.check)
            command[2:2] = ["-O1", "--assert", options.mode] if options.mode else []
            benchmark.time(benchmark.name, command)
        return 0
    results = {name: run_suite(suite, rivals, options.repeat) for name, suite in suites.items()}
    draw_chart(options.size, results, options.chart)
    return 0 if all(len(results[name]) == len(suite) for name, suite in suites.items()) else 1


if __name__ == "__main__":
    sys.exit(main())
