// How a function is called in Fortran.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_FORTRAN_INTERFACE_H
#define MATDIALECT_LIB_TARGET_FORTRAN_INTERFACE_H

#include "Operations.h"

namespace mat::fortran {

struct Dummy {
  /// As the source has it.
  std::string name;
  /// Of the kind None if it is left out.
  Storage storage;
  /// The result that a parameter is updated to, or the parameter that a result
  /// updates. The two are one argument with `intent(inout)`.
  std::optional<unsigned> partner = {};
};

struct Interface {
  mlir::func::FuncOp function;
  std::string name;
  std::vector<Dummy> parameters, results;
  /// It has one result and cannot leave halfway, so it is a Fortran function.
  bool isFunction = false;
  /// It has no effect, except that it may stop the program.
  bool isPure = true;
  bool isRecursive = false;
  /// It has an OpenMP directive, or calls a procedure with one.
  bool hasThreads = false;
  /// Other programs call it, so no argument is dropped or updated.
  bool isExported = false;
};

/// The interfaces of all the functions that roots reach.
class Interfaces {
public:
  Interfaces(mlir::ModuleOp module, llvm::ArrayRef<mlir::func::FuncOp> roots,
             Mode mode, bool isLibrary);

  Interface &get(mlir::func::FuncOp function) { return all[function]; }
  /// That of the function which `op` calls or makes a handle to, if any.
  Interface *getCallee(mlir::Operation *op);
  /// Whether `op` changes nothing and runs none of the program's impure code.
  bool isPure(mlir::Operation *op);

  /// In the order in which they are reached.
  llvm::MapVector<mlir::Operation *, Interface> all;

private:
  void describe(Interface &interface, Mode mode);
  void findImpurity(Mode mode);

  mlir::SymbolTable symbols;
};

} // namespace mat::fortran

#endif // MATDIALECT_LIB_TARGET_FORTRAN_INTERFACE_H
