"""What is left to builtins of the runtime: searching, sorting and large products."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

from dataclasses import replace

import numpy as np

from ..ir import BOX, Value, commas, integer
from . import views
from .emitter import ONE, ZERO, Emitter
from .scalars import convert
from .values import Buffer, Kind, Layout, Scalar, Unsupported, View, family
from .views import Shape


def _boxed(e: Emitter, view: View, kind: Kind) -> Value:
    is_ready = view.layout == Layout.WHOLE and view.kind is kind
    return views.box(e, views.current(e, (view if is_ready else views.copy(e, view, kind)).buffer))


def _call(e: Emitter, name: str, boxes: list[Value], result: Buffer, shape: Shape) -> View:
    (box,) = e.emit(f'mat.builtin "{name}"({commas(boxes)})', [BOX])
    e.findings.may_run_long = True
    view = views.adopt(e, views.unbox(e, box, result), shape)
    # A builtin may give back its own argument.
    views.unshare(e, view.buffer)
    return view


def multiply(e: Emitter, a: View, b: View, kind: Kind, shape: Shape) -> View:
    """Both matrices are stored transposed, so their order is reversed."""
    boxes = [_boxed(e, b, kind), _boxed(e, a, kind)]
    return _call(e, "mtimes", boxes, views.blank(kind, shape), shape)


def sort(e: Emitter, a: View) -> View:
    """Along the last axis."""
    if family(a.kind) == "c":
        raise Unsupported("complex numbers have no order")
    boxes = [_boxed(e, a, a.kind), *e.emit("mat.constant 1.0", [BOX])]
    return views.like(_call(e, "sort", boxes, views.blank(a.kind, a.shape), a.shape), a)


def flatnonzero(e: Emitter, a: View) -> View:
    found = _call(
        e, "find", [_boxed(e, a, np.bool_)], Buffer(np.float64, (None, None), None), [ONE]
    )
    array = views.current(e, found.buffer)
    count = views.size(e, [views.dimension(e, array, dim) for dim in (0, 1)])
    found = replace(found, shape=(count,), origin=(ZERO,), steps=((ONE,),))

    def position(indices: list[Value]) -> Scalar:
        whole = e.cast("fptosi", views.load(e, found, indices).value, "i64")
        return convert(e, Scalar(int, e.add(whole, integer(-1))), np.int64)

    return views.generate(e, np.int64, [count], position)
