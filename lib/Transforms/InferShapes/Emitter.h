// Writing specializations out as functions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_INFERSHAPES_EMITTER_H
#define MATDIALECT_LIB_TRANSFORMS_INFERSHAPES_EMITTER_H

#include "Inference.h"

#include "llvm/ADT/StringSet.h"

namespace mat::inference {

/// The type of a value that was `declared`, and of which `fact` is known.
mlir::Type refine(mlir::Type declared, const Fact &fact);

/// Replaces the functions of a module by the specializations that they reach.
class ModuleEmitter {
public:
  ModuleEmitter(mlir::ModuleOp module, Specializer &specializer)
      : specializer(specializer), module(module) {}

  void run();
  /// Declares the function of `specialization`, whose body will follow.
  mlir::func::FuncOp require(Specialization &specialization);
  /// Requires the roots of the functions that `op` names.
  void requireCallees(mlir::Operation *op);
  std::string makeName(const llvm::Twine &stem);

  Specializer &specializer;
  llvm::DenseSet<mlir::Operation *> warned;

private:
  void drain();

  mlir::ModuleOp module;
  llvm::StringSet<> names;
  std::deque<Specialization *> pending;
  /// The specializations that have guards, and the names that those call.
  llvm::MapVector<Source *,
                  llvm::SmallVector<std::pair<Specialization *, std::string>>>
      resumers;
};

/// Fills in `specialization.emitted`. Gives the name that its guards call, if
/// it has any.
std::string emitBody(ModuleEmitter &parent, Specialization &specialization);

/// Takes back the block arguments in `added` that only ever hold one value.
void removeNeedlessArguments(mlir::func::FuncOp function,
                             llvm::ArrayRef<mlir::BlockArgument> added);

} // namespace mat::inference

#endif // MATDIALECT_LIB_TRANSFORMS_INFERSHAPES_EMITTER_H
