// The passes that stay within the mat dialect.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

include "mlir/Pass/PassBase.td"

class Mat_Pass<string name> : Pass<name, "::mlir::ModuleOp"> {
  let dependentDialects = ["::mat::MatDialect"];
}

def ResolveCallsPass : Mat_Pass<"mat-resolve-calls"> {
  let summary = "Turn calls whose counts are known into plain function calls";
  let description = [{
    Pads the arguments of a `mat.call` with undefined values, passes `nargin` and
    `nargout` as constants to a function that reads them, and checks the results
    after the call. A call of a handle that is made in the same function becomes a
    call of its target. Any other call keeps the generic convention.
  }];
}

def InlineCallsPass : Mat_Pass<"mat-inline-calls"> {
  let summary = "Inline small functions into hot code";
  let description = [{
    Inference then sees the caller's constants, and small arrays need not cross a
    call. Locations keep the callee's name, for the stack of an error.
  }];
  let options = [Option<"limit", "limit", "unsigned", "120",
                        "The most operations in a function that is inlined">];
}

def LocateStoresPass : Mat_Pass<"mat-locate-stores"> {
  let summary = "Find the stores that cannot pad a cell or struct array";
  let description = [{
    Marks a `mat.assign` as `mat.within` if its element has been read or written
    before, or its subscript runs up to the array's length, and as `mat.appends` if
    its subscript is `end + 1`. Inference then need not add `[]` to what it knows of
    each field or cell.
  }];
}

def SplitStructsPass : Mat_Pass<"mat-split-structs"> {
  let summary = "Keep the fields of scalar structs in values of their own";
  let description = [{
    In hot code, a struct whose fields inference knows is built only where it
    escapes, or where a guard fails. It is left whole if it escapes as often as it
    changes. Stores that fill a new struct field by field become one `struct`.
  }];
}

def SpeculatePass : Mat_Pass<"mat-speculate"> {
  let summary = "Guess what values are from how they are used";
  let description = [{
    Leaves a `mat.expect`, as far outside loops as it can, for each value that is
    used as a size, a subscript or a condition, and marks the calls of `sqrt`, `log`
    and their kin as probably real. It changes no behaviour: shape inference drops
    the guesses that it can prove or refute, and guards the others.
  }];
}

def InferShapesPass : Mat_Pass<"mat-infer-shapes"> {
  let summary = "Infer class, complexity, shape and range, across calls";
  let description = [{
    Records what is known in the type of each box. This is `--mat-version-functions`
    with a limit of one. A function is specialized to its arguments. Branches that
    cannot be taken go, and a mismatch of sizes that is certain draws a warning.
  }];
  let options = [Option<"versionLimit", "version-limit", "unsigned", "1",
                        "The most versions of one block">];
}

class Mat_VersioningPass<string name> : Mat_Pass<name> {
  let options = [
    Option<"versionLimit", "version-limit", "unsigned", "2",
           "The most versions of one block, and the most exits of one function">,
    Option<"heuristic", "heuristic", "::mat::MergeHeuristic",
           "::mat::MergeHeuristic::Similarity",
           "Which two versions to merge: similarity, arithmetic or random", [{
      ::llvm::cl::values(
        clEnumValN(::mat::MergeHeuristic::Similarity, "similarity", "the most alike"),
        clEnumValN(::mat::MergeHeuristic::Arithmetic, "arithmetic",
                   "those that lose the fewest numeric types"),
        clEnumValN(::mat::MergeHeuristic::Random, "random", "any two"))}]>,
    Option<"seed", "seed", "unsigned", "0", "The seed of the random heuristic">,
    Option<"hotOnly", "hot-only", "bool", "false",
           "Keep versions apart only for the sake of hot code">
  ];
}

def VersionBlocksPass : Mat_VersioningPass<"mat-version-blocks"> {
  let summary = "Clone blocks by the types that reach them";
  let description = [{
    Static basic block versioning (Melançon, Feeley and Serrano, ECOOP 2024). A block
    is specialized to the classes, shapes, intervals and length bounds that reach it,
    and its versions are merged while there are more than the limit. Arithmetic on
    an unknown value is put behind a test, whose outcomes are two such contexts. A
    call takes the generic entry of its function, and gives an unknown value.
  }];
}

def VersionFunctionsPass : Mat_VersioningPass<"mat-version-functions"> {
  let summary = "Version blocks, and the entry and return points of functions";
  let description = [{
    Does what `--mat-version-blocks` does, and follows calls. A function has an entry
    for each kind of arguments. One that gives several kinds of results returns the
    number of its exit, on which the caller branches. A handle with a few possible
    targets is tested, and each target is called directly.
  }];
}

def StageConstantsPass : Mat_Pass<"mat-stage-constants"> {
  let summary = "Compute with constant matrices at compile time";
  let description = [{
    On boxes, it evaluates the operations whose operands are all constant. On typed
    code, it unrolls a nest of loops that reads a constant matrix, and drops the
    products with its ones and zeros. The zeros go behind a test that what they
    multiply is finite. A dense row keeps its loop.
  }];
  let options = [
    Option<"denseThreshold", "dense-threshold", "double", "0.5",
           "A row with a greater share of nonzero elements keeps its loop">,
    Option<"budget", "budget", "unsigned", "4000",
           "The most operations that staging adds to one function">
  ];
}

