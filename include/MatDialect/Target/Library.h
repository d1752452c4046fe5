// Libraries that C calls.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TARGET_LIBRARY_H
#define MATDIALECT_TARGET_LIBRARY_H

#include "MatDialect/Target/Native.h"
#include "MatDialect/Transforms/Exports.h"

namespace llvm {
class Module;
}

namespace mat {

/// `text` with an underscore for whatever C does not allow in a name.
std::string makeCName(llvm::StringRef text);

/// Defines a function `prefix` + NAME for each export of a translated module.
/// It is `matFunctionCall` with a MatContext in place of the handle.
void addExportFunctions(llvm::Module &module, llvm::ArrayRef<Export> exports,
                        llvm::StringRef prefix);

namespace native {
/// Writes `output`.so and `output`.h from a lowered module.
llvm::Error buildLibrary(mlir::ModuleOp module, llvm::ArrayRef<Export> exports,
                         llvm::StringRef output, Processor processor);
} // namespace native

} // namespace mat

#endif // MATDIALECT_TARGET_LIBRARY_H
