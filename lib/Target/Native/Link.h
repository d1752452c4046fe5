// Linking compiled code with the runtime.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_NATIVE_LINK_H
#define MATDIALECT_LIB_TARGET_NATIVE_LINK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace mat::native {

/// Links the object file whose content is `object` into `output`. `options`
/// come before the runtime's archives.
llvm::Error linkWithRuntime(llvm::StringRef object, llvm::StringRef output,
                            llvm::ArrayRef<std::string> options = {});

/// Likewise for a program that needs nothing but glibc from the machine that
/// runs it. Libraries that have no archive are copied beside it.
llvm::Error linkProgram(llvm::StringRef object, llvm::StringRef output);

} // namespace mat::native

#endif // MATDIALECT_LIB_TARGET_NATIVE_LINK_H
