"""./dev bench checks: what versioning removes, and what it costs.

For each limit and heuristic, over the dynamic and polymorphic benchmarks at their
small sizes: the type tests and bounds checks that `matc run --stats` counts, the
instructions in the optimized LLVM IR, and the processor time to compile them.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import argparse
import re
import resource
import statistics
import subprocess
import sys
from dataclasses import dataclass

from bench import Benchmark, read_benchmarks
from project import BUILD

MATC = f"{BUILD}/bin/matc"
SUITES = ["dynamic", "polymorphic"]
HEURISTICS = ["similarity", "arithmetic", "random"]
COLUMNS = "{:<20}{:>12}{:>12}{:>12}{:>14}{:>14}{:>12}"


@dataclass
class Result:
    tests: int
    checks: int
    instructions: int
    seconds: float


def get_processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(benchmark: Benchmark, flags: list[str]) -> Result:
    source = str(benchmark.source)
    command = [MATC, "run", "--stats", *flags, source, benchmark.size]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    counts = dict(line.split() for line in run.stderr.splitlines())
    start = get_processor_time()
    code = subprocess.check_output([MATC, "build", "--emit-llvm", *flags, source, "-o", "-"])
    return Result(
        int(counts["type-tests"]),
        int(counts["bounds-checks"]),
        len(re.findall(rb"^  \S", code, re.MULTILINE)),
        get_processor_time() - start,
    )


def format_saving(results: list[Result], baseline: list[Result]) -> str:
    """Each program counts alike, however many tests it makes."""
    ratios = [ours.tests / theirs.tests for ours, theirs in zip(results, baseline, strict=True)]
    return f"{statistics.geometric_mean(ratios) - 1:+.1%}"


def format_row(label: str, results: list[Result], baselines: list[list[Result]]) -> str:
    return COLUMNS.format(
        label,
        sum(result.tests for result in results),
        *(format_saving(results, baseline) for baseline in baselines),
        sum(result.checks for result in results),
        sum(result.instructions for result in results),
        f"{sum(result.seconds for result in results):.2f}",
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench checks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="suite|name", default=SUITES)
    parser.add_argument("--limits", nargs="+", type=int, default=[2, 4, 10], metavar="N")
    parser.add_argument("--heuristics", nargs="+", choices=HEURISTICS, default=HEURISTICS)
    parser.add_argument("--each", action="store_true", help="add a row for each program")
    options = parser.parse_args()
    benchmarks = [b for b in read_benchmarks("small") if {b.name, b.suite} & set(options.names)]
    if not benchmarks:
        parser.error("no such suite or benchmark")

    settings = {"-O0": ["-O0"], "1": ["--version-limit=1"]}
    for limit in options.limits:
        for heuristic in options.heuristics:
            flags = [f"--version-limit={limit}", f"--merge-heuristic={heuristic}"]
            settings[f"{limit} {heuristic}"] = flags
    titles = ["type tests", "vs -O0", "vs limit 1", "bounds checks", "instructions", "compile (s)"]
    print(COLUMNS.format("limit", *titles))
    baselines = {
        label: [measure(benchmark, settings[label]) for benchmark in benchmarks]
        for label in ("-O0", "1")
    }
    for label, flags in settings.items():
        results = baselines.get(label) or [measure(benchmark, flags) for benchmark in benchmarks]
        print(format_row(label, results, list(baselines.values())), flush=True)
        for index, benchmark in enumerate(benchmarks if options.each else []):
            own = [[baseline[index]] for baseline in baselines.values()]
            print(format_row(f"  {benchmark.name}", [results[index]], own))
    return 0


if __name__ == "__main__":
    sys.exit(main())
