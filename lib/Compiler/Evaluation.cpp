// Running a program that starts in the evaluator.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "HotCode.h"
#include "Runner.h"

#include "MatDialect/Compiler/Pipelines.h"
#include "MatDialect/Frontend/Fragments.h"

#include "llvm/Support/FileSystem.h"

using namespace mat;
using namespace mat::driver;

static std::string getProgramPath(const Options &options) {
  return options.files.empty() ? "" : options.files.front();
}

int driver::evaluate(const Options &options, evaluator::Tier *tier) {
  return evaluator::runEvaluated(
      {getProgramPath(options), options.includeFolders, options.encoding},
      options.code, options.words, options.printsStatistics, tier);
}

static bool isAboutCompiledCode(const Options &options) {
  return !options.optimizes || !options.optimizesMachineCode ||
         options.relaxesArithmetic || options.printsStatistics ||
         options.verifies || options.assertions != Assertions::None;
}

bool driver::startsInEvaluator(Session &session, const Options &options) {
  std::string path = getProgramPath(options);
  // These rewrite the program as a whole.
  if (!options.bindings.empty() || !options.profileInput.empty() ||
      !options.profileOutput.empty())
    return false;
  if (options.compilation ? options.compilation == Compilation::All
                          : isAboutCompiledCode(options))
    return false;
  // What is no file, such as a pipe, can be read only once.
  return !path.ends_with(".mlir") &&
         (path.empty() || llvm::sys::fs::is_regular_file(path)) &&
         suitsFragments(session.context, path, options.code,
                        {options.includeFolders, options.encoding});
}

int driver::runCompilingHotCode(Session &session, const Options &options) {
  std::vector<std::unique_ptr<native::LoadedImage>> loaded;
  auto load = [&](bool mayCompile) -> const abi::CompiledFunction * {
    if (failed(session.tailor()) ||
        (options.optimizes && failed(session.apply(buildInliningPipeline))))

      return nullptr;
    auto image = compileInProcess(session, options, mayCompile);
    return image ? &loaded.emplace_back(std::move(image))->getEntry() : nullptr;
  };
  bool isImpatient = options.compilation == Compilation::Repeated;
  return evaluate(options,
                  createCompilingTier(session, load, isImpatient).get());
}
