// The Fortran target.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TARGET_FORTRAN_H
#define MATDIALECT_TARGET_FORTRAN_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace mat::fortran {

struct Options {
  /// Refuse what needs the runtime, and stop the program on a wrong guess.
  bool isStandalone = false;
  bool omitsChecks = false;
  /// Offer the exports of the module, and make no main program.
  bool isLibrary = false;
  bool optimizes = true;
  bool printsStatistics = false;
  /// The command line of a standalone program, if it is known already.
  std::optional<std::vector<std::string>> words = {};
};

struct SourceFile {
  std::string name, text;
  /// It is worth optimizing.
  bool isHot = true;
};

struct Project {
  /// The text of all the files, which compiles as one.
  std::string join() const;

  std::string name;
  /// Each comes after those that it uses.
  std::vector<SourceFile> files;
  /// The modules that hold the program's functions.
  std::vector<std::string> modules;
  bool isLibrary = false, usesRuntime = false, usesBlas = false,
       usesOpenMP = false;
};

/// Prints `module`, as a front end or `--mat-optimize` has left it. What goes
/// wrong is a diagnostic.
llvm::FailureOr<Project> translate(mlir::ModuleOp module,
                                   const Options &options);

/// Writes the files into `folder`, with a CMakeLists.txt.
llvm::Error writeProject(const Project &project, llvm::StringRef folder);

/// Compiles with `$FC` and `$FFLAGS`. A library comes with its modules and its
/// source.
llvm::Error build(const Project &project, llvm::StringRef output);

} // namespace mat::fortran

#endif // MATDIALECT_TARGET_FORTRAN_H
