// Whether a fact is true of a value.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_ANALYSIS_HOLDS_H
#define MATDIALECT_ANALYSIS_HOLDS_H

#include "MatDialect/IR/Fact.h"
#include "MatDialect/Runtime/Value.h"

namespace mat {

/// The least that a fact may say of `value`.
Fact::Complexity getComplexity(const runtime::Value &value);

/// Says whether `symbol` may stand for `extent`.
using SymbolTest = llvm::function_ref<bool(unsigned symbol, int64_t extent)>;

/// It uses none of the lattice's operations, so that it can test them. Without
/// `agrees`, symbols are ignored. The target of a handle is not compared.
bool holds(const Fact &fact, const runtime::Value &value,
           SymbolTest agrees = nullptr);

} // namespace mat

#endif // MATDIALECT_ANALYSIS_HOLDS_H
