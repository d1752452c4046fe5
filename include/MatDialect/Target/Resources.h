// The files that are installed with the compiler.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TARGET_RESOURCES_H
#define MATDIALECT_TARGET_RESOURCES_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace mat {

/// The path of the executable or shared library that holds the compiler.
const std::string &getCompilerPath();

/// The absolute path of a file or folder of the installed tree, such as
/// `lib/libMatRuntime.a`. The compiler lies one folder below the tree's root,
/// in `bin` or `lib`, and a build tree has the same layout. It is an error if
/// nothing is there.
llvm::Expected<std::string> findResource(const llvm::Twine &relativePath);

} // namespace mat

#endif // MATDIALECT_TARGET_RESOURCES_H
