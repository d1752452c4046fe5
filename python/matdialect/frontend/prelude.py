"""Library functions that plainly compose others. They are compiled like a program's own, so
they are never run as Python, and `Any` stands for a number or an array."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import builtins
import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])
FUNCTIONS: dict[object, Callable[..., Any]] = {}


def _implements(original: object) -> Callable[[F], F]:
    def register(function: F) -> F:
        FUNCTIONS[original] = function
        return function

    return register


@_implements(builtins.divmod)
def _divmod(x: Any, y: Any, /) -> Any:
    return x // y, x % y


@_implements(builtins.sum)
def _sum(items: Any, /, start: Any = 0) -> Any:
    for item in items:
        start = start + item
    return start


@_implements(math.gcd)
def _gcd(x: Any, y: Any, /) -> Any:
    x, y = int(x | 0), int(y | 0)
    while y:
        x, y = y, x % y
    return abs(x)


@_implements(math.pow)
def _pow(x: Any, y: Any, /) -> Any:
    if x == 0 and -math.inf < y < 0:
        raise ValueError("math domain error")
    return float(x) ** float(y)


@_implements(np.clip)
def _clip(a: Any, a_min: Any, a_max: Any) -> Any:
    if a_min is not None:
        a = np.maximum(a, a_min)
    return a if a_max is None else np.minimum(a, a_max)


@_implements(np.linspace)
def _linspace(start: Any, stop: Any, num: Any = 50, endpoint: Any = True) -> Any:
    if num < 0:
        raise ValueError("the number of samples must not be negative")
    first, last = float(start), float(stop)
    result = np.arange(num) * ((last - first) / max(num - 1 if endpoint else num, 1)) + first
    if endpoint and num > 1:
        result[-1] = last
    return result


@_implements(np.outer)
def _outer(a: Any, b: Any) -> Any:
    return a.ravel()[:, None] * b.ravel()


@_implements(np.diff)
def _diff(a: Any) -> Any:
    if a.dtype == np.bool_:
        return a[..., 1:] != a[..., :-1]
    return a[..., 1:] - a[..., :-1]


@_implements(np.cumsum)
def _cumsum(a: Any) -> Any:
    items = a.ravel()
    result = items.astype(items[:0].sum(keepdims=True).dtype)
    for k in range(1, len(result)):
        result[k] += result[k - 1]
    return result


@_implements(np.var)
def _var(a: Any, axis: Any = None) -> Any:
    return np.mean(np.abs(a - np.mean(a, axis, keepdims=True)) ** 2, axis)


@_implements(np.std)
def _std(a: Any, axis: Any = None) -> Any:
    return np.sqrt(np.var(a, axis))


@_implements(np.linalg.norm)
def _norm(x: Any, *, axis: Any = None) -> Any:
    return np.sqrt(np.sum(np.abs(x * 1.0) ** 2, axis))
