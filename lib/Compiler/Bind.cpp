// --bind: making parameters of the entry function constant.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Bind.h"

#include "MatDialect/Evaluator/Evaluator.h"
#include "MatDialect/IR/MatOps.h"
#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Interpreter.h"
#include "MatDialect/Runtime/Struct.h"
#include "MatDialect/Runtime/Unicode.h"
#include "MatDialect/Transforms/Literals.h"

#include "mlir/IR/ImplicitLocOpBuilder.h"

#include <map>

using namespace mlir;
using namespace mat;

namespace {
/// Writes the operations that make a value again. Each gives null for one that
/// has no such form.
class Materializer : ImplicitLocOpBuilder {
public:
  Materializer(func::FuncOp function, runtime::Context &context)
      : ImplicitLocOpBuilder(function.getLoc(), &function.front().front()),
        context(context) {}

  Value emit(const runtime::Value &value, unsigned depth = 0) {
    if (depth > maxDepth || (numElements += value.numel() + 1) > maxElements)
      return nullptr;
    if (runtime::isCharRow(value) && !value.isEmpty() &&
        runtime::toUtf16(runtime::toUtf8(runtime::textOf(value))) ==
            runtime::textOf(value))
      return text(runtime::toUtf8(runtime::textOf(value)));
    if (runtime::isPlain(value.cls()))
      return emitNumbers(value);
    if (runtime::isStringScalar(value) &&
        value.data<runtime::Value>()->isDefined())
      return call("string", emit(*value.data<runtime::Value>()));
    if (value.is(Class::Struct) && value.isScalar())
      return emitStruct(value, depth);
    return value.is(Class::Cell) ? emitCell(value, depth) : nullptr;
  }

private:
  static constexpr unsigned maxDepth = 32;
  static constexpr int64_t maxElements = 1 << 20;

  Value number(double value) {
    return ConstantOp::create(*this, getF64FloatAttr(value));
  }
  Value text(StringRef value) {
    return ConstantOp::create(*this, getStringAttr(value));
  }
  Value call(StringRef name, ValueRange arguments) {
    return llvm::is_contained(arguments, Value())
               ? Value()
               : BuiltinOp::create(*this, name, arguments).getResult(0);
  }
  Value reshape(Value elements, const runtime::Value &like) {
    SmallVector<Value> arguments{elements};
    for (int dim : llvm::seq(like.rank()))
      arguments.push_back(number(like.extent(dim)));
    return call("reshape", arguments);
  }

  Value emitNumbers(const runtime::Value &value) {
    runtime::Result<runtime::Value> doubles =
        runtime::convert(context, value, Class::Double);
    runtime::Value flatten[] = {doubles ? *doubles : value,
                                runtime::Value::number(value.numel()),
                                runtime::Value::number(1)};
    if (doubles && value.rank() > 2)
      doubles =
          runtime::callOne(context, runtime::Value::text("reshape"), flatten);
    if (!doubles)
      return nullptr;
    if (value.is(Class::Int64) || value.is(Class::UInt64))
      for (double element : doubles->elements<double>())
        if (std::abs(element) >= Interval::flintmax)
          return nullptr;
    Value result =
        ConstantOp::create(*this, getLiteral(getContext(), *doubles));
    if (value.rank() > 2)
      result = reshape(result, value);
    if (value.isComplex() && value.array()->flags & runtime::Array::KeepComplex)
      result = call("complex", {call("real", result), call("imag", result)});
    return value.is(Class::Double) ? result : call(spell(value.cls()), result);
  }

  /// `{content}`, even if that is a cell array.
  Value wrap(const runtime::Value &content, unsigned depth) {
    return call("varargin_", emit(content, depth + 1));
  }

  Value emitStruct(const runtime::Value &value, unsigned depth) {
    SmallVector<Value> arguments;
    for (auto [field, name] : llvm::enumerate(runtime::fieldNames(value))) {
      const runtime::Value &content = runtime::fieldAt(value, field);
      arguments.append({text(runtime::toUtf8(name)),
                        content.is(Class::Cell) ? wrap(content, depth)
                                                : emit(content, depth + 1)});
    }
    return call("struct", arguments);
  }

