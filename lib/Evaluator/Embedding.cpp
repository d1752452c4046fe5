// The rows by which a compiled program brings in the evaluator.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Builtins/Arguments.h"
#include "MatDialect/Evaluator/Evaluator.h"

using namespace mat;
using namespace mat::runtime;

namespace {
struct WaitingFiles final : ContextState {
  std::vector<evaluator::ProvidedFile> files;
  /// The programs that have been installed.
  std::vector<std::string> installed;
};
} // namespace

MAT_BUILTIN(
    provide_file_, .arguments = {3, 3}, .results = 0, .effects = Effects::Any,
    .summary = "Keeps a file for the evaluator that is about to be installed, "
               "given its "
               "absolute path, the path that messages show, and its text.") {
  call.context.state<WaitingFiles>().files.push_back({toUtf8(textOf(call[0])),
                                                      toUtf8(textOf(call[1])),
                                                      toUtf8(textOf(call[2]))});
  return Status::Ok;
}

MAT_BUILTIN(install_evaluator_, .arguments = {2, many}, .results = 0,
            .effects = Effects::Any,
            .summary = "Installs the evaluator, given the program's file, the "
                       "encoding and the folders to search.") {
  evaluator::Options options{
      toUtf8(textOf(call[0])), {}, toUtf8(textOf(call[1]))};
  for (const Value &folder : call.args.subspan(2))
    options.folders.push_back(toUtf8(textOf(folder)));
  auto &[files, installed] = call.context.state<WaitingFiles>();
  options.files = std::exchange(files, {});
  // The entry function may be called again.
  if (std::ranges::count(installed, options.program))
    return Status::Ok;
  installed.push_back(options.program);
  evaluator::installEvaluator(call.context, options);
  return Status::Ok;
}

MAT_BUILTIN(export_, .arguments = {3, 3}, .results = 0, .effects = Effects::Any,
            .summary = "Has the evaluator call this handle's function in place "
                       "of the one with this key and line.") {
  evaluator::registerCompiled(call.context, toUtf8(textOf(call[0])),
                              uint32_t(*call[1].data<double>()),
                              handleCallee(call[2]));
  return Status::Ok;
}
