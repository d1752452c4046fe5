"""Calls compiled MATLAB, compiles numeric Python, and builds `mat` IR. See docs/python.md."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

from .bridge import Handle, MatlabObject
from .builder import FunctionBuilder, Module, Variable
from .dispatcher import JitFunction, jit
from .errors import CompileError, MatlabError, StackEntry
from .program import Function, load

__all__ = [
    "CompileError",
    "Function",
    "FunctionBuilder",
    "Handle",
    "JitFunction",
    "MatlabError",
    "MatlabObject",
    "Module",
    "StackEntry",
    "Variable",
    "jit",
    "load",
]
