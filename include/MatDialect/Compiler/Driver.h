// The commands of matc, as a library.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_COMPILER_DRIVER_H
#define MATDIALECT_COMPILER_DRIVER_H

#include "MatDialect/Transforms/Versioning.h"
#include <optional>

#include <string>
#include <vector>

namespace mat::driver {

enum class Target { Native, Wasm, Fortran };

enum class ReportFormat { Text, JSON, HTML };

/// Which beliefs of the optimizer a program tests while it runs.
enum class Assertions { None, Facts, Checks };

/// What `run` compiles. It evaluates the rest.
enum class Compilation {
  /// What turns out to be worth it.
  Hot,
  /// Each loop and function that runs twice.
  Repeated,
  All,
};

struct Options {
  /// A `.m` or `.mlir` file, or else `code`. `check` takes several, and
  /// folders.
  std::vector<std::string> files;
  std::string code;
  /// The arguments of the program.
  std::vector<std::string> words;
  std::string output;
  std::vector<std::string> includeFolders;
  std::string encoding;
  /// Build a library of the files' functions rather than a program.
  bool isLibrary = false;
  /// The signatures of `--export`.
  std::vector<std::string> exports;
  /// The passes that a host runs in place of `--mat-optimize`.
  std::optional<std::string> pipeline;
  /// Functions that the embedding program supplies.
  std::vector<std::string> hostFunctions;
  Target target = Target::Native;
  /// By default `Hot`, unless another option is about compiled code.
  std::optional<Compilation> compilation;
  /// Build for this processor alone.
  bool tunesForHost = false;
  /// For Fortran: where to write the sources, whether to do without the
  /// runtime, and whether to leave checks out.
  std::string sourceFolder;
  bool isStandalone = false, omitsChecks = false;
  bool optimizes = true;
  /// Let LLVM optimize too, which takes most of the time.
  bool optimizesMachineCode = true;
  /// Let compiled code reassociate and contract.
  bool relaxesArithmetic = false;
  /// Run in the evaluator, compiling nothing.
  bool evaluates = false;
  /// Build LLVM IR rather than a program.
  bool emitsLLVM = false;
  /// Verify the IR after every pass.
  bool verifies = false;
  /// Print each module that is compiled, once it is optimized.
  bool printsIR = false;
  Assertions assertions = Assertions::None;
  /// Of `explain`. Without one, it follows from the name of `output`.
  std::optional<ReportFormat> format;
  bool printsStatistics = false;
  bool ignoresCache = false;
  unsigned versionLimit = defaultVersionLimit;
  MergeHeuristic mergeHeuristic = MergeHeuristic::Similarity;
  unsigned mergeSeed = 0;
  /// `NAME=EXPR`, for each parameter of the entry that is made constant.
  std::vector<std::string> bindings;
  /// The profile that the program records, and the one that it is compiled
  /// with.
  std::string profileOutput, profileInput;
  /// Zero for all cores.
  unsigned threads = 0;
};

/// A diagnostic. Without a place, `file` is empty.
struct Message {
  enum Severity { Note, Warning, Error, Remark };
  /// As `file:line:column: severity: text`.
  std::string str() const;

  Severity severity;
  std::string text, file;
  unsigned line = 0, column = 0;
};

// Each reports to stderr, and gives the exit status.
int run(const Options &options);
int build(const Options &options);
int check(const Options &options);
int explain(const Options &options);

} // namespace mat::driver

#endif // MATDIALECT_COMPILER_DRIVER_H
