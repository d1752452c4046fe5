"""./dev bench wasm: times built modules under Node, beside the C twins, and weighs them.

A twin is built both for wasm32, where Eigen stands in for OpenBLAS, and natively. A time is
the best `seconds` that the program printed. A ratio above one means that matc is the faster.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import argparse
import gzip
import statistics
import subprocess
import sys
from pathlib import Path

from bench import BENCHMARKS, Benchmark, BenchmarkError, read_benchmarks
from project import BUILD
from tables import Table

WORK = BUILD / "benchmarks" / "wasm"
MATC = BUILD / "bin/matc"
HEADERS = "/usr/include/wasm32-wasi"
FOR_WASM = ["--target=wasm32-wasi", "-Wno-deprecated", "-O3", "-msimd128", "-nostdlibinc"]
PRODUCT = Benchmark("product", "wasm", "512", 40265269640)
RIVALS = ["wasm C", "native C"]


def is_stale(output: Path, *inputs: Path) -> bool:
    return not output.exists() or any(p.stat().st_mtime > output.stat().st_mtime for p in inputs)


def compile_blas() -> Path:
    source, blas = BENCHMARKS / "wasm/cblas.cpp", WORK / "cblas.o"
    if is_stale(blas, source):
        headers = [f"-isystem{path}" for path in (f"{HEADERS}/c++/v1", HEADERS)]
        options = [*FOR_WASM, *headers, "-I/usr/include/eigen3", "-DNDEBUG", "-fno-exceptions"]
        subprocess.check_call(["clang++-22", *options, "-c", source, "-o", blas])
    return blas


def compile_twin(benchmark: Benchmark) -> Path:
    source, twin = benchmark.source.with_suffix(".c"), WORK / f"{benchmark.name}.c.wasm"
    if is_stale(twin, source):
        blas = [str(compile_blas()), "-lc++", "-lc++abi"] if "cblas.h" in source.read_text() else []
        options = [
            *FOR_WASM,
            f"-isystem{HEADERS}",
            f"-I{BENCHMARKS}/wasm",
            "-Wl,-zstack-size=8388608",
        ]
        subprocess.check_call(["clang-22", *options, source, *blas, "-o", twin])
    return twin


def compile_program(benchmark: Benchmark) -> Path:
    module = WORK / f"{benchmark.name}.wasm"
    if is_stale(module, benchmark.source, MATC, *(BUILD / "lib/matdialect/wasm32").glob("*.a")):
        subprocess.check_call([MATC, "build", "--target", "wasm", benchmark.source, "-o", module])
    return module


def get_commands(benchmark: Benchmark) -> dict[str, list[str]]:
    """matc starts both modules, so that Node has the same options."""
    run = [str(MATC), "run", "--target", "wasm"]
    commands = {"matc": [*run, str(compile_program(benchmark)), benchmark.size]}
    if native := benchmark.compile_twin():
        commands["wasm C"] = [*run, str(compile_twin(benchmark)), benchmark.size]
        commands["native C"] = [str(native), benchmark.size]
    return commands


def run_suite(benchmarks: list[Benchmark], repeat: int) -> None:
    headings = ["matc (s)", *(f"vs {rival}" for rival in RIVALS), "KB", "gzip KB"]
    table = Table([f"`{benchmarks[0].suite}`", *headings])
    rows = []
    for benchmark in benchmarks:
        commands = get_commands(benchmark)
        rounds = [
            {label: benchmark.time(label, command) for label, command in commands.items()}
            for _ in range(repeat)
        ]
        rows.append({label: min(times[label] for times in rounds) for label in commands})
        binary = compile_program(benchmark).read_bytes()
        sizes = [f"{len(content) / 1024:.0f}" for content in (binary, gzip.compress(binary))]
        table.add([benchmark.name, f"{rows[-1]['matc']:.3f}", *compare(rows[-1:]), *sizes])
    table.add(["**geometric mean**", "", *compare(rows)])
    print()


def compare(rows: list[dict[str, float]]) -> list[str]:
    ratios = [[row[rival] / row["matc"] for row in rows if rival in row] for rival in RIVALS]
    return [f"{statistics.geometric_mean(some):.2f}x" if some else "" for some in ratios]


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench wasm", description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="suite|name", default=["loops", "arrays", "wasm"]
    )
    parser.add_argument("--size", choices=["small", "large"], default="large")
    parser.add_argument("--repeat", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("--check", action="store_true", help="only check every checksum")
    options = parser.parse_args()
    benchmarks = [*read_benchmarks(options.size), PRODUCT]
    if unknown := set(options.names) - {word for b in benchmarks for word in (b.name, b.suite)}:
        parser.error(f"no such suite or benchmark: {', '.join(sorted(unknown))}")
    WORK.mkdir(parents=True, exist_ok=True)
    suites: dict[str, list[Benchmark]] = {}
    try:
        for benchmark in benchmarks:
            if options.check:
                run = [str(MATC), "run", "--target", "wasm", str(benchmark.source), benchmark.size]
                benchmark.time(benchmark.name, run)
            elif {benchmark.name, benchmark.suite} & set(options.names):
                suites.setdefault(benchmark.suite, []).append(benchmark)
        for suite in suites.values():
            run_suite(suite, options.repeat)
    except BenchmarkError as error:
        print(f"FAILED: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
