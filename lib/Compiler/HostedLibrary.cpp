// Functions that are compiled into this process for a host to call.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A function without stated types is compiled when it is called, for what its
// arguments are. A later call that none of its versions fits makes another,
// which also covers the latest one of the same classes, so that few are needed.

#include "MatDialect/Compiler/HostedLibrary.h"

#include "Remarks.h"
#include "Runner.h"

#include "MatDialect/Analysis/Holds.h"
#include "MatDialect/Analysis/Observe.h"
#include "MatDialect/Compiler/Pipelines.h"
#include "MatDialect/IR/ExportAttributes.h"
#include "MatDialect/Runtime/Struct.h"
#include "MatDialect/Runtime/Unicode.h"
#include "MatDialect/Transforms/Exports.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/Passes.h"

#include <deque>

using namespace mlir;
using namespace mat;
using namespace mat::driver;
using runtime::Status;

namespace {
/// A session whose errors become those of a context.
class HostedSession {
public:
  HostedSession(Options given, Listener listener)
      : options(std::move(given)), session(options) {
    session.receive = [this, listener](const Message &message) {
      if (message.severity == Message::Error)
        errors += message.str();
      listener.receive(message);
    };
    if (!listener.wantsRemarks)
      return;
    options.ignoresCache = true;
    listenToRemarks(session.context,
                    [](Location loc, StringRef, StringRef reason) {
                      emitRemark(loc, reason);
                    });
  }

  Status check(runtime::Context &context, LogicalResult result) {
    if (succeeded(result))
      return Status::Ok;
    std::string text = StringRef(std::exchange(errors, "")).rtrim().str();
    return context.raise("MatDialect:compile", "%s",
                         text.empty() ? "The code could not be compiled."
                                      : text.c_str());
  }

  LogicalResult parse(StringRef ir) {
    session.module = parseSourceString<ModuleOp>(ir, &session.context, "ir");
    return success(bool(session.module));
  }

  Status runPasses(runtime::Context &context, StringRef pipeline) {
    registerPasses();
    std::string problem;
    llvm::raw_string_ostream os(problem);
    PassManager passes(&session.context, ModuleOp::getOperationName(),
                       PassManager::Nesting::Implicit);
    if (!pipeline.empty() && failed(parsePassPipeline(pipeline, passes, os)))
      return context.raise("MatDialect:compile", "%s", problem.c_str());
    return check(context, passes.run(*session.module));
  }

  Options options;
  Session session;

private:
  std::string errors;
};

class Library;

struct Function : runtime::Callable {
  struct Version {
    SmallVector<Fact, 0> arguments;
    const abi::CompiledFunction *code;
  };

  Library &library;
  Export exported;
  std::vector<Version> versions = {};
  /// For whatever arguments the export takes.
  const abi::CompiledFunction *general = nullptr;
};

class Library final : public runtime::ContextState, public HostedSession {
public:
  using HostedSession::HostedSession;

  runtime::Result<runtime::Value> open(runtime::Context &context);

private:
  static Status enter(const runtime::Callable &self, runtime::Call &call);
  Function &add(const Export &exported);
  runtime::Result<const abi::CompiledFunction *> select(Function &function,
                                                        runtime::Call &call);
  SmallVector<Fact, 0> generalize(const Function &function,
                                  std::span<const runtime::Value> args);
  runtime::Result<const abi::CompiledFunction *>
  compile(runtime::Context &context, const Export &exported,
          std::optional<ArrayRef<Fact>> arguments = std::nullopt);

  /// Every export, before inference.
  OwningOpRef<ModuleOp> whole;
  std::deque<Function> functions;
  std::vector<std::unique_ptr<native::LoadedImage>> images;
};
} // namespace

/// Whether optimizing all of `module` is quick, so that it may as well be hot.
static bool isSmall(ModuleOp module) {
  constexpr size_t maxOperations = 300;
  size_t count = 0;
  module.walk([&](Operation *) { ++count; });
  return count <= maxOperations;
}

runtime::Result<const abi::CompiledFunction *>
Library::compile(runtime::Context &context, const Export &exported,
                 std::optional<ArrayRef<Fact>> arguments) {
  session.module = whole->clone();
  func::FuncOp entry;
  for (Export &other : getExports(*session.module)) {
    other.function->removeAttr(exportAttribute);
    if (other.name == exported.name) {
      entry = other.function;
    } else {
      other.function->removeAttr(attr::entry);
      other.function.setPrivate();
    }
  }
  if (arguments)
    entry = assumeArguments(entry, *arguments);
  MAT_TRY(check(context, session.apply([](OpPassManager &passes) {
    passes.addPass(createSymbolDCEPass());
  })));
  if (arguments && isSmall(*session.module))
    entry->setAttr(repeatedAttribute, UnitAttr::get(&session.context));
  images.push_back(compileInProcess(session, options));
  MAT_TRY(check(context, success(bool(images.back()))));
  return &images.back()->getEntry();
}

