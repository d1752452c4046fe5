// Which builtins do implicit expansion.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_BUILTINS_EXPANSION_H
#define MATDIALECT_BUILTINS_EXPANSION_H

#include "MatDialect/Builtins/Builtin.h"

namespace mat::runtime {

/// Whether the shape equation of `row` says so. `bsxfun` then adds nothing.
inline bool expandsOperands(const Builtin &row) {
  return std::string_view(row.rules.shape).find("broadcast(A,B)") !=
         std::string_view::npos;
}

} // namespace mat::runtime

#endif // MATDIALECT_BUILTINS_EXPANSION_H
