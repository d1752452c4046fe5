// The commands of matc, as a library.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_COMPILER_DRIVER_H
#define MATDIALECT_COMPILER_DRIVER_H

#include <string>
#include <vector>

namespace mat::driver {

enum class Target { Native, Wasm, Fortran };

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
  Target target = Target::Native;
  bool optimizes = true;
  /// Run in the evaluator, compiling nothing.
  bool evaluates = false;
  /// Build LLVM IR rather than a program.
  bool emitsLLVM = false;
  /// Verify the IR after every pass.
  bool verifies = false;
  bool printsStatistics = false;
  bool ignoresCache = false;
  unsigned versionLimit = 1;
  /// Zero for all cores.
  unsigned threads = 0;
};

// Each reports to stderr, and gives the exit status.
int run(const Options &options);
int build(const Options &options);
int check(const Options &options);
int explain(const Options &options);

} // namespace mat::driver

#endif // MATDIALECT_COMPILER_DRIVER_H
