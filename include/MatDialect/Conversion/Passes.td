// The passes that lower the mat dialect, in the order that they run.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

include "mlir/Pass/PassBase.td"

def ExpandControlPass : Pass<"mat-expand-control", "::mlir::ModuleOp"> {
  let summary = "Make every transfer of control a branch";
  let description = [{
    Polls for interrupts in loops and before recursive calls, turns guards and
    `mat.for` into branches, and gives each operation that may fail an edge to its
    handler or out of the function.
  }];
  let dependentDialects = ["::mat::MatDialect", "::mlir::LLVM::LLVMDialect"];
}

def InsertReferencesPass : Pass<"mat-insert-references", "::mlir::ModuleOp"> {
  let summary = "Count references";
  let description = [{
    Each box and array holds one reference, which moves at its last use if that use
    takes it, and is released otherwise, on error edges too. Parameters are borrowed
    unless they are `mat.owned`.
  }];
  let dependentDialects = ["::mat::MatDialect"];
}

def ConvertMatToLinalgPass : Pass<"convert-mat-to-linalg", "::mlir::ModuleOp"> {
  let summary = "Lower typed arrays to linalg, scf and memref";
  let description = [{
    A map becomes an allocation and a `linalg.generic`, with reversed dimensions so
    that the contiguous one is innermost, or with only one where all its operands
    have its shape. Stores write in place from here on.
  }];
  let dependentDialects = [
    "::mat::MatDialect", "::mlir::linalg::LinalgDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect", "::mlir::LLVM::LLVMDialect"
  ];
}

def ConvertMatToLLVMPass : Pass<"convert-mat-to-llvm", "::mlir::ModuleOp"> {
  let summary = "Lower everything that remains to the LLVM dialect";
  let description = [{
    A box becomes a tag and a payload, and an array a pointer to its header. Each
    function takes the context first, and returns first whether it has failed.
  }];
  let options = [
    Option<"countsEvents", "count-events", "bool", "false",
           "Count type tests, bounds checks and boxes, for --stats">,
    Option<"optimizesHotCode", "optimize-hot-code", "bool", "true",
           "Let LLVM optimize the functions that have or are called from loops">
  ];
  let dependentDialects = ["::mlir::LLVM::LLVMDialect", "::mlir::scf::SCFDialect",
                           "::mlir::memref::MemRefDialect", "::mlir::affine::AffineDialect"];
}
