"""`@jit`: finds or compiles the code for the arguments of a call."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import functools
import operator
import types
from collections.abc import Callable
from inspect import Parameter
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, ParamSpec, TypeVar

from . import _native, bridge, shipping
from .arguments import Arguments
from .errors import StackEntry, with_stack
from .frontend import boundary
from .frontend.definition import Assumption, Compilable, Definition, is_current
from .frontend.subscripts import OUT_OF_BOUNDS

P = ParamSpec("P")
R = TypeVar("R")

_PIPELINE = "mat-clean-up,mat-optimize-typed"
_RUNTIME_ERRORS: dict[str, tuple[type[BaseException], str]] = {
    "MATLAB:badsubscript": (IndexError, OUT_OF_BOUNDS),
    "MATLAB:array:SizeLimitExceeded": (MemoryError, "the array is too large"),
    "MATLAB:lang:StackOverflow": (RecursionError, "maximum recursion depth exceeded"),
}


class Code(NamedTuple):
    """What the extension module needs to make a call."""

    function: _native.Value
    results: bytes
    #: For each box that is passed, whether it may be written to.
    written: bytes
    may_run_long: bool
    finish: Callable[..., Any] | None
    explain: Callable[..., BaseException]
    assumptions: list[Assumption]


@functools.lru_cache(maxsize=256)
def _instances(text: str) -> list[_native.Value]:
    return []


def _idle_instance(text: str) -> _native.Value:
    """Code runs in one thread at a time, so each thread that finds all busy loads another."""
    instances = _instances(text)
    for instance in instances:
        if not instance.is_busy:
            return instance
    handle: bridge.Handle = _native.compile(text.encode(), False, [], True, _PIPELINE)[
        boundary.ENTRY
    ]
    instances.append(handle.value)
    return handle.value


def _explain(
    exceptions: list[type[BaseException]], identifier: str, message: str, *rest: Any
) -> BaseException:
    if identifier in _RUNTIME_ERRORS:
        exception, message = _RUNTIME_ERRORS[identifier]
    elif identifier.startswith(prefix := "Python:raise"):
        exception = exceptions[int(identifier.removeprefix(prefix))]
    else:
        return bridge.explain(identifier, message, *rest)
    error = exception(message) if message else exception()
    return with_stack(error, [StackEntry(*frame) for frame in rest[0]])


class JitFunction(_native.Dispatcher, Compilable, Generic[P, R]):
    """What `@jit` makes of a function, which it keeps as `__wrapped__`."""

    __wrapped__: Callable[P, R]

    def __init__(self, function: Callable[P, R], source: str | None = None) -> None:
        if not isinstance(function, types.FunctionType):
            raise TypeError(f"@jit takes a Python function, not {function!r}")
        functools.update_wrapper(self, function)
        self.definition = Definition(function, source)
        self._translations: dict[tuple[boundary.Form, ...], boundary.Translation] = {}
        self._remembered: dict[bytes, Code] = {}

    if TYPE_CHECKING:

        def __call__(self, *arguments: P.args, **named: P.kwargs) -> R: ...

    def ir(self, *arguments: P.args, **named: P.kwargs) -> str:
        """The module that a call with these arguments compiles."""
        return self._prepare(arguments, named)[1].text

    def _translate(self, arguments: Arguments) -> boundary.Translation:
        translation = self._translations.get(arguments.forms)
        if translation is None or not all(map(is_current, translation.assumptions)):
            translation = boundary.translate(self.definition, arguments.forms)
            self._translations[arguments.forms] = translation
        return translation

    def _prepare(
        self, given: tuple[Any, ...], named: dict[str, Any] | None
    ) -> tuple[Arguments, boundary.Translation]:
        signature = self.definition.signature
        bound = signature.bind(*given, **(named or {}))
        bound.apply_defaults()
        arguments = Arguments(self.definition, bound.arguments)
        translation = self._translate(arguments)
        if arguments.join_overlapping(translation.findings.written):
            translation = self._translate(arguments)
        return arguments, translation

    def _by_position(self, given: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        """Turns keywords and defaults into what the quick path takes, if that is simple."""
        rest = self._parameters[len(given) :]
        if not rest or any(parameter.kind != parameter.POSITIONAL_OR_KEYWORD for parameter in rest):
            return ()
        unused = dict(named)
        items = [unused.pop(parameter.name, parameter.default) for parameter in rest]
        return () if unused or any(item is Parameter.empty for item in items) else (*given, *items)

    @functools.cached_property
    def _parameters(self) -> list[Parameter]:
        return list(self.definition.signature.parameters.values())

    def _miss(self, given: tuple[Any, ...], named: dict[str, Any] | None, key: bytes | None) -> Any:
        if complete := self._by_position(given, named or {}):
            return super().__call__(*complete)
        arguments, translation = self._prepare(given, named)
        findings, boxes = translation.findings, tuple(arguments.boxes)
        code = Code(
            _idle_instance(translation.text),
            translation.results,
            bytes(position in findings.written for position in range(len(boxes))),
            findings.may_run_long,
            translation.finish,
            functools.partial(_explain, findings.exceptions),
            translation.assumptions,
        )
        is_direct = len(boxes) == len(given) and all(map(operator.is_, boxes, given))
        if key is not None and is_direct:
            self._remember(key, code)
            self._remembered[key] = code
        return _native.invoke(code, boxes)

    def __reduce__(self) -> tuple[Any, ...]:
        blueprint, names = shipping.take_apart(self.definition)
        return _rebuild, (blueprint,), names

    def __setstate__(self, names: dict[str, Any]) -> None:
        shipping.fill_in(self.definition, names)

    def __repr__(self) -> str:
        return f"<matdialect.jit function {self.definition.name}>"


def _rebuild(blueprint: shipping.Blueprint) -> JitFunction[..., Any]:
    return JitFunction(shipping.put_together(blueprint), blueprint.source)


def jit(function: Callable[P, R]) -> JitFunction[P, R]:
    """Compiles a numeric function when it is called, for the types of its arguments."""
    return JitFunction(function)
