// Modules that offer several functions, whose arguments may be typed.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TRANSFORMS_EXPORTS_H
#define MATDIALECT_TRANSFORMS_EXPORTS_H

// An export is a public function that takes and gives boxes. Its code assumes
// the types that were stated for it, so whoever calls it must check them.

#include "MatDialect/ABI/Exports.h"
#include "MatDialect/IR/MatOps.h"

#include "llvm/Support/Error.h"

namespace mat {

/// What `--export` says, as in `f(double(:,:), double)`.
struct Signature {
  static llvm::Expected<Signature> parse(llvm::StringRef text);
  std::string str() const;

  std::string name;
  /// None if only the name was given.
  std::optional<std::vector<abi::ArgumentType>> types;
};

/// What holds of every value that `type` accepts.
Fact getFact(const abi::ArgumentType &type);

struct Export : Signature {
  mlir::func::FuncOp function;
  /// The last of each may be `varargin` or `varargout`.
  std::vector<std::string> parameterNames, resultNames;
  bool isInitializer() const { return name == abi::initializerName; }
};

/// The exports of a module that has not been lowered. What they say outlasts
/// that, except for `function`.
std::vector<Export> getExports(mlir::ModuleOp module);

/// Makes `function` an export without types.
void markExport(mlir::func::FuncOp function, llvm::StringRef name);

/// Gives the exports of `module` the types that `signatures` state.
mlir::LogicalResult typeExports(mlir::ModuleOp module,
                                llvm::ArrayRef<Signature> signatures);

/// Replaces an export by a copy that is only ever called with as many arguments
/// as `facts`, of which those hold. Other functions still call the original.
mlir::func::FuncOp assumeArguments(mlir::func::FuncOp exported,
                                   llvm::ArrayRef<Fact> facts);

} // namespace mat

#endif // MATDIALECT_TRANSFORMS_EXPORTS_H
