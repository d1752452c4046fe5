// Out of SSA: which operations are statements, and which values share a
// variable. SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_FORTRAN_VARIABLES_H
#define MATDIALECT_LIB_TARGET_FORTRAN_VARIABLES_H

#include "Bounds.h"
#include "Interface.h"
#include "Names.h"

#include <deque>

namespace mat::fortran {

struct Variable {
  enum Role : uint8_t { Local, Constant, In, InOut, Out };

  bool isDummy() const { return role >= In; }

  std::string name;
  Storage storage;
  Role role = Local;
  /// The source has no name for it.
  bool isTemporary = false;
  /// The definition of a constant.
  mlir::Operation *definition = nullptr;
};

/// An operation is a statement, with the tree of operations that only it uses
/// as its expression. The values that statements define have variables, and
/// those of one name share a variable wherever their types and lives allow.
class Variables {
public:
  Variables(Interface &interface, Interfaces &interfaces, const Loops &loops,
            Bounds &bounds, Mode mode, Names &names);

  /// Whether `op` is printed as a part of the statement that uses it.
  bool isInlined(mlir::Operation *op) const { return roots.contains(op); }
  bool isStatement(mlir::Operation *op) const;
  /// Null if the value needs none.
  Variable *get(mlir::Value value) const {
    return variables.lookup(resolve(value));
  }
  /// The values with variables that a statement reads, once for each time.
  llvm::ArrayRef<mlir::Value> getLeaves(mlir::Operation *statement) {
    return leaves[statement];
  }
  /// Whether nothing needs `value` after `statement` has read it.
  bool dies(mlir::Value value, mlir::Operation *statement) const {
    return deaths.contains({resolve(value), statement});
  }
  bool isLiveInto(mlir::Value value, mlir::Block *block);
  /// The values that are live on some way out of `block`.
  llvm::SmallVector<mlir::Value> getLiveOut(mlir::Block *block);
  /// The first line of a statement.
  unsigned getFirstLine(mlir::Operation *statement) const {
    return lines.lookup(statement);
  }
  CountedLoop *getLoop(mlir::Block *header);
  /// The loop that `op` gives the range of, if that is a `do` over integers.
  CountedLoop *getLoop(RangeCountOp op);

  /// In the order of their first definitions.
  std::deque<Variable> all;
  /// Null for those that are left out.
  std::vector<Variable *> parameters, results;
  llvm::DenseMap<mlir::Block *, TryOp> handlers;
  llvm::SmallVector<mlir::Block *> order;

private:
  friend class Coalescer;
  using ValueSet =
      llvm::SetVector<mlir::Value, llvm::SmallVector<mlir::Value, 0>>;

  void findLoops(const Loops &loops);
  void plantTrees(mlir::Block &block);
  void findLeaves(mlir::Block &block);
  bool needsVariable(mlir::Value value) const;
  llvm::SmallVector<mlir::Value> getDefinitions(mlir::Block *block);
  void findLiveness();

  Interfaces &interfaces;
  Mode mode;
  /// For each inlined operation, its statement.
  llvm::DenseMap<mlir::Operation *, mlir::Operation *> roots;
  /// The counters of loops, and what steps them, which `do` replaces.
  llvm::DenseSet<mlir::Operation *> absorbed;
  llvm::DenseSet<mlir::Value> hidden;
  llvm::DenseMap<mlir::Block *, CountedLoop> counted;
  llvm::DenseMap<mlir::Operation *, llvm::SmallVector<mlir::Value, 2>> leaves;
  llvm::DenseMap<mlir::Operation *, unsigned> lines;
  llvm::DenseMap<mlir::Block *, ValueSet> liveIn;
  llvm::DenseSet<std::pair<mlir::Value, mlir::Operation *>> deaths;
  llvm::DenseMap<mlir::Value, Variable *> variables;
};

/// Gives the values of `variables` their variables.
void coalesce(Variables &variables, Interface &interface, const Loops &loops,
              Bounds &bounds, Names &names);

} // namespace mat::fortran

#endif // MATDIALECT_LIB_TARGET_FORTRAN_VARIABLES_H
