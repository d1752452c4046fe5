"""./dev test: builds each configuration, runs lit on it, and adds up the results."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import argparse
import json
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass

from project import BUILD, ROOT, find_octave

# What the quick run checks on the other targets.
SAMPLE = ["syntax", "complex", "containers_text"]
WASM_SAMPLE = ["complex", "fusion"]
# With O2, which has a limit of two, these are the settings of versioning.
OTHER_OPTIONS = "limit1,limit4,limit10,other-profile"
# The areas that keep to what Octave and MATLAB agree on.
ALSO_OCTAVE = [
    *SAMPLE,
    "aliasing",
    "bounds",
    "classes",
    "control",
    "fusion",
    "integers_in_doubles",
    "polymorphism",
    "programs",
    "vectorized",
    "versioning",
]


@dataclass
class Run:
    preset: str
    modes: str
    paths: list[str]
    full: bool = False

    def execute(self) -> Counter[str]:
        """Counts the tests by lit's result code."""
        print(f"== {self.preset}: {self.modes}", flush=True)
        # The default build takes the runtime of --target wasm from the other.
        presets = [self.preset, *(["wasm32"] if self.preset == "default" else [])]
        if any(subprocess.call([ROOT / "dev", "build", preset]) for preset in presets):
            return Counter(FAIL=1)
        build = "build" if self.preset == "default" else f"build-{self.preset}"
        report = ROOT / build / "lit-results.json"
        report.unlink(missing_ok=True)
        options = [f"-Dbuild={build}", f"-Dmodes={self.modes}", f"--output={report}"]
        options += ["-Dfull"] * self.full
        subprocess.call(["lit-22", "-sv", "--no-progress-bar", *options, *self.paths])
        if not report.exists():
            return Counter(FAIL=1)
        return Counter(test["code"] for test in json.loads(report.read_text())["tests"])


def plan(options: argparse.Namespace) -> list[Run]:
    everything, cases = f"{ROOT}/test", f"{ROOT}/test/conformance"
    runs = [Run("default", "evaluate,O0,O2", options.paths or [everything], options.full)]
    if options.full:
        runs.append(Run("default", "assert-facts,assert-checks,repeated", [cases]))
        runs.append(Run("default", "wasm,fortran", [cases]))
        runs.append(Run("sanitize", "mat-eval", [cases, f"{everything}/unit"]))
    elif not options.paths:
        runs.append(Run("default", "wasm", [f"{cases}/{area}" for area in WASM_SAMPLE]))
        runs.append(Run("default", "fortran", [f"{cases}/complex"]))
    if options.full:
        runs.append(Run("default", OTHER_OPTIONS, [cases]))
    elif not options.paths:
        runs.append(Run("default", OTHER_OPTIONS, [f"{cases}/versioning"]))
    if options.oracle:
        portable = [f"{cases}/{area}" for area in ALSO_OCTAVE]
        runs.append(Run("default", "octave", options.paths or portable))
    return runs


def compare_builtins_with_octave() -> Counter[str]:
    octave = (find_octave() or ["octave-cli"])[0]
    script = [sys.executable, f"{ROOT}/utils/oracle.py"]
    failed = subprocess.call([*script, f"{BUILD}/bin/mat-eval", "--octave", octave])
    return Counter(["FAIL" if failed else "PASS"])


def check_wasm_deliverables() -> Counter[str]:
    commands = [["js", "test"], ["bench", "wasm", "--check", "--size", "small"]]
    return Counter(
        "FAIL" if subprocess.call([ROOT / "dev", *words]) else "PASS" for words in commands
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev test")
    parser.add_argument("paths", nargs="*", help="run only these files and folders")
    parser.add_argument("--full", action="store_true", help="add sanitizers, and all of wasm32")
    parser.add_argument("--oracle", action="store_true", help="compare with Octave")
    options = parser.parse_args()
    codes = sum((run.execute() for run in plan(options)), Counter[str]())
    if options.full:
        codes += check_wasm_deliverables()
    if options.oracle and not options.paths:
        codes += compare_builtins_with_octave()
    passed = codes["PASS"]
    skipped = codes["XFAIL"] + codes["UNSUPPORTED"]
    failed = codes.total() - passed - skipped
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
