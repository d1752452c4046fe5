// Passing the evaluator's values to a fragment.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Handover.h"

#include "MatDialect/Analysis/Observe.h"
#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Builtins/Stages.h"
#include "MatDialect/IR/MatOps.h"
#include "MatDialect/Runtime/Control.h"
#include "MatDialect/Runtime/Struct.h"
#include "MatDialect/Runtime/Unicode.h"

using namespace mat;
using namespace mat::driver;
using runtime::Value;

static bool isRecord(const Value &value) {
  return value.is(Class::Struct) && value.numel() == 1;
}

static bool leadsToHandle(const Value &value, int depth) {
  if (depth <= 0 || !isRecord(value))
    return depth > 0 && value.is(Class::Function);
  return llvm::any_of(
      llvm::seq(runtime::fieldNames(value).size()), [&](size_t field) {
        return leadsToHandle(runtime::fieldAt(value, field), depth - 1);
      });
}

static std::optional<double> getNumber(const Value &value) {
  if (!value.is(Class::Double) || value.isComplex() || value.numel() != 1)
    return std::nullopt;
  return *value.data<double>();
}

/// Lets the fragment treat `value` as a constant.
static void fix(Given &given, const Value &value) {
  if (std::optional<double> number = getNumber(value))
    given.fact = Fact::number(*number).normalized();
}

Cargo::Cargo(mlir::MLIRContext &context) : context(context) {
  context.loadDialect<MatDialect>();
}

Given Cargo::addHandle(evaluator::Definition callee,
                       std::span<const Value> captures, int depth) {
  Given handle{.function = callee.function, .anonymous = callee.anonymous};
  if (!callee.anonymous) {
    for (const Value &reference : captures)
      handle.parts.push_back(add(reference));
    return handle;
  }
  const Value *capture = captures.data();
  for (auto [slot, symbol] : llvm::enumerate(callee.anonymous->scope.symbols)) {
    if (symbol.outerSlot == syntax::noSlot)
      continue;
    if (symbol.isVariable || capture->isDefined()) {
      handle.parts.push_back(add(*capture, depth - 1));
      handle.parts.back().slot = slot;
    }
    ++capture;
  }
  return handle;
}

Given Cargo::add(const Value &value, int depth) {
  if (depth > 0 && value.is(Class::Function)) {
    const runtime::Callable &callee = runtime::handleCallee(value);
    if (evaluator::Definition known = evaluator::findDefinition(callee);
        known.function)
      return addHandle(known, runtime::handleCaptures(value), depth);
    if (const runtime::Builtin *row = runtime::findBuiltin(callee.name);
        row && &row->callable == &callee)
      return {.builtin = callee.name};
  }
  values.push_back(value);
  if (depth < 0)
    return {};
  Given given{sharpen(&context, Fact(), value, extents ? &*extents : nullptr)};
  if (isRecord(value))
    for (auto [field, name] : llvm::enumerate(runtime::fieldNames(value)))
      if (const Value &held = runtime::fieldAt(value, field);
          leadsToHandle(held, depth - 1)) {
        given.parts.push_back(add(held, depth - 1));
        given.parts.back().field = runtime::toUtf8(name);
      }
  return given;
}

static bool isSmallWhole(const Value &value) {
  std::optional<double> number = getNumber(value);
  return number && *number == std::floor(*number) && std::abs(*number) < 0x1p52;
}

void Cargo::addRange(const evaluator::RunningLoop &loop, LoopState &state) {
  auto done = double(loop.done);
  state.walksArray = loop.values.size() == 1;
  std::vector<Value> range(loop.values.begin(), loop.values.end());
  if (state.walksArray)
    range = {Value::number(done + 1), Value::number(1),
             Value::number(double(loop.count)), loop.values[0]};
  else if (isSmallWhole(range[0]) && isSmallWhole(range[1]) &&
           getNumber(range[2]))
    range[0] = runtime::rangeElement(range[0], range[1], range[2], loop.done);
  else
    // Starting later would round the values differently.
    range.push_back(Value::number(done));
  for (const Value &value : range)
    state.range.push_back(add(value));
  if (isSmallWhole(range[1]) && std::abs(*getNumber(range[1])) <= 2)
    fix(state.range[1], range[1]);
  // Subscripts such as `k - 1` then need no check from below.
  if (Interval &first = state.range[0].fact.range;
      first.isExactInteger() && getNumber(range[0]) >= 2)
    first.low = std::max(first.low, 2.0);
}

LoopState Cargo::add(const LoopPlan &plan, const evaluator::RunningLoop &loop) {
  extents.emplace();
  LoopState state{.nargin = loop.frame.nargin, .nargout = loop.frame.nargout};
  if (!loop.values.empty())
    addRange(loop, state);
  for (const Value &reference : loop.getEnvironment())
    state.environment.push_back(add(reference));
  for (const LoopPlan::Name &name : plan.names) {
    const Value &value = loop.getSlot(name.slot);
    if (!value.is(Class::Reference) && !(name.isRead && value.isDefined()))
      continue;
    Given &given = state.variables.emplace_back(add(value));
    given.slot = name.slot;
    if (name.isLiteral)
      fix(given, value);
  }
  return state;
}

std::vector<Given> Cargo::add(const evaluator::RunningCall &call) {
  std::vector<Given> operands{
      addHandle(call.callee, call.call.captures, maxDepth)};
  for (const Value &argument : call.call.args)
    operands.push_back(add(argument));
  return operands;
}

void Cargo::deliver(runtime::Context &running) {
  std::vector<Value> &stack = running.state<runtime::Handover>().values;
  std::move(values.rbegin(), values.rend(), std::back_inserter(stack));
  values.clear();
}

Value driver::takeResult(runtime::Context &running) {
  std::vector<Value> &stack = running.state<runtime::Handover>().values;
  Value last = std::move(stack.back());
  stack.pop_back();
  return last;
}
