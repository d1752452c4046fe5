// Preparing functions, and entering them.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Activation.h"

#include "MatDialect/ABI/Enter.h"
#include "MatDialect/Syntax/Printer.h"

#include <algorithm>

using namespace mat;
using namespace mat::evaluator;

static int32_t countParameters(const std::vector<syntax::Parameter> &parameters,
                               const char *variadicName) {
  auto count = static_cast<int32_t>(parameters.size());
  return count && parameters.back().name == variadicName ? -count : count;
}

static size_t countShared(const syntax::Scope &scope, size_t before) {
  return std::count_if(
      scope.symbols.data(), scope.symbols.data() + before,
      [](const syntax::Symbol &symbol) { return symbol.isShared; });
}

size_t evaluator::getEnvironmentSize(const syntax::Function *function) {
  if (!function)
    return 0;
  return countShared(function->scope, function->scope.symbols.size()) +
         getEnvironmentSize(function->parent);
}

Code::Code(Engine &engine, std::string name, const syntax::Scope &scope,
           const syntax::Function &lexical)
    : Callable{}, engine(engine), nameStorage(std::move(name)), scope(scope),
      lexical(lexical), meanings(scope.symbols.size()) {
  this->name = nameStorage.c_str();
  for (const syntax::Symbol &symbol : scope.symbols)
    slotNames.push_back(symbol.name);
}

namespace {
/// One call of a function or anonymous function, with its variables.
class Invocation {
public:
  Invocation(Code &code, Call &call);
  ~Invocation() {
    call.context.activeClass = callerClass;
    --code.depth;
  }

  Status runFunction();
  Status runAnonymous();

private:
  Status bindInputs(const std::vector<syntax::Parameter> &inputs);
  void shareVariables();
  Status deliverOutputs();

  Code &code;
  Call &call;
  const ObjectClass *callerClass;
  /// Before the frame, so that destructors run when that is gone.
  SmallVector<Value, 16> slots;
  Frame frame;
  Activation activation;
};
} // namespace

Invocation::Invocation(Code &code, Call &call)
    : code(code), call(call),
      callerClass(std::exchange(call.context.activeClass, code.owner)),
      slots(code.slotNames.size()), frame(code.engine.frames),
      activation(code, frame, slots.data(), call.captures) {
  ++code.depth;
  frame.function = code.name;
  frame.file = code.lexical.file->source.getPath().c_str();
  frame.nargin = call.nargin();
  frame.nargout = call.nargout;
  frame.slotNames = code.slotNames;
  frame.slots = slots.data();
  frame.activation = &activation;
}

Status Invocation::bindInputs(const std::vector<syntax::Parameter> &inputs) {
  std::span<Value> given = std::exchange(code.engine.givenArguments, {});
  MAT_TRY(call.context.poll());
  Values parameters(inputs.size());
  MAT_TRY(bindArguments(code, call, parameters.data()));
  std::fill(given.begin(), given.end(), Value());
  for (size_t i = 0; i < inputs.size(); ++i)
    if (inputs[i].slot != syntax::noSlot)
      slots[inputs[i].slot] = std::move(parameters[i]);
  return Status::Ok;
}

void Invocation::shareVariables() {
  for (auto [slot, position] : code.inherited)
    slots[slot] = call.captures[position];
  if (code.function->nested.empty())
    return;
  for (size_t slot = 0; slot < slots.size(); ++slot)
    if (code.scope.symbols[slot].isShared && !slots[slot].is(Class::Reference))
      slots[slot] = makeReference(std::move(slots[slot]));
}

Status Invocation::deliverOutputs() {
  const std::vector<syntax::Parameter> &outputs = code.function->outputs;
  Values results(outputs.size());
  for (size_t i = 0; i < outputs.size(); ++i)
    results[i] = variableIn(slots[outputs[i].slot]);
  return deliverResults(code, code.resultNames.data(), results.data(), call);
}

Status Invocation::runFunction() {
  MAT_TRY(bindInputs(code.function->inputs));
  // A constructor's one capture is the object, which starts in its output.
  for (size_t i = 0;
       i < std::min(code.capturedSlots.size(), call.captures.size()); ++i)
    slots[code.capturedSlots[i]] = call.captures[i];
  shareVariables();
  if (failed(activation.run(code.function->body)))
    return addToErrorStack(call.context, frame);
  return deliverOutputs();
}

Status Invocation::runAnonymous() {
  MAT_TRY(bindInputs(code.anonymous->inputs));
  for (size_t i = 0; i < code.capturedSlots.size(); ++i)
    slots[code.capturedSlots[i]] = call.captures[i];
  frame.line = static_cast<int32_t>(code.anonymous->loc.line);
  if (failed(activation.evaluateForCall(*code.anonymous->body, call)))
    return addToErrorStack(call.context, frame);
  return Status::Ok;
}

