// Facts of handles that may have one of several targets.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_IR_HANDLES_H
#define MATDIALECT_IR_HANDLES_H

// Such a fact has no `constant`. Its members are the facts that it would have
// for each target, with that target's captures.

#include "MatDialect/IR/MatOps.h"

namespace mat {

inline constexpr unsigned maxTargets = 4;

/// A fact for each target that `handle` may have, or none if that is unknown.
llvm::SmallVector<Fact, 1> getTargets(const Fact &handle);

/// The members of a handle that is `a` or `b`. `combine` joins two facts of one
/// target.
mlir::DictionaryAttr joinTargets(const Fact &a, const Fact &b,
                                 Fact (Fact::*combine)(const Fact &) const);

/// What `func2str` gives for a handle to `target`, a symbol or a builtin's
/// name. Compiled code tells targets apart by it.
llvm::StringRef
getTargetName(mlir::Attribute target,
              llvm::function_ref<mlir::func::FuncOp(mlir::StringAttr)> find);

} // namespace mat

#endif // MATDIALECT_IR_HANDLES_H
