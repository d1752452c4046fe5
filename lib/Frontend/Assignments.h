// Which uses of a name may come before it is assigned.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_FRONTEND_ASSIGNMENTS_H
#define MATDIALECT_LIB_FRONTEND_ASSIGNMENTS_H

#include "MatDialect/Syntax/AST.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"

namespace mat::frontend {

/// Adds the names and handles in `function` that some path reaches with no
/// variable of that name. Only those can mean a function.
void findUnassignedUses(const syntax::Function &function,
                        llvm::DenseSet<const syntax::Expr *> &uses);

/// The slots that `statements` may read before they assign them.
llvm::BitVector findExposedReads(const syntax::Scope &scope,
                                 llvm::ArrayRef<syntax::Stmt *> statements);

} // namespace mat::frontend

#endif // MATDIALECT_LIB_FRONTEND_ASSIGNMENTS_H
