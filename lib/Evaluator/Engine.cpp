// Running text, scripts and programs.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Activation.h"

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Runtime/Program.h"

using namespace mat;
using namespace mat::evaluator;

static const Callable *getRow(const char *name) {
  const Builtin *row = findBuiltin(name);
  return row ? &row->callable : nullptr;
}

Engine::Engine(Context &context, const Options &options)
    : context(context), frames(context.state<FrameStack>()),
      searchPath({}, options.encoding) {
  for (const ProvidedFile &file : options.files)
    searchPath.provide(file.path, file.shownPath, file.text);
  searchPath.setFolders(options.folders);
  if (!options.program.empty())
    program = searchPath.loadProgram(options.program);
  for (size_t op = 0; op < std::size(builtins.unary); ++op)
    builtins.unary[op] = getRow(getBuiltinName(syntax::UnaryOperator(op)));
  for (size_t op = 0; op < std::size(builtins.binary); ++op)
    builtins.binary[op] = getRow(getBuiltinName(syntax::BinaryOperator(op)));
  builtins.adjointTimes = getRow("adjoint_times_");
  builtins.colon = getRow("colon");
  builtins.horzcat = getRow("horzcat");
  builtins.vertcat = getRow("vertcat");
  builtins.display = getRow("display_");
}

Status Engine::checkSyntax(const syntax::File &file) {
  if (!file.hasErrors())
    return Status::Ok;
  std::string message = file.source.format(file.errors[0], "syntax error");
  message.pop_back();
  return context.raise("MATLAB:m_syntax_error", "%s", message.c_str());
}

/// The function in `file` that a compiled frame calls `name`.
static const syntax::Function *
findNamed(const std::vector<syntax::Function *> &functions,
          std::string_view name) {
  for (const syntax::Function *function : functions) {
    if (function && function->name == name)
      return function;
    if (const syntax::Function *nested =
            function ? findNamed(function->nested, name) : nullptr)
      return nested;
  }
  return nullptr;
}

const syntax::Function &Engine::getScopeOf(const Frame &frame) {
  if (frame.activation)
    return static_cast<Activation *>(frame.activation)->code.lexical;
  if (!frame.isCompiled)
    return findScope(program, frame.function);
  const syntax::Function *&scope = compiledScopes[{frame.file, frame.function}];
  if (!scope)
    scope = &findScope(searchPath.load(frame.file), frame.function);
  return *scope;
}

const syntax::Function &Engine::findScope(const syntax::File *file,
                                          std::string_view name) {
  if (!file || file->hasErrors())
    return *emptyFile->main;
  name.remove_prefix(name.find_last_of("/>") + 1);
  std::vector<syntax::Function *> members;
  if (file->classDef)
    for (const syntax::Method &method : file->classDef->methods)
      members.push_back(method.function);
  for (const auto &functions :
       {file->localFunctions, file->main ? file->main->nested : members})
    if (const syntax::Function *function = findNamed(functions, name))
      return *function;
  return file->main ? *file->main : *emptyFile->main;
}

Status Engine::evaluateIn(const syntax::Function &scope, std::string_view text,
                          Call &call) {
  MAT_TRY(context.poll());
  Frame &frame = *frames.current;
  // The parse depends on these answers, so they are part of its key.
  std::string key(text);
  auto isVariable = [&](const std::string &name) {
    key += frame.get(name) ? '\1' : '\0';
    return key.back() != 0;
  };
  Snippet fresh{syntax::parse("eval", text, {"", isVariable}), nullptr};
  MAT_TRY(checkSyntax(*fresh.file));
  if (!fresh.file->main || !fresh.file->main->isScript ||
      !fresh.file->localFunctions.empty())
    return context.raise(
        "MATLAB:m_function_def_not_allowed",
        "Functions and classes cannot be defined in evaluated text.");
  bool mayBeCaptured = text.find('@') != std::string_view::npos;
  Snippet &snippet =
      mayBeCaptured ? keptSnippets.try_emplace({&scope, key}, std::move(fresh))
                          .first->second
                    : fresh;
  const syntax::Function &script = *snippet.file->main;
  if (!snippet.code) {
    snippet.code = std::make_unique<Code>(*this, "eval", script.scope, scope);
    snippet.code->owner = context.activeClass;
  }

  Activation activation(*snippet.code, frame);
  // `inputname` asks a frame's activation how its latest call was written.
  struct Lease {
    ~Lease() { frame.activation = host; }
    Frame &frame;
    void *host;
  } lease{frame, std::exchange(frame.activation, &activation)};
  if (call.nargout == 0) {
    MAT_TRY(activation.run(script.body));
    return Status::Ok;
  }
  if (script.body.size() != 1 ||
      !script.body[0]->getIf<syntax::ExpressionStmt>())
    return context.raise(
        "MATLAB:m_invalid_lhs_of_assignment",
        "Evaluated text that gives a result must be one expression.");
  return activation.evaluateForCall(
      *script.body[0]->as<syntax::ExpressionStmt>().expr, call);
}

