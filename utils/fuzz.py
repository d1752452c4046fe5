#!/usr/bin/env python3
"""Runs generated programs in the evaluator and in other ways, and compares them.

A difference in what they print, a crash or a leak is shrunk to a few lines,
which are printed, and makes the exit status 1.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import argparse
import itertools
import math
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from fuzz_programs import (
    Generator,
    Node,
    is_portable,
    shrink,
    write_portable_program,
    write_program,
)
from project import BUILD, find_octave

CASES_IN_A_PROGRAM = 8
SECONDS_ALLOWED = 300
# Another target has other mathematical functions, whose errors a case may compound.
TOLERANCE = {"double": 1e-9, "single": 1e-4}

# `--stats` shows leaks, but keeps the program on one thread. `-O1` saves LLVM's time.
WAYS = {
    "O0": ["-O0", "--stats"],
    "O1": ["-O1", "--verify-each", "--threads", "2"],
    "O2": ["--compile", "all", "--threads", "2"],
    "one-version": ["-O1", "--version-limit", "1", "--stats"],
    "five-versions": ["-O1", "--version-limit", "5", "--threads", "3"],
    "tiers": ["-O1", "--compile", "repeated"],
    "facts": ["--assert", "facts", "--stats"],
    "checks": ["-O1", "--assert", "checks", "--stats"],
    "wasm": ["--target", "wasm"],
    "fortran": ["--target", "fortran"],
    "octave": ["--evaluate"],
}
NATIVE = [way for way in WAYS if way not in ("wasm", "fortran", "octave")]


@dataclass(frozen=True)
class Fault:
    description: str
    # The case that printed the first difference.
    case: int | None = None


def is_close(expected: str, actual: str) -> bool:
    """Whether two lines differ only by the rounding of their numbers."""
    wanted, words = expected.split(), actual.split()
    if len(wanted) != len(words) or not words or words[0] not in TOLERANCE:
        return False
    try:
        pairs = [
            (float(a.rstrip("i")), float(b.rstrip("i")))
            for a, b in zip(wanted, words, strict=True)
            if a != b
        ]
    except ValueError:
        return False
    within = TOLERANCE[words[0]]
    return all(math.isclose(a, b, rel_tol=within, abs_tol=within) for a, b in pairs)


def compare(expected: list[str], actual: list[str], is_exact: bool) -> Fault | None:
    case = 0
    for wanted, line in itertools.zip_longest(expected, actual, fillvalue="(nothing)"):
        if wanted != line and (is_exact or not is_close(wanted, line)):
            return Fault(f"expected {wanted[:200]}\nbut got  {line[:200]}", case)
        if line.startswith("case "):
            case = int(line.split()[1])
    return None


def blur(text: str) -> str:
    """Octave keeps other signs of zero, and gives other shapes to some empty arrays."""
    return re.sub(r"\[[\d ]*\b0\b[\d ]*]", "[]", re.sub(r"-0\b(?!\.)", "0", text))


def compare_with_octave(ours: list[str], theirs: list[str]) -> Fault | None:
    """Skips a run that fails or turns complex in either, since their rules then differ."""
    runs = (re.split(r"^run$", "\n".join(lines), flags=re.MULTILINE) for lines in (ours, theirs))
    for mine, other in zip(*runs, strict=False):
        if not re.search(r"failed|[\dfN]i ", mine + other):
            texts = [blur(text).splitlines() for text in (other, mine)]
            if fault := compare(texts[0], texts[1], is_exact=False):
                return Fault(fault.description)
    return None


@dataclass(frozen=True)
class Fuzzer:
    matc: Path
    attempts: int

    def run(self, options: list[str], files: dict[str, str]) -> list[str] | Fault:
        return self.launch([str(self.matc), "run", "--no-cache"], options, files, "generated.m")

    def launch(
        self, tool: list[str], options: list[str], files: dict[str, str], main: str
    ) -> list[str] | Fault:
        with tempfile.TemporaryDirectory() as folder:
            for name, text in files.items():
                Path(folder, name).write_text(text)
            try:
                done = subprocess.run(
                    [*tool, *options, f"{folder}/{main}"],
                    capture_output=True,
                    text=True,
                    errors="replace",
                    timeout=SECONDS_ALLOWED,
                    check=False,
                )
            except subprocess.TimeoutExpired:
                return Fault(f"{options[0]} still runs after {SECONDS_ALLOWED} s")
        leaks = "--stats" in options and "live-at-exit 0" not in done.stderr.splitlines()
        if done.returncode == 0 and not leaks:
            return done.stdout.splitlines()
        lines = [line[:300] for line in done.stderr.splitlines() if re.search("rror|^live", line)]
        return Fault("\n".join([f"{options[0]} exits with {done.returncode}", *lines[:3]]))

    def ask_octave(self, cases: list[Node]) -> Fault | None:
        files = write_portable_program(cases)
        ours = self.run(WAYS["octave"], files)
        theirs = self.launch(find_octave() or ["octave-cli"], ["--quiet"], files, "for_octave.m")
        if isinstance(ours, Fault):
            return ours
        # A crash of Octave's says nothing about ours.
        if isinstance(theirs, Fault):
            return None if "exits with -" in theirs.description else theirs
        return compare_with_octave(ours, theirs)

    def find_fault(self, ways: list[str], cases: list[Node]) -> tuple[str, Fault] | None:
        files = write_program(cases)
        expected = self.run(["--evaluate", "--stats"], files)
        if isinstance(expected, Fault):
            return ways[0], expected
        for way in ways:
            if way == "octave":
                fault = self.ask_octave(cases)
            elif isinstance(actual := self.run(WAYS[way], files), Fault):
                fault = actual
            else:
                fault = compare(expected, actual, way in NATIVE)
            if fault:
                return way, fault
        return None

    def check(self, seed: int, ways: list[str]) -> bool:
        generator = Generator(seed)
        drawn = iter(generator.case, None)
        suitable = filter(is_portable, drawn) if "octave" in ways else drawn
        cases = list(itertools.islice(suitable, CASES_IN_A_PROGRAM))
        found = self.find_fault(ways, cases)
        if not found:
            return True
        way, fault = found

        def fails(case: Node) -> bool:
            return self.find_fault([way], [case]) is not None

        suspects = cases if fault.case is None else [cases[fault.case]]
        if culprit := next(filter(fails, suspects), None):
            cases = [shrink(culprit, fails, self.attempts)]
            way, fault = self.find_fault([way], cases) or found
        print(f"% Seed {seed}, with {' '.join(WAYS[way])}:")
        print(*(f"% {line}" for line in fault.description.splitlines()), sep="\n")
        print(*write_program(cases).values(), sep="\n", flush=True)
        return False


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many programs")
    parser.add_argument("--minutes", type=float, help="go on for this long instead")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=NATIVE, help="taken in turn")
    parser.add_argument("--every-way", action="store_true", help="run each program in all of them")
    parser.add_argument("--shrink", type=int, default=200, help="attempts for each fault")
    parser.add_argument("--matc", type=Path, default=BUILD / "bin" / "matc")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    fuzzer = Fuzzer(options.matc, options.shrink)
    start, runs, programs, failed = time.monotonic(), Counter[str](), 0, 0
    while (
        time.monotonic() - start < 60 * options.minutes
        if options.minutes
        else programs < options.count
    ):
        seed = options.seed + programs
        ways = options.ways if options.every_way else [options.ways[seed % len(options.ways)]]
        failed += not fuzzer.check(seed, ways)
        programs += 1
        runs.update(ways)
    print(", ".join(f"{count} {way}" for way, count in runs.items()))
    print(f"{programs} programs of {CASES_IN_A_PROGRAM} cases, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
