// Builtins that are about their caller, or about their own literal text.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

using namespace mat;
using namespace mat::frontend;
using namespace mat::syntax;

Values Emitter::callRow(const Callee &callee, ValueRange arguments,
                        Demand demand) {
  const std::string &name = callee.name;
  if ((name == "nargin" || name == "nargout") && arguments.empty() &&
      (routine.anonymous || !routine.function->isScript))
    return supply(emitCount(name), demand);
  // `display(x)` shows the name too.
  if (Arguments written = getArguments(callee.steps);
      name == "display" && written.size() == 1 &&
      demand.kind == Demand::Statement)
    if (const auto *variable = written[0]->getIf<NameExpr>();
        variable && variables[variable->slot].slot)
      return {perform("display_", {text(variable->name), arguments[0]})};
  if (name == "deal" && demand.kind == Demand::Exactly &&
      demand.count == arguments.size() &&
      !llvm::is_contained(arguments.getTypes(), listType))
    return arguments;
  if (name == "cellfun" || name == "arrayfun")
    return emitMapping(callee, arguments, demand);
  if (getFrameUse(callee) != FrameUse::Identity)
    return callDirectly(callee, arguments, demand);
  bool hasLists = llvm::is_contained(arguments.getTypes(), listType);
  if (name == "feval" && !arguments.empty() &&
      arguments.front().getType() == boxType)
    return emitFeval(callee, arguments, demand);
  if (name == "feval" && !arguments.empty()) {
    // A field or a cell nearly always gives one function.
    auto callFirst = [&] {
      Values single(arguments);
      single.front() = builtin("first_", arguments.front());
      return emitFeval(callee, single, demand);
    };
    return choose(test("eq", {builtin("count_", arguments.front()), number(1)}),
                  callFirst,
                  [&] { return callWithIdentity(callee, arguments, demand); });
  }
  if (name == "exist" && !hasFrame)
    return emitExist(callee, arguments, demand);
  if ((name == "narginchk" || name == "nargoutchk") && arguments.size() == 2 &&
      !hasLists && demand.kind == Demand::Statement &&
      !routine.function->isScript)
    return {emitCountCheck(callee, arguments)};
  return callWithIdentity(callee, arguments, demand);
}

/// Whether `options` are `'UniformOutput', false`, however that is shortened.
static bool asksForCells(Arguments options) {
  std::optional<std::string> name =
      options.size() == 2 ? getLiteralText(*options[0]) : std::nullopt;
  if (!name || name->size() < 2 ||
      !llvm::StringRef("UniformOutput").starts_with_insensitive(*name))
    return false;
  const auto *number = options[1]->getIf<NumberExpr>();
  const auto *word = options[1]->getIf<NameExpr>();
  return number ? number->value == 0 : word && word->name == "false";
}

/// `cellfun` or `arrayfun`, which is a loop in the library where inference
/// knows the function and the elements.
Values Emitter::emitMapping(const Callee &callee, ValueRange arguments,
                            Demand demand) {
  auto callRuntime = [&] { return callDirectly(callee, arguments, demand); };
  Arguments written = getArguments(callee.steps);
  bool isUniform = arguments.size() == 2;
  if (written.size() != arguments.size() ||
      !(isUniform ||
        (written.size() == 4 && asksForCells(written.drop_front(2)))) ||
      written[0]->getIf<TextExpr>() || demand.count != 1 ||
      demand.kind > Demand::Spread ||
      llvm::is_contained(arguments.getTypes(), listType) ||
      !getOwnerName(*routine.function).empty())
    return callRuntime();
  Value inCells = logical(callee.name == "cellfun");
  auto callLibrary = [&] {
    return callDirectly(program.getMapper(),
                        {arguments[0], arguments[1], inCells,
                         isUniform ? logical(true) : arguments[3]},
                        demand);
  };
  return choose(test("worth_mapping_", {arguments[0], arguments[1], inCells}),
                callLibrary, callRuntime);
}

Value Emitter::emitCount(llvm::StringRef name) {
  if (isFragment)
    return number(name == "nargin" ? counts.first : counts.second);
  if (name == "nargin")
    return NarginOp::create(builder, boxType);
  return NargoutOp::create(builder, boxType);
}

/// Calls a row under a frame that has no variables, and lasts no longer.
Values Emitter::callWithIdentity(const Callee &callee, ValueRange arguments,
                                 Demand demand) {
  if (hasFrame)
    return callDirectly(callee, arguments, demand);
  Value temporary = openFrame({});
  Values results = callDirectly(callee, arguments, demand);
  perform("close_frame_", temporary);
  return results;
}

Values Emitter::emitFeval(const Callee &callee, ValueRange arguments,
                          Demand demand) {
  if (auto named = program.getNamedCallee(*routine.function, callee))
    return call(*named, arguments.drop_front(), demand);
  return choose(
      is(arguments.front(), Class::Function),
      [&] { return callHandle(arguments[0], arguments.drop_front(), demand); },
      [&] {
        // An object may have a `feval` of its own.
        return choose(
            is(arguments.front(), Class::Char),
            [&] {
              return callByName(arguments[0], arguments.drop_front(), demand);
            },
            [&] { return callWithIdentity(callee, arguments, demand); });
      });
}

Values Emitter::emitExist(const Callee &callee, ValueRange arguments,
                          Demand demand) {
  Arguments written = getArguments(callee.steps);
  auto lookFurther = [&] {
    if (written.size() == 2 && getLiteralText(*written[1]) == "var")
      return supply(number(0), demand);
    return callWithIdentity(callee, arguments, demand);
  };
  if (written.size() == 2 && getLiteralText(*written[1]) != "var")
    return lookFurther();
  Slot slot = scope.find(*getLiteralText(*written[0]));
  if (slot == noSlot || !variables[slot].slot)
    return lookFurther();
  return choose(is(load(slot), Class::Undefined), lookFurther,
                [&] { return supply(number(1), demand); });
}

/// `narginchk` or `nargoutchk`, which is called only to raise its error.
Value Emitter::emitCountCheck(const Callee &callee, ValueRange arguments) {
  Value count = emitCount(llvm::StringRef(callee.name).drop_back(3));
  when(test("or", {builtin("lt", {count, arguments[0]}),
                   builtin("gt", {count, arguments[1]})}),
       [&] { callWithIdentity(callee, arguments, {Demand::Statement}); });
  return undefined();
}

/// `int64(9007199254740993)` keeps the digits that a double would lose.
Value Emitter::emitWideInteger(const Callee &callee) {
  Arguments arguments = getArguments(callee.steps);
  bool isSigned = callee.isRow("int64");
  if ((!isSigned && !callee.isRow("uint64")) || callee.steps.size() != 1 ||
      arguments.size() != 1)
    return {};
  const auto *unary = arguments[0]->getIf<UnaryExpr>();
  bool isNegative = unary && unary->op == UnaryOperator::Minus;
  const auto *literal =
      (isNegative ? unary->operand : arguments[0])->getIf<NumberExpr>();
  if (!literal || literal->isImaginary || literal->integerWidth ||
      literal->integerBits <= uint64_t(Interval::flintmax))
    return {};
  llvm::APInt exact(65, literal->integerBits);
  if (isNegative)
    exact.negate();
  return ConstantOp::create(
      builder, builder.getIntegerAttr(builder.getIntegerType(64, isSigned),
                                      isSigned     ? exact.truncSSat(64)
                                      : isNegative ? llvm::APInt(64, 0)
                                                   : exact.trunc(64)));
}
