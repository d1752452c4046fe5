// What matc explain finds, and the steps that find and print it.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_COMPILER_EXPLAIN_EXPLANATION_H
#define MATDIALECT_LIB_COMPILER_EXPLAIN_EXPLANATION_H

#include "MatDialect/Compiler/Driver.h"
#include "MatDialect/IR/MatOps.h"
#include "MatDialect/Syntax/SearchPath.h"

#include <map>
#include <set>

namespace mat::driver::explaining {

struct Place {
  auto operator<=>(const Place &) const = default;
  /// A position in `Explanation::files`.
  unsigned file;
  unsigned line, column;
};

/// Something that costs time and that the optimizer has left.
struct Finding {
  auto operator<=>(const Finding &) const = default;
  Place place;
  std::string kind, reason, advice;
};

/// The user's functions after one pass.
struct Snapshot {
  std::string pass, text;
  /// The lines of `text`, from one, and where each comes from.
  std::vector<std::pair<unsigned, Place>> origins;
};

class Explanation {
public:
  explicit Explanation(const Options &options);

  /// The innermost place in the user's own files that `loc` names.
  std::optional<Place> locate(mlir::Location loc);
  /// How often the profile saw the line of `place` run.
  uint64_t getCount(const Place &place) const;
  /// The hottest first, and otherwise in the order of the source.
  std::vector<Finding> getSortedFindings() const;

  std::vector<const syntax::Source *> files;
  /// By file and line, then by name: all that a variable is assigned there.
  std::map<std::pair<unsigned, unsigned>,
           std::map<std::string, std::set<std::string>>>
      variables;
  std::set<Finding> findings;
  std::map<std::pair<unsigned, unsigned>, uint64_t> counts;
  std::vector<Snapshot> snapshots;

private:
  syntax::SearchPath reader;
  syntax::Source commandLine;
  llvm::StringMap<std::optional<unsigned>> numbers;
};

/// The functions that run unless a guess proves wrong.
llvm::SmallVector<mlir::func::FuncOp> getUsualFunctions(mlir::ModuleOp module);

/// As in "?x3 double".
std::string describe(const Fact &fact);

/// Marks each assignment of a module that has just been imported.
void probeVariables(mlir::ModuleOp module);
/// Reads the marks once inference has run.
void readProbes(mlir::ModuleOp module, Explanation &explanation);

/// What the passes said they had to leave.
struct Remark {
  mlir::Location loc;
  std::string pass, reason;
};
/// Adds what is left in an optimized module.
void findCosts(mlir::ModuleOp module, llvm::ArrayRef<Remark> remarks,
               Explanation &explanation);

void printText(llvm::raw_ostream &os, const Explanation &explanation);
void printJSON(llvm::raw_ostream &os, const Explanation &explanation);
void printHTML(llvm::raw_ostream &os, const Explanation &explanation);

} // namespace mat::driver::explaining

#endif // MATDIALECT_LIB_COMPILER_EXPLAIN_EXPLANATION_H
