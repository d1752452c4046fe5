"""A lit format that runs a program and compares what it prints."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import difflib
import random
import subprocess
import tempfile
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test

from project import ROOT, find_octave

EXPECTED_FAILURES = ROOT / "test/conformance/expected-failures.tsv"
SECONDS_ALLOWED = 120
# Beside the folder that a case runs in, which it may list.
PROFILE = "../profile"
# The share of a profile's rows that each mode changes.
PROFILE_MODES = {"profile": 0.0, "other-profile": 0.25}


def get_command(mode: str, tools: Path, case: Path) -> list[str]:
    if mode == "octave":
        octave = find_octave() or ["octave-cli"]
        return [*octave, "--path", str(case.parent), "--eval", case.stem]
    matc = [f"{tools}/matc", "run", "--no-cache"]
    # These modes test the passes of the dialect, and -O1 saves LLVM's time.
    verified = [*matc, "-O1", "--verify-each"]
    runners = {
        "evaluate": [*matc, "--evaluate"],
        "repeated": [*matc, "--compile", "repeated"],
        "O0": [*matc, "-O0"],
        "O2": [*matc, "-O2"],
        "fortran": [*matc, "--target", "fortran"],
        "assert-facts": [*matc, "--assert", "facts"],
        "assert-checks": [*matc, "-O1", "--assert", "checks"],
        **{f"limit{n}": [*verified, f"--version-limit={n}"] for n in (1, 2, 4, 10)},
        **{name: [*verified, "--profile-use", PROFILE] for name in PROFILE_MODES},
        "wasm": [*matc, "--target", "wasm"],
        "wasm-O0": [*matc, "--target", "wasm", "-O0"],
        # This one needs no MLIR.
        "mat-eval": [f"{tools}/mat-eval"],
    }
    return [*runners[mode], "--stats", str(case)]


def is_expected_to_fail(mode: str, case: Path) -> bool:
    name = f"{case.parent.name}/{case.stem}"
    rows = [line.split("\t") for line in EXPECTED_FAILURES.read_text().splitlines()]
    return any(fnmatch(mode, row[0]) and fnmatch(name, row[1]) for row in rows)


def record_profile(mode: str, tools: Path, case: Path, scratch: Path) -> None:
    """A case takes no input, so a run on other inputs is imitated by changing what it met."""
    folder = scratch / "recording"
    folder.mkdir()
    command = [*get_command("O0", tools, case)[:-1], "--profile-generate", PROFILE, str(case)]
    subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    first, *rows, last = (folder / PROFILE).read_text().splitlines()
    fields = [row.split("\t", 2) for row in rows]
    kinds = sorted({kind for _, _, kind in fields})
    generator = random.Random(case.name)
    for row in generator.sample(fields, round(PROFILE_MODES[mode] * len(fields))):
        row[2] = generator.choice(kinds)
    (folder / PROFILE).write_text("\n".join([first, *map("\t".join, fields), last]))


def find_fault(mode: str, tools: Path, case: Path) -> str | None:
    """Runs a case in an empty folder. Says what is wrong, if anything is."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "run"
        folder.mkdir()
        if mode in PROFILE_MODES:
            record_profile(mode, tools, case, Path(scratch))
        try:
            run = subprocess.run(
                get_command(mode, tools, case),
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=SECONDS_ALLOWED,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return f"still running after {SECONDS_ALLOWED} s"
    errors = run.stderr.decode(errors="replace")
    expected = case.with_suffix(".out").read_bytes()
    if run.returncode != 0:
        return f"exit status {run.returncode}\n{errors}"
    if run.stdout != expected:
        texts = [text.decode(errors="replace") for text in (expected, run.stdout)]
        before, after = (text.splitlines(keepends=True) for text in texts)
        return "".join(difflib.unified_diff(before, after, "expected", "actual", n=1))
    if mode != "octave" and "live-at-exit 0" not in errors.splitlines():
        return f"values were left alive\n{errors}"
    return None


class ConformanceFormat(lit.formats.TestFormat):
    """Names a test `AREA/NAME.m:MODE`."""

    def __init__(self, tools: Path, modes: list[str]) -> None:
        self.tools = tools
        self.modes = modes

    def getTestsForPath(
        self, suite: Any, path: tuple[str, ...], _: Any, config: Any
    ) -> Iterator[lit.Test.Test]:
        for mode in self.modes:
            yield lit.Test.Test(suite, (*path[:-1], f"{path[-1]}:{mode}"), config)

    def getTestsInDirectory(
        self, suite: Any, path: tuple[str, ...], lit_config: Any, config: Any
    ) -> Iterator[lit.Test.Test]:
        for output in sorted(Path(suite.getSourcePath(path)).glob("*.out")):
            source = (*path, f"{output.stem}.m")
            yield from self.getTestsForPath(suite, source, lit_config, config)

    def execute(self, test: lit.Test.Test, _: Any) -> lit.Test.Result:
        source, mode = test.getSourcePath().rsplit(":", 1)
        fault = find_fault(mode, self.tools, Path(source))
        if is_expected_to_fail(mode, Path(source)):
            code = lit.Test.XFAIL if fault else lit.Test.XPASS
        else:
            code = lit.Test.FAIL if fault else lit.Test.PASS
        return lit.Test.Result(code, fault or "")
