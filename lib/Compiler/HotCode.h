// Compiling the parts of an evaluated program that turn out to be hot.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_COMPILER_HOTCODE_H
#define MATDIALECT_LIB_COMPILER_HOTCODE_H

#include "Session.h"

#include "MatDialect/ABI/ABI.h"
#include "MatDialect/Evaluator/Tier.h"

namespace mat::driver {

/// Gives the entry of the session's module, which is fresh from import. Null
/// after an error, or if it is not cached and may not be compiled.
using LoadFn = std::function<const abi::CompiledFunction *(bool mayCompile)>;

/// An impatient tier compiles whatever runs twice.
std::unique_ptr<evaluator::Tier>
createCompilingTier(Session &session, LoadFn load, bool isImpatient);

} // namespace mat::driver

#endif // MATDIALECT_LIB_COMPILER_HOTCODE_H
