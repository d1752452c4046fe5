"""Builds modules of boxed `mat` operations, for front ends and experiments."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, Self

from . import _native, ir
from .errors import CompileError
from .ir import BOX, Block, Value, commas, integer, quote
from .program import Function, PathLike, Recipe, compile_functions

Target = Literal["native", "wasm", "fortran"]
#: What is not a value yet becomes a constant.
Operand = Value | bool | int | float | complex | str

MATC = Path(__file__).parent / "bin" / "matc"


class Variable:
    """A `mat.slot`. Unlike a value it can be assigned in a branch or a loop."""

    def __init__(self, function: "FunctionBuilder", name: str) -> None:
        self._function, self._name = function, name
        self._slot = Value(function.fresh(), "!mat.slot")
        function.blocks[0].lines.insert(0, f"{self._slot} = mat.slot {quote(name)}")

    def get(self) -> Value:
        content = self._function.boxed(f"mat.read {self._slot}")
        return self._function.boxed(f"mat.defined {quote(self._name)}({content})")

    def set(self, value: Operand) -> None:
        self._function.emit(f"mat.write {self._function.constant(value)}, {self._slot}")


class FunctionBuilder(ir.Function):
    """A function that takes and gives boxes. `emit` adds any operation that has no method."""

    def __init__(self, name: str, num_parameters: int, is_public: bool) -> None:
        parameters = [Value(f"%argument{k}", BOX) for k in range(num_parameters)]
        super().__init__(name, parameters, is_public=is_public)
        self._loops: list[tuple[Block, list[Value], Block]] = []
        #: The empty arm of the latest `if_`, and the block after it.
        self._latest: tuple[Block, Block] | None = None

    def locate(self, file: str, line: int, column: int = 1) -> None:
        """Attributes what follows to a place, for diagnostics and for the stacks of errors."""
        self.location = f"{quote(file)}:{line:d}:{column:d}"

    def boxed(self, text: str) -> Value:
        return self.emit(text, [BOX])[0]

    def constant(self, value: Operand) -> Value:
        """A logical, a double or a char row. A value stays as it is."""
        if isinstance(value, Value):
            return value
        if isinstance(value, complex):
            return self.builtin("complex", value.real, value.imag)
        if isinstance(value, str | bool):
            literal = quote(value) if isinstance(value, str) else str(value).lower()
            return self.boxed(f"mat.constant {literal}")
        return self.boxed(f"mat.constant {ir.real_literal(value)} : f64")

    def _list(self, operands: Sequence[Operand]) -> str:
        return commas(map(self.constant, operands))

    def builtin(self, name: str, *operands: Operand) -> Value:
        return self.builtin_results(name, 1, *operands)[0]

    def builtin_results(self, name: str, count: int, *operands: Operand) -> list[Value]:
        """With a count of zero it is a statement, such as `disp`."""
        return self._call(f"mat.builtin {quote(name)}", count, operands)

    def call(self, callee: "FunctionBuilder", *operands: Operand, count: int = 1) -> list[Value]:
        return self._call(f"mat.call {callee.symbol}", count, operands)

    def _call(self, head: str, count: int, operands: Sequence[Operand]) -> list[Value]:
        text = f"{head}({self._list(operands)}){'' if count else ' {statement}'}"
        return self.emit(text, [BOX] * max(count, 1))[:count]

    def index(self, base: Value, *subscripts: Operand, zero_based: bool = False) -> Value:
        attributes = _flags(zero_based=zero_based)
        return self.boxed(f"mat.index {base}({self._list(subscripts)}){attributes}")

    def assign(
        self,
        base: Value,
        subscripts: Sequence[Operand],
        value: Operand,
        *,
        zero_based: bool = False,
        fixed_size: bool = False,
    ) -> Value:
        """`base` with `value` stored into it. Values never change, so `base` does not."""
        attributes = _flags(zero_based=zero_based, fixed_size=fixed_size)
        place = f"{base}({self._list(subscripts)})"
        return self.boxed(f"mat.assign {place} = {self.constant(value)}{attributes}")

    def variable(self, name: str, initial: Operand | None = None) -> Variable:
        variable = Variable(self, name)
        if initial is not None:
            variable.set(initial)
        return variable

    @contextmanager
    def if_(self, condition: Operand) -> Iterator[None]:
        truth = self.emit(f"mat.truth({self.constant(condition)})", ["i1"])[0]
        self.block, otherwise = self.fork(truth)
        yield
        after = self.add_block(otherwise)
        self.jump(after)
        with self.at(otherwise):
            self.jump(after)
        self.block, self._latest = after, (otherwise, after)

    @contextmanager
    def else_(self) -> Iterator[None]:
        """Comes right after an `if_`."""
        if not self._latest or self._latest[1] is not self.block or self.block.lines:
            raise ValueError("else_ must come right after an if_")
        (self.block, after), self._latest = self._latest, None
        self.block.lines.clear()
        yield
        self.jump(after)
        self.block = after

    @contextmanager
    def _body(self, header: Block, operands: list[Value], end: Block) -> Iterator[None]:
        self._loops.append((header, operands, end))
        yield
        self._loops.pop()
        self.jump(header, operands)
        self.block = end

    @contextmanager
    def for_(self, start: Operand, stop: Operand, step: Operand = 1) -> Iterator[Value]:
        """Runs over `start:step:stop`, which includes `stop`."""
        bounds = self._list([start, step, stop])
        (count,) = self.emit(f"mat.range_count({bounds})", ["i64"])
        trip = Value(self.fresh(), "i64")
        header, body, end = (self.add_block(self.block, given) for given in ([trip], (), ()))
        self.jump(header, [integer(0)])
        self.block = header
        self.count_to(trip, count, body, end)
        self.block = body
        with self._body(header, self.emit(f"arith.addi {trip}, {integer(1)} : i64", ["i64"]), end):
            yield self.boxed(f"mat.range_element({bounds})[{trip}]")

    @contextmanager
    def loop(self) -> Iterator[None]:
        """Repeats until `break_` or `return_`."""
        header, end = self.add_block(self.block), self.add_block(self.block)
        self.jump(header)
        self.block = header
        with self._body(header, [], end):
            yield

    def _go_nowhere(self) -> None:
        self.block = self.add_block(self.block)

    def break_(self) -> None:
        self.jump(self._loops[-1][2])
        self._go_nowhere()

    def continue_(self) -> None:
        self.jump(*self._loops[-1][:2])
        self._go_nowhere()

    def return_(self, *results: Operand) -> None:
        self.give([self.constant(result) for result in results])
        self._go_nowhere()

    def __str__(self) -> str:
        """Where the end is reached without `return_`, the results are not assigned."""
        lines = list(self.block.lines)
        self.give([self.boxed("mat.undefined") for _ in self.result_types])
        text = super().__str__()
        self.block.lines = lines
        return text


def _flags(**flags: bool) -> str:
    names = [name for name, is_set in flags.items() if is_set]
    return f" attributes {{{commas(names)}}}" if names else ""


class Module:
    """A module of IR: the text that it starts with, then the functions that are added.
    A program starts in the first function."""

    def __init__(self, text: str = "") -> None:
        self._parts: list[object] = [text]

    def function(self, name: str, num_parameters: int, *, public: bool = True) -> FunctionBuilder:
        builder = FunctionBuilder(name, num_parameters, public)
        self._parts.append(builder)
        return builder

    def __str__(self) -> str:
        return "".join(map(str, self._parts))

    def run_passes(self, pipeline: str = "") -> Self:
        """The verified module after passes as `mat-opt` names them, such as `mat-optimize`."""
        return type(self)(_native.run_pipeline(str(self), pipeline))

    def compile(self, *, optimize: bool = True) -> dict[str, Function]:
        """The public functions, to call in this process."""
        return compile_functions(Recipe(str(self), optimize))

    def build(
        self, output: PathLike, target: Target = "native", options: Sequence[str] = ()
    ) -> None:
        """As `matc build` with more `options`, such as `--lib`."""
        built = self._drive("build", target, options, ["-o", str(Path(output).absolute())])
        if built.returncode:
            raise CompileError(built.stderr.strip())
        sys.stderr.write(built.stderr)

    def run(self, *words: object, target: Target = "native") -> str:
        """As `matc run`. Gives what the program prints, or raises `CalledProcessError`."""
        ran = self._drive("run", target, (), list(map(str, words)))
        if ran.returncode:
            error = subprocess.CalledProcessError(ran.returncode, ran.args, ran.stdout, ran.stderr)
            error.add_note(ran.stderr.strip())
            raise error
        sys.stderr.write(ran.stderr)
        return ran.stdout

    def _drive(
        self, command: str, target: Target, options: Sequence[str], words: Sequence[str]
    ) -> subprocess.CompletedProcess[str]:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "program.mlir")
            file.write_text(str(self))
            line = [str(MATC), command, "--target", target, *options, str(file), *words]
            return subprocess.run(line, capture_output=True, text=True)