SmallVector<Fact, 0> Library::generalize(const Function &function,
                                         std::span<const runtime::Value> args) {
  auto facts = llvm::map_to_vector<0>(args, [&](const runtime::Value &value) {
    return sharpen(&session.context, Fact(), value);
  });
  for (const Function::Version &version : llvm::reverse(function.versions)) {
    if (!llvm::equal(version.arguments, facts,
                     [](const Fact &a, const Fact &b) {
                       return a.classes == b.classes &&
                              a.shape.isScalar() == b.shape.isScalar();
                     }))
      continue;
    for (auto [fact, earlier] : llvm::zip(facts, version.arguments))
      fact = earlier.widen(fact);
    break;
  }
  return facts;
}

runtime::Result<const abi::CompiledFunction *>
Library::select(Function &function, runtime::Call &call) {
  constexpr size_t maxVersions = 12;
  if (const auto &types = function.exported.types)
    MAT_TRY(
        abi::checkArguments(call.context, function.name, *types, call.args));
  for (const auto &[arguments, code] : function.versions)
    if (llvm::equal(arguments, call.args,
                    [](const Fact &fact, const runtime::Value &value) {
                      return holds(fact, value);
                    }))
      return code;
  if (function.general)
    return function.general;
  if (options.optimizes && function.versions.size() < maxVersions) {
    SmallVector<Fact, 0> facts = generalize(function, call.args);
    auto *code = MAT_TRY(compile(call.context, function.exported, facts));
    function.versions.push_back({facts, code});
    return code;
  }
  return function.general = MAT_TRY(compile(call.context, function.exported));
}

Status Library::enter(const runtime::Callable &self, runtime::Call &call) {
  auto &function = const_cast<Function &>(static_cast<const Function &>(self));
  const runtime::Callable &code =
      MAT_TRY(function.library.select(function, call))->callable;
  return code.entry(code, call);
}

Function &Library::add(const Export &exported) {
  auto count = [&](const std::vector<std::string> &names, StringRef variadic) {
    return int32_t(names.size()) *
           (exported.function->hasAttr(variadic) ? -1 : 1);
  };
  Function &function = functions.emplace_back(
      Function{{nullptr, enter, count(exported.parameterNames, attr::varargin),
                count(exported.resultNames, attr::varargout)},
               *this,
               exported});
  function.name = function.exported.name.c_str();
  return function;
}

runtime::Result<runtime::Value> Library::open(runtime::Context &context) {
  if (options.pipeline) {
    MAT_TRY(runPasses(context, *options.pipeline));
    (*session.module)
        ->setAttr(optimizedAttribute, UnitAttr::get(&session.context));
  } else if (options.optimizes) {
    MAT_TRY(check(context, session.apply(buildInliningPipeline)));
  }
  whole = std::move(session.module);
  runtime::Value handles = MAT_TRY(runtime::makeStruct(context, {}));
  for (const Export &exported : getExports(*whole)) {
    if (exported.isInitializer()) {
      MAT_TRY(abi::callForEffect(context, *MAT_TRY(compile(context, exported)),
                                 {}));
      continue;
    }
    Function &function = add(exported);
    if (exported.types || options.pipeline)
      function.general = MAT_TRY(compile(context, exported));
    MAT_TRY(runtime::setField(context, handles, runtime::toUtf16(exported.name),
                              MAT_TRY(makeHandle(context, function))));
  }
  return handles;
}

runtime::Result<runtime::Value>
driver::hostLibrary(runtime::Context &context, Options options,
                    std::optional<std::string_view> ir, Listener listener,
                    std::unique_ptr<runtime::ContextState> &code) {
  options.isLibrary = true;
  auto owned =
      std::make_unique<Library>(std::move(options), std::move(listener));
  Library &library = *owned;
  MAT_TRY(library.check(
      context, ir ? success(succeeded(library.parse(*ir)) &&
                            succeeded(library.session.exportPublicFunctions()))
                  : library.session.load()));
  code = std::move(owned);
  return library.open(context);
}

runtime::Result<std::string> driver::runPipeline(runtime::Context &context,
                                                 std::string_view ir,
                                                 std::string_view pipeline,
                                                 Listener listener) {
  HostedSession hosted({.verifies = true}, std::move(listener));
  MAT_TRY(hosted.check(context, hosted.parse(ir)));
  MAT_TRY(hosted.runPasses(context, pipeline));
  std::string text;
  llvm::raw_string_ostream(text) << *hosted.session.module;
  return text;
}
