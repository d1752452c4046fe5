// The passes that come before printing.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_FORTRAN_PREPARE_H
#define MATDIALECT_LIB_TARGET_FORTRAN_PREPARE_H

#include "Operations.h"

#include "MatDialect/Target/Fortran.h"

namespace mat::fortran {

/// Gives the operations of `function` the names of the variables that they are
/// written to, before `mem2reg` forgets them.
void markVariables(mlir::func::FuncOp function, Mode mode);

/// A copy of `module` with facts in its types and with the source's loops,
/// calls and names. Null after an error.
mlir::OwningOpRef<mlir::ModuleOp> prepare(mlir::ModuleOp module, Mode mode,
                                          const Options &options);

/// Brings an inferred module into the form that the printer takes.
void tidy(mlir::ModuleOp module, Mode mode, bool isLibrary);

/// The exports of a library, or the entry of a program.
llvm::SmallVector<mlir::func::FuncOp> getRoots(mlir::ModuleOp module,
                                               bool isLibrary);

} // namespace mat::fortran

#endif // MATDIALECT_LIB_TARGET_FORTRAN_PREPARE_H
