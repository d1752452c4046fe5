"""MLIR as text: values, blocks and functions, and the terminators between them."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

BOX = "!mat.box"
INT_MIN, INT_MAX = -(2**63), 2**63 - 1


@dataclass(frozen=True, slots=True)
class Value:
    """An SSA value. One of type `i64` or `i1` lies between `low` and `high`."""

    name: str
    type: str
    low: int = INT_MIN
    high: int = INT_MAX

    def __str__(self) -> str:
        return self.name

    @property
    def known(self) -> int | None:
        return self.low if self.low == self.high else None


# The name of a constant spells it, and each function defines those that it mentions.
_CONSTANT = re.compile(r"%k\.(\w+)\.(-?\w+)")


def integer(number: int, type: str = "i64") -> Value:
    return Value(f"%k.{type}.{number}", type, number, number)


def real_literal(number: float, type: str = "f64") -> str:
    return "0x" + struct.pack(">d" if type == "f64" else ">f", number).hex()


def real(number: float, type: str = "f64") -> Value:
    return Value(f"%k.{type}.{real_literal(number, type)}", type)


def is_constant(value: Value) -> bool:
    return value.name.startswith("%k.")


def quote(text: str) -> str:
    """A string literal of MLIR."""
    return '"{}"'.format(
        "".join(
            chr(byte) if 32 <= byte < 127 and byte not in b'"\\%' else f"\\{byte:02X}"
            for byte in text.encode(errors="surrogateescape")
        )
    )


def commas(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def types_of(values: Iterable[Value]) -> str:
    return commas(value.type for value in values)


def _declare(values: Iterable[Value]) -> str:
    return commas(f"{value}: {value.type}" for value in values)


@dataclass(eq=False)
class Block:
    label: str
    arguments: Sequence[Value] = ()
    lines: list[str] = field(default_factory=list)
    #: The results of the pure operations that dominate its end, by their text.
    available: dict[str, Value] = field(default_factory=dict)

    def __str__(self) -> str:
        return "\n  ".join([f"{self.label}({_declare(self.arguments)}):", *self.lines])

    def given(self, operands: Sequence[Value]) -> str:
        """The block as the successor of a branch."""
        return (
            f"{self.label}({commas(operands)} : {types_of(operands)})" if operands else self.label
        )


class Function:
    """A `func.func` under construction. Operations go at the end of `block`."""

    def __init__(self, name: str, parameters: Sequence[Value], *, is_public: bool = True) -> None:
        self.name = name
        self.parameters = parameters
        self.is_public = is_public
        self.result_types: list[str] = []
        self.attributes: list[str] = []
        #: What the next operations are attributed to, as in `"file":3:1`.
        self.location = "unknown"
        self.block = Block("^entry")
        self.blocks = [self.block]
        self._count = 0

    @property
    def symbol(self) -> str:
        return f"@{quote(self.name)}"

    def fresh(self, prefix: str = "%v") -> str:
        self._count += 1
        return f"{prefix}{self._count}"

    def emit(self, text: str, types: Sequence[str] = ()) -> list[Value]:
        """Appends any operation, and gives its results."""
        results = [Value(self.fresh(), type) for type in types]
        assigned = f"{commas(results)} = " if results else ""
        self.block.lines.append(f"{assigned}{text} loc({self.location})")
        return results

    def pure(self, text: str, type: str, low: int = INT_MIN, high: int = INT_MAX) -> Value:
        """Appends an operation that cannot fail, unless its result is at hand."""
        result = self.block.available.get(text)
        if result is None:
            result = self.block.available[text] = Value(self.fresh(), type, low, high)
            self.block.lines.append(f"{result} = {text}")
        return result

    def add_block(self, dominator: Block, arguments: Sequence[Value] = ()) -> Block:
        self.blocks.append(Block(self.fresh("^bb"), arguments, [], dict(dominator.available)))
        return self.blocks[-1]

    def jump(self, target: Block, operands: Sequence[Value] = ()) -> None:
        self.emit(f"cf.br {target.given(operands)}")

    def fork(self, condition: Value) -> tuple[Block, Block]:
        """Ends the block with a choice of two new ones."""
        taken, other = self.add_block(self.block), self.add_block(self.block)
        self.emit(f"cf.cond_br {condition}, {taken.label}, {other.label}")
        return taken, other

    def count_to(self, trip: Value, count: Value, body: Block, end: Block) -> None:
        """Ends the header of a counted loop."""
        self.emit(f"mat.for {trip} to {count} {body.label} else {end.label}")

    def give(self, results: Sequence[Value]) -> None:
        """Ends the block with a `return`."""
        self.result_types = [result.type for result in results]
        self.emit(f"return {commas(results)} : {types_of(results)}" if results else "return")

    @contextmanager
    def at(self, block: Block) -> Iterator[None]:
        before, self.block = self.block, block
        try:
            yield
        finally:
            self.block = before

    @contextmanager
    def region(self, types: Sequence[str]) -> Iterator[Block]:
        """Builds the one block of a region, for the text of the operation that holds it."""
        arguments = [Value(self.fresh(), type) for type in types]
        body = Block("^body", arguments, [], dict(self.block.available))
        with self.at(body):
            yield body

    def __str__(self) -> str:
        body = "\n".join(["\n  ".join(self.blocks[0].lines), *map(str, self.blocks[1:])])
        constants = "".join(
            f"  %k.{type}.{number} = arith.constant {number} : {type}\n"
            for type, number in dict.fromkeys(_CONSTANT.findall(body))
        )
        return (
            f"func.func {'' if self.is_public else 'private '}{self.symbol}"
            f"({_declare(self.parameters)}) -> ({commas(self.result_types)})"
            f" attributes {{{commas(self.attributes)}}} {{\n{constants}  {body}\n}}\n"
        )
