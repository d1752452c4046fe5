// What Debian's compiler-rt for wasm32 calls, and its WASI libc lacks.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include <cstdint>
#include <cstdlib>

extern "C" {
uintptr_t __stack_chk_guard = 0xff0a0000;
[[noreturn]] void __stack_chk_fail() { std::abort(); }
}
