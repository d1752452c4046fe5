// Running a program in this process, stage by stage.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runner.h"

#include "Cache.h"

#include "MatDialect/ABI/ABI.h"
#include "MatDialect/Analysis/Observe.h"
#include "MatDialect/Builtins/Stages.h"
#include "MatDialect/Compiler/Pipelines.h"
#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Program.h"
#include "MatDialect/Runtime/Unicode.h"
#include "MatDialect/Transforms/Assertions.h"
#include "MatDialect/Transforms/Stages.h"

#include "mlir/AsmParser/AsmParser.h"

using namespace mlir;
using namespace mat;
using namespace mat::driver;

std::unique_ptr<native::LoadedImage>
driver::compileInProcess(Session &session, const Options &options,
                         bool mayCompile) {
  std::optional<CacheEntry> cache;
  if (!options.ignoresCache && !options.verifies && !options.printsIR)
    cache.emplace(*session.module, options);
  std::optional<native::Image> image = cache ? cache->read() : std::nullopt;
  if (!image && !mayCompile)
    return nullptr;
  if (!image) {
    size_t warnings = session.getNumDiagnostics();
    if (failed(session.lower()) ||
        failed(
            session.report(native::compile(*session.module).moveInto(image))))
      return nullptr;
    // A warning of the optimizer must be given on every run.
    if (cache && session.getNumDiagnostics() == warnings)
      cache->write(*image);
  }
  std::unique_ptr<native::LoadedImage> loaded;
  (void)session.report(native::load(std::move(*image)).moveInto(loaded));
  return loaded;
}

namespace {
class Runner {
public:
  Runner(Session &session, const Options &options)
      : session(session), options(options) {}

  int run() {
    if (options.optimizes && failed(session.apply(buildInliningPipeline)))
      return 1;
    const abi::CompiledFunction *entry = load();
    if (!entry)
      return 1;
    auto body = [&](runtime::Context &context,
                    std::span<const runtime::Value> arguments) {
      context.state<runtime::Handover>().runStage =
          [this](runtime::Call &call) { return runStage(call); };
      if (options.assertions == Assertions::Facts)
        installFactChecker(context);
      return abi::callForEffect(context, *entry, arguments);
    };
    return runtime::runProgram(body, options.words, options.printsStatistics);
  }

private:
  /// Null after an error.
  const abi::CompiledFunction *load() {
    // Each stage costs some milliseconds, however little it does.
    constexpr size_t maxStages = 16;
    if (options.optimizes && marked.size() < maxStages) {
      markStages(*session.module, marked.size());
      marked.emplace_back(session.module->clone());
    }
    loaded.push_back(compileInProcess(session, options));
    return loaded.back() ? &loaded.back()->getEntry() : nullptr;
  }

  runtime::Status runStage(runtime::Call &call) {
    auto module = unsigned(runtime::elementAsDouble(call[0])),
         mark = unsigned(runtime::elementAsDouble(call[1]));
    std::span types = call.args.subspan(2);
    std::span values = std::span(call.context.state<runtime::Handover>().values)
                           .last(types.size());
    SeenExtents extents;
    for (const runtime::Value &value : values)
      extents.add(value);
    SmallVector<Type, 0> key;
    for (auto [type, value] : llvm::zip(types, values)) {
      Fact known = getFact(
          parseType(runtime::toUtf8(runtime::textOf(type)), &session.context));
      key.push_back(BoxType::get(
          &session.context, sharpen(&session.context, known, value, &extents)));
    }
    const abi::CompiledFunction *stage = stages.lookup({module, mark, key});
    if (!stage) {
      session.module = buildStage(
          *marked[module], mark,
          llvm::map_to_vector(key, [](Type type) { return getFact(type); }));
      stage = stages[{module, mark, key}] = load();
    }
    if (!stage)
      return call.context.raise(
          "MatDialect:compile",
          "The rest of this function could not be compiled.");
    return abi::callForEffect(call.context, *stage, {});
  }

  Session &session;
  const Options &options;
  /// The modules as they were before inference, by number.
  std::vector<OwningOpRef<ModuleOp>> marked;
  std::vector<std::unique_ptr<native::LoadedImage>> loaded;
  DenseMap<std::tuple<unsigned, unsigned, SmallVector<Type, 0>>,
           const abi::CompiledFunction *>
      stages;
};
} // namespace

int driver::runInProcess(Session &session, const Options &options) {
  return Runner(session, options).run();
}
