"""./dev bench startup|compile|memory: the time and memory of whole processes."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench import BENCHMARKS
from project import BUILD, find_octave
from tables import Table

MATC = f"{BUILD}/bin/matc"
MEGABYTE = 1 << 20


@dataclass(order=True)
class Usage:
    seconds: float
    peak_bytes: int
    output: str


def measure(*command: str | Path) -> Usage:
    # A child of this process would start with this process's peak.
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        output = subprocess.check_output(
            ["/usr/bin/time", "-f", "%M", "-o", report.name, *command], text=True
        )
        return Usage(time.perf_counter() - start, int(report.read()) << 10, output)


def measure_startup(folder: Path, repeat: int) -> None:
    octave = find_octave()
    programs = {"`disp(1)`": "disp(1)"}
    for source in sorted((BENCHMARKS / "startup").glob("*.m")):
        programs[source.stem] = source.stem
    os.chdir(BENCHMARKS / "startup")
    os.environ["XDG_CACHE_HOME"] = str(folder)
    table = Table(["Program", "Uncached (ms)", "Cached (ms)", "Octave (ms)", "Uncached", "Cached"])
    for name, code in programs.items():
        program = ["-e", code] if name != code else [f"{code}.m"]
        commands = [[MATC, "run", "--no-cache", *program], [MATC, "run", *program]]
        commands += [[*octave, "--eval", code]] if octave else []
        rounds = [[measure(*command) for command in commands] for _ in range(repeat + 1)]
        if len({tuple(usage.output.split()) for usage in rounds[0]}) > 1:
            sys.exit(f"{name} does not print the same everywhere")
        times = [min(usages).seconds for usages in zip(*rounds, strict=True)]
        ratios = [f"{own / times[2]:.2f}x" for own in times[:2] if octave]
        table.add([name, *(f"{1000 * each:.0f}" for each in times), *ratios])


def write_paragraph(number: int) -> str:
    """Ten lines of ordinary code, one loop among them."""
    draw = random.Random(number).randint
    return f"""a{number % 40} = linspace(0, {draw(1, 9)}, {draw(5, 20)}) + mod(total, 3);
b = a{number % 40} .^ 2 / {draw(2, 50)} - {draw(1, 9)};
record.f{number % 25} = sum(b) / numel(b);
for k = 2:numel(b)
  b(k) = b(k - 1) * 0.{draw(1, 9)} + b(k);
end
if b(end) > {draw(0, 9)}
  total = total + record.f{number % 25};
end
total = total + numel(sprintf('%d', {number})) + max(b);
"""


def write_long_function(lines: int) -> str:
    body = "".join(map(write_paragraph, range(lines // 10)))
    return f"function program\ntotal = 0;\n{body}disp(total)\n"


def write_many_functions(lines: int) -> str:
    numbers = range(lines // 13)
    calls = "".join(f"total = part{number}(total);\n" for number in numbers)
    parts = "".join(f"function total = part{n}(total)\n{write_paragraph(n)}end\n" for n in numbers)
    return f"function program\ntotal = 0;\n{calls}disp(total)\nend\n{parts}"


def write_literal(count: int) -> str:
    draw = random.Random(0).uniform
    rows = (" ".join(f"{draw(-9, 9):.5f}" for _ in range(10)) for _ in range(count // 10))
    return "table = [" + "\n".join(rows) + "];\ndisp(sum(table(:)))\n"


GENERATED: dict[str, tuple[Callable[[int], str], int]] = {
    "lines in one function": (write_long_function, 1000),
    "lines in short functions": (write_many_functions, 1000),
    "numbers in a literal": (write_literal, 10_000),
}


def measure_compiling(folder: Path, _: int) -> None:
    table = Table(["Program", "run (s)", "run (MB)", "build (s)", "build (MB)"], 32)
    source = folder / "program.m"
    for kind, (write, size) in GENERATED.items():
        for count in (size, 10 * size):
            source.write_text(write(count))
            run = measure(MATC, "run", "--no-cache", source)
            build = measure(MATC, "build", source, "-o", folder / "program")
            if measure(folder / "program").output != run.output:
                sys.exit(f"the built program of {count} {kind} prints something else")
            figures = [(f"{u.seconds:.2f}", str(u.peak_bytes // MEGABYTE)) for u in (run, build)]
            table.add([f"{count:,} {kind}", *figures[0], *figures[1]])


def measure_memory(folder: Path, _: int) -> None:
    """Each program prints the most bytes that its variables hold at once."""
    table = Table(["Program", "Variables (MB)", "Peak (MB)", "Fixed share (MB)", "Ratio"])
    for source in sorted((BENCHMARKS / "memory").glob("*.m")):
        measure(MATC, "build", source, "-o", folder / "program")
        fixed, full = (measure(folder / "program", size) for size in ("100", "4000000"))
        named = int(full.output.split()[0])
        sizes = [f"{size / MEGABYTE:.0f}" for size in (named, full.peak_bytes, fixed.peak_bytes)]
        table.add([source.stem, *sizes, f"{(full.peak_bytes - fixed.peak_bytes) / named:.2f}x"])


def main() -> None:
    kinds = {"startup": measure_startup, "compile": measure_compiling, "memory": measure_memory}
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument(
        "--repeat", type=int, default=5, metavar="N", help="for startup; default: 5"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        kinds[options.kind](Path(folder), options.repeat)


if __name__ == "__main__":
    main()