def UnrollRecursionPass : Mat_Pass<"mat-unroll-recursion"> {
  let summary = "Inline a small typed function into itself";
  let description = [{
    Most calls of a recursion over scalars then become branches, which need no
    frame, no poll and no test for an error.
  }];
  let options = [Option<"limit", "limit", "unsigned", "200",
                        "The most operations that a function may grow to">];
}

def UnboxScalarsPass : Mat_Pass<"mat-unbox-scalars"> {
  let summary = "Replace boxed operations by typed ones";
  let description = [{
    A box whose type fixes its class becomes a scalar or an array, and a whole
    double that stays exact becomes an `i64`. Operations on them become `arith`,
    kernels, checks, loads, stores and maps. Every store gets a `mat.unshare`.
  }];
  let options = [Option<"hotOnly", "hot-only", "bool", "false",
      "Leave operations on whole arrays to the runtime where they run only once">];
}

def FusePass : Mat_Pass<"mat-fuse"> {
  let summary = "Fuse maps into the loops that read them";
  let description = [{
    A map that one loop reads is computed there, with no temporary. Small maps of
    static shape are unrolled, so that their elements stay in registers.
  }];
}

def EliminateBoundsChecksPass : Mat_Pass<"mat-eliminate-bounds-checks"> {
  let summary = "Remove bounds checks by proof or by versioning loops";
  let description = [{
    A check goes if linear reasoning about the loops, branches and checks that
    dominate it proves that it passes. An innermost loop whose other checks are
    affine in its counter is cloned: one test before it chooses between a copy
    without them and the original, which fails or grows exactly where it must.
  }];
  let options = [Option<"versionLoops", "version-loops", "bool", "true",
                        "Clone loops for what cannot be proved">];
}

def SwapBuffersPass : Mat_Pass<"mat-swap-buffers"> {
  let summary = "Let the temporary of a stencil replace its array";
  let description = [{
    `T(2:end-1) = f(T)` cannot be done in place. Where it covers most of `T`, the
    result is computed in a second array, and only the border is copied.
  }];
}

def HoistInvariantsPass : Mat_Pass<"mat-hoist-invariants"> {
  let summary = "Do invariant array work once";
  let description = [{
    A costly map, a reduction or a builtin whose operands a loop does not change
    runs on the first trip that reaches it, and the loop carries its result.
  }];
}

def ReorderLoopsPass : Mat_Pass<"mat-reorder-loops"> {
  let summary = "Interchange, unroll and jam perfect nests";
  let description = [{
    The loop that walks down columns becomes the innermost. If that adds into the
    same elements on every trip of the next loop, or is a recurrence, four such trips
    are jammed into its body. An element that every trip updates is carried as a
    scalar. A loop whose trips touch different elements is marked
    `mat.independent`, so that it vectorizes with no test for overlap.
  }];
}

def ParallelizePass : Mat_Pass<"mat-parallelize"> {
  let summary = "Share the trips of loops among threads";
  let description = [{
    The outermost loop whose trips are independent becomes a function of a range of
    them, and a call that is marked `mat.shared`. If trips hand values on, threads
    compute ahead the start of each that needs none, and the loop does the rest in
    order. A module with `mat.serial` is left alone.
  }];
}

def ElideCopiesPass : Mat_Pass<"mat-elide-copies"> {
  let summary = "Make copy on write static";
  let description = [{
    A parameter that its function updates or returns is moved in, `mat.unshare` goes
    where the array is provably unique or moves before the loop, a map writes into an
    operand that dies, `x = [x, y]` appends, and small temporaries live in the frame.
  }];
}

def CleanUpPass : Mat_Pass<"mat-clean-up"> {
  let summary = "Fold, share and remove dead code";
  let description = [{
    Canonicalization and CSE, without merging blocks of different source lines, and
    with the removal of block arguments that only carry one value around a loop.
  }];
}

def AnnotatePass : Mat_Pass<"mat-annotate"> {
  let summary = "Write what the analyses know onto the IR";
  let description = [{
    Changes nothing else. Class, shape and range need no such pass, because
    `--mat-infer-shapes` puts them in the types.

    | Attribute | On | Says |
    | --- | --- | --- |
    | `fact.hot`, `fact.recursive` | a function | what `Hotness` finds |
    | `fact.loop_depth` | a terminator in a loop | how many loops are around its block |
    | `fact.last_use` | an operation | the operands, by position, that nothing sees afterwards |
    | `fact.unique` | a `mat.unshare` | whether its operand is proved to have no other reference |
    | `fact.proved` | a `mat.check_index` or `mat.grow` | whether it is proved to do nothing |
  }];
}

def AssertFactsPass : Mat_Pass<"mat-assert-facts"> {
  let summary = "Test at run time what the types of boxes say";
  let description = [{
    Follows each operation, and starts each block, with a call of `assert_facts_`.
    It replaces unboxing in `matc run --assert facts`, so the values that it tests
    were computed without relying on the facts.
  }];
}

def AssertUniquePass : Mat_Pass<"mat-assert-unique"> {
  let summary = "Test at run time that each store has its array to itself";
  let description = [{
    Puts a `mat.unshare` that fails instead of copying before each store. It ends
    the optimizer in `matc run --assert checks`.
  }];
}
