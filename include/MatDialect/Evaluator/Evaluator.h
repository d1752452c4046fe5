// Running MATLAB by walking its syntax tree.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_EVALUATOR_EVALUATOR_H
#define MATDIALECT_EVALUATOR_EVALUATOR_H

#include "MatDialect/Runtime/Callable.h"

namespace mat::evaluator {

/// A file that a compiled program carries, so that it runs without the
/// original.
struct ProvidedFile {
  std::string path, shownPath, text;
};

class Tier;

struct Options {
  /// The file that the program starts in, if any. Its folder is searched first.
  std::string program;
  /// The folders of `-I`.
  std::vector<std::string> folders;
  /// The encoding of source files; empty for UTF-8.
  std::string encoding;
  std::vector<ProvidedFile> files = {};
};

/// Makes the evaluator the context's resolver, so that the program can load,
/// while it runs, whatever was not compiled.
void installEvaluator(runtime::Context &context, const Options &options);

/// Lets evaluated code call `compiled` in place of the function that
/// `syntax::getFunctionKey` calls `key`. Requires `installEvaluator`.
void registerCompiled(runtime::Context &context, std::string key, uint32_t line,
                      const runtime::Callable &compiled);

/// Runs `code` in the current frame, as `eval` would, except that it may end in
/// functions as a script may. Requires `installEvaluator`.
runtime::Status runScriptText(runtime::Context &context, std::string_view code);

/// Runs `options.program`, or `code` if that is empty, as `matc run` does.
/// Returns the exit status. What is repeated is offered to `tier`, if any.
int runEvaluated(const Options &options, const std::string &code,
                 std::span<const std::string> words, bool printsStatistics,
                 Tier *tier = nullptr);

} // namespace mat::evaluator

#endif // MATDIALECT_EVALUATOR_EVALUATOR_H