  Value emitCell(const runtime::Value &value, unsigned depth) {
    SmallVector<Value> contents;
    for (const runtime::Value &content : value.elements<runtime::Value>())
      contents.push_back(emit(content, depth + 1));
    return reshape(call("varargin_", contents), value);
  }

  runtime::Context &context;
  int64_t numElements = 0;
};
} // namespace

/// A front end stores a parameter in its slot, or in a reference read from it.
static StringRef getName(BlockArgument parameter) {
  for (Operation *user : parameter.getUsers())
    for (Value operand : user->getOperands()) {
      if (auto read = operand.getDefiningOp<ReadOp>())
        operand = read.getSlot();
      if (auto slot = operand.getDefiningOp<SlotOp>())
        return slot.getName();
    }
  return "";
}

static runtime::Result<runtime::Value> compute(runtime::Context &context,
                                               StringRef expression) {
  runtime::Interpreter *interpreter = MAT_TRY(runtime::getInterpreter(context));
  return runtime::callOne(
      context, MAT_TRY(interpreter->parseHandle(("@() " + expression).str())),
      {});
}

static Value evaluate(func::FuncOp entry, StringRef name, StringRef expression,
                      const driver::Options &options) {
  constexpr size_t stackBytes = 512 << 10;
  runtime::Context context;
  context.allowStack(stackBytes);
  evaluator::installEvaluator(
      context, {options.files.empty() ? "" : options.files.front(),
                options.includeFolders, options.encoding});
  runtime::Result<runtime::Value> value = compute(context, expression);
  Value constant = value ? Materializer(entry, context).emit(*value) : nullptr;
  if (!constant)
    emitError(UnknownLoc::get(entry.getContext()))
        << "--bind " << name << ": "
        << (value ? "a constant must be made of numbers that a double holds, "
                    "text, cells and single structs, with at most 2^20 "
                    "elements in 32 levels"
                  : context.error.message);
  return constant;
}

/// `nargin` counts a bound parameter, and any that lie before it.
static void countParameter(Value nargin, unsigned position) {
  ImplicitLocOpBuilder builder(nargin.getLoc(),
                               nargin.getDefiningOp()->getNextNode());
  auto apply = [&](StringRef name, Value value, double number) {
    Value constant =
        ConstantOp::create(builder, builder.getF64FloatAttr(number));
    return BuiltinOp::create(builder, name, {value, constant});
  };
  BuiltinOp more = apply("plus", nargin, 1);
  nargin.replaceAllUsesExcept(
      apply("max", more.getResult(0), position + 1).getResult(0), more);
}

/// The program's own calls of the entry keep all its parameters.
static func::FuncOp copyEntry(ModuleOp module) {
  func::FuncOp original = getEntry(module), entry = original.clone();
  entry->setAttr(attr::name,
                 StringAttr::get(module.getContext(), getSourceName(original)));
  original->removeAttr(attr::entry);
  original.setPrivate();
  SymbolTable(module).insert(entry, module.getBody()->begin());
  return entry;
}

LogicalResult driver::bindParameters(ModuleOp module, const Options &options) {
  auto refuse = [&] { return emitError(UnknownLoc::get(module.getContext())); };
  if (func::FuncOp entry = getEntry(module);
      !entry || entry.isExternal() || !entry->hasAttr(attr::entry))
    return refuse() << "--bind needs a program with an entry function";
  func::FuncOp entry = copyEntry(module);
  auto parameters =
      entry.getArguments().drop_back(entry->hasAttr(attr::varargin));
  // The last comes first, so that the positions of the others hold.
  std::map<unsigned, Value, std::greater<>> constants;
  for (StringRef binding : options.bindings) {
    auto [name, expression] = binding.split('=');
    const auto *parameter = llvm::find_if(parameters, [&](BlockArgument p) {
      return !name.empty() && getName(p) == name.trim();
    });
    if (parameter == parameters.end())
      return refuse() << "--bind " << name << ": '" << getSourceName(entry)
                      << "' has no such parameter";
    if (!(constants[parameter->getArgNumber()] =
              evaluate(entry, name, expression, options)))
      return failure();
  }
  for (auto [position, constant] : constants) {
    entry.getArgument(position).replaceAllUsesWith(constant);
    (void)entry.eraseArgument(position);
    for (NarginOp nargin : entry.getOps<NarginOp>())
      countParameter(nargin, position);
  }
  return success();
}
