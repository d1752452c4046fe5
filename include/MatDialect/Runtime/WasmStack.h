// The stacks that WebAssembly modules are linked with.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_WASMSTACK_H
#define MATDIALECT_RUNTIME_WASMSTACK_H

#include <cstddef>

namespace mat::runtime {

inline constexpr size_t wasmCommandStack = 8 << 20;

/// Calls may use half of it, and must run out of that before they exhaust the
/// megabyte that a JavaScript engine has for its own frames.
inline constexpr size_t wasmLibraryStack = 1 << 20;

} // namespace mat::runtime

#endif // MATDIALECT_RUNTIME_WASMSTACK_H
