"""./dev fuzz parsers: runs libFuzzer on each parser, under ASan and UBSan.

What it has learnt, and any input that fails, is kept in build-sanitize/fuzz/NAME.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

from project import ROOT

BUILD = ROOT / "build-sanitize"
TARGETS = ROOT / "test/fuzz/Inputs"
IN_MATLAB = [path.stem.removeprefix("fuzz_") for path in sorted(TARGETS.glob("fuzz_*.m"))]
NAMES = ["matlab", "profile", *IN_MATLAB]


def get_seeds(name: str) -> list[bytes]:
    """A target lists its own in numbered comments, with tabs for line ends."""
    if name == "matlab":
        return [path.read_bytes() for path in sorted((ROOT / "test/conformance").rglob("*.m"))]
    if name == "profile":
        return [b"matdialect profile 1\nf.m:2:5 index 1\t7\tdouble scalar\nend 1\n"]
    seeds = re.findall(rb"^% \d+: (.*)$", (TARGETS / f"fuzz_{name}.m").read_bytes(), re.MULTILINE)
    return [seed.replace(b"\t", b"\n") for seed in seeds]


def fuzz(name: str, seconds: int) -> bool:
    folder: Path = BUILD / "fuzz" / name
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(get_seeds(name)):
        (corpus / f"seed-{number}").write_bytes(seed)
    limits = [f"-max_total_time={seconds}", f"-max_len={1024 if name == 'matlab' else 160}"]
    run = subprocess.run(
        [BUILD / "bin/mat-fuzz", *limits, "-timeout=60", "-print_funcs=0", corpus],
        cwd=folder,
        env=os.environ | {"MAT_FUZZ": name, "OPENBLAS_NUM_THREADS": "1"},
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
        check=False,
    )
    report = [line for line in run.stderr.splitlines() if not line.startswith(("#", "INFO"))]
    print(f"{name}:", "\n".join(report if run.returncode else report[-1:]), flush=True)
    return run.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev fuzz parsers", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help=f"default: {' '.join(NAMES)}")
    parser.add_argument("--seconds", type=int, default=60, help="for each; default: 60")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no such parser: {', '.join(sorted(unknown))}")
    results = [fuzz(name, options.seconds) for name in options.names or NAMES]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