static Status enterFunction(const Callable &self, Call &call) {
  Code &code = const_cast<Code &>(static_cast<const Code &>(self));
  if (code.engine.tier && ++code.numCalls > code.engine.tier->quietCalls)
    if (std::optional<Status> status = offerCall(code, call))
      return *status;
  Invocation invocation(code, call);
  return code.anonymous ? invocation.runAnonymous() : invocation.runFunction();
}

const Code *evaluator::getCalledCode(const Callable &callee) {
  return callee.entry == enterFunction ? static_cast<const Code *>(&callee)
                                       : nullptr;
}

static Status enterCompiled(const Callable &self, Call &call) {
  const auto &code = static_cast<const Code &>(self);
  std::span<Value> given = std::exchange(code.engine.givenArguments, {});
  // A constructor's caller has no more use for the object.
  if (!code.capturedSlots.empty() && !call.captures.empty())
    given = {const_cast<Value *>(call.captures.data()), 1};
  return abi::enter(
      *reinterpret_cast<const abi::CompiledFunction *>(code.compiled), call,
      code.owner, given);
}

bool evaluator::canTakeArguments(const Callable &callee) {
  if (callee.entry != enterFunction && callee.entry != enterCompiled)
    return false;
  const auto &code = static_cast<const Code &>(callee);
  return code.function && !code.seesCaller;
}

static Status enterScript(const Callable &self, Call &call) {
  if (call.nargin() > 0 || call.nargout > 0)
    return call.context.raise(
        "MATLAB:scriptNotAFunction",
        "Execution of script %s as a function is not supported.", self.name);
  Code &code = const_cast<Code &>(static_cast<const Code &>(self));
  Frame &frame = *code.engine.frames.current;
  MAT_TRY(call.context.poll());

  // The script borrows the frame, and gives it back as it was.
  Activation activation(code, frame);
  const char *function = std::exchange(frame.function, code.name);
  const char *file =
      std::exchange(frame.file, code.lexical.file->source.getPath().c_str());
  void *host = std::exchange(frame.activation, &activation);
  int32_t line = frame.line;
  Status status = failed(activation.run(code.function->body))
                      ? addToErrorStack(call.context, frame)
                      : Status::Ok;
  frame.function = function;
  frame.file = file;
  frame.activation = host;
  frame.line = line;
  return status;
}

static std::string getDisplayName(const syntax::Function &function) {
  if (function.parent)
    return getDisplayName(*function.parent) + '/' + function.name;
  return &function == function.file->main
             ? syntax::getQualifiedName(*function.file)
             : function.name;
}

std::unique_ptr<Code>
evaluator::prepareFunction(Engine &engine, const syntax::Function &function) {
  auto code = std::make_unique<Code>(engine, getDisplayName(function),
                                     function.scope, function);
  code->function = &function;
  code->isInFile = true;
  code->key = getFunctionKey(function);
  code->entry = function.isScript ? enterScript : enterFunction;
  // A file that the program has rewritten is no longer the one that was
  // compiled.
  if (auto found =
          engine.compiledFunctions.find({code->key, function.loc.line});
      found != engine.compiledFunctions.end() &&
      engine.searchPath.isProvided(*function.file)) {
    code->compiled = found->second;
    code->entry = enterCompiled;
  }
  for (const char *name : {"evalin", "inputname", "eval", "evalc", "run"})
    code->seesCaller |= function.scope.find(name) != syntax::noSlot;
  code->numParameters = countParameters(function.inputs, "varargin");
  code->numResults = countParameters(function.outputs, "varargout");
  for (const syntax::Parameter &output : function.outputs)
    code->resultNames.push_back(output.name.c_str());
  for (size_t slot = 0; slot < function.scope.symbols.size(); ++slot)
    if (syntax::Slot outer = function.scope.symbols[slot].outerSlot;
        outer != syntax::noSlot)
      code->inherited.emplace_back(slot,
                                   countShared(function.parent->scope, outer));
  return code;
}

Code &evaluator::prepareAnonymous(Code &outer,
                                  const syntax::AnonymousExpr &anonymous) {
  std::unique_ptr<Code> &code = outer.anonymousFunctions[&anonymous];
  if (code)
    return *code;
  code = std::make_unique<Code>(outer.engine, syntax::printExpr(anonymous),
                                anonymous.scope, outer.lexical);
  code->anonymous = &anonymous;
  code->owner = outer.owner;
  code->entry = enterFunction;
  code->isInFile = outer.isInFile;
  code->numParameters = countParameters(anonymous.inputs, "varargin");
  code->numResults = -1;
  for (size_t slot = 0; slot < anonymous.scope.symbols.size(); ++slot) {
    const syntax::Symbol &symbol = anonymous.scope.symbols[slot];
    if (symbol.outerSlot == syntax::noSlot)
      continue;
    code->capturedSlots.push_back(static_cast<syntax::Slot>(slot));
    const syntax::Function *local =
        syntax::findLocalFunction(outer.lexical, symbol.name);
    code->capturesEnvironment |= local && local->parent;
  }
  return *code;
}
