"""The front end of `@jit`: from Python's syntax tree to typed `mat`.

Types are known from the arguments, so it emits no boxes. From the bottom up:

    values, emitter         what an expression is while compiling, and integers with bounds
    scalars, integers, floats, arithmetic
                            NumPy's and Python's numbers
    views, subscripts, elementwise, reductions, construction, runtime
                            arrays, as buffers seen through affine maps
    joins, liveness         where paths meet
    library, prelude        the functions that a program may call
    expressions, iteration, statements, calls, boundary
                            the walk over the tree, and the function that Python calls
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