Status Engine::evaluate(std::string_view text, Call &call) {
  return evaluateIn(getScopeOf(*frames.current), text, call);
}

Result<Value> Engine::parseHandle(std::string_view text) {
  const syntax::Function &scope = getScopeOf(*frames.current);
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  if (!text.starts_with('@')) {
    std::string name(text);
    Meaning meaning = MAT_TRY(resolve(name, &scope));
    return makeHandleInFrame(forHandle(meaning, name));
  }
  Frame withoutVariables(frames);
  Value handle;
  Call call{context, 1, &handle, {}};
  MAT_TRY(evaluateIn(scope, text, call));
  return handle;
}

Status Engine::runFile(const syntax::File &file, std::span<const Value> args) {
  Meaning meaning = MAT_TRY(resolveFile(file));
  MAT_TRY(callForList(context, *meaning.callee, args, 0));
  return Status::Ok;
}

Status Engine::runScript(const std::string &path) {
  const syntax::File *file = searchPath.load(path);
  if (!file)
    return context.raise("MATLAB:run:FileNotFound",
                         "Cannot read the file '%s'.", path.c_str());
  return runFile(*file, {});
}

Result<Value> Engine::callGiving(const Callable &callee,
                                 std::span<Value> args) {
  if (canTakeArguments(callee))
    givenArguments = args;
  return callOne(context, callee, args);
}

std::string Engine::inputName(int position) {
  Frame *caller = frames.current->caller;
  return caller && caller->activation
             ? static_cast<Activation *>(caller->activation)
                   ->getArgumentName(position)
             : "";
}

void Engine::setFolders(std::vector<std::string> folders) {
  searchPath.setFolders(std::move(folders));
  refresh();
}

void Engine::refresh() {
  searchPath.refresh();
  folderMethods.clear();
  compiledScopes.clear();
  ++generation;
  if (tier)
    tier->refresh();
}

namespace {
struct EngineState final : ContextState {
  /// Handles to their functions may be anywhere.
  std::vector<std::unique_ptr<syntax::File>> scripts;
  std::unique_ptr<Engine> engine;
};
} // namespace

/// The files of a further library come last on the path.
static void addProgram(Engine &engine, const Options &options) {
  for (const ProvidedFile &file : options.files)
    engine.searchPath.provide(file.path, file.shownPath, file.text);
  std::vector<std::string> folders = engine.folders(), more = options.folders;
  if (size_t slash = options.program.rfind('/'); slash != std::string::npos)
    more.insert(more.begin(),
                options.program.substr(0, std::max<size_t>(slash, 1)));
  for (const std::string &folder : more)
    if (!std::ranges::count(folders, folder))
      folders.push_back(folder);
  engine.setFolders(std::move(folders));
}

void evaluator::installEvaluator(Context &context, const Options &options) {
  auto &state = context.state<EngineState>();
  if (state.engine)
    return addProgram(*state.engine, options);
  state.engine = std::make_unique<Engine>(context, options);
  context.resolver = state.engine.get();
}

void evaluator::registerCompiled(Context &context, std::string key,
                                 uint32_t line, const Callable &compiled) {
  context.state<EngineState>()
      .engine->compiledFunctions[{std::move(key), line}] = &compiled;
}

Status evaluator::runScriptText(Context &context, std::string_view code) {
  auto &state = context.state<EngineState>();
  if (code.find("function") != code.npos) {
    std::unique_ptr<syntax::File> file = syntax::parse("script", code);
    if (!file->hasErrors() && file->main && file->main->isScript &&
        !file->localFunctions.empty())
      return state.engine->runFile(*state.scripts.emplace_back(std::move(file)),
                                   {});
  }
  Value answer;
  Call call{context, 0, &answer, {}};
  return state.engine->evaluate(code, call);
}

/// Fails with a message that has been printed already.
static Status refuse(Context &context, const std::string &diagnostics) {
  context.writeError(diagnostics);
  context.error = Error();
  context.error.catchable = false;
  return Status::Error;
}

int evaluator::runEvaluated(const Options &options, const std::string &code,
                            std::span<const std::string> words,
                            bool printsStatistics, Tier *tier) {
  // Handles to its functions live until the context is gone.
  std::unique_ptr<syntax::File> commandLine;
  auto body = [&](Context &context, std::span<const Value> args) {
    installEvaluator(context, options);
    Engine &engine = *context.state<EngineState>().engine;
    if (options.program.empty())
      commandLine = syntax::parse("-e", code);
    const syntax::File *file = commandLine
                                   ? commandLine.get()
                                   : engine.searchPath.load(options.program);
    if (!file)
      return refuse(context,
                    options.program + ": error: cannot read this file\n");
    if (file->hasErrors())
      return refuse(context, formatErrors(*file));
    if (tier && file->main) {
      engine.tier = tier;
      tier->start(context, engine.searchPath, *file->main);
    }
    return engine.runFile(*file, args);
  };
  return runProgram(body, words, printsStatistics);
}
