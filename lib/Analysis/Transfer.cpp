// The transfer function of each operation.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules.h"

#include "MatDialect/Builtins/Builtin.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mat;

/// The `x` of `zeros(size(x))`.
static Value findModel(BuiltinOp op) {
  auto size = op.getNumOperands() && isConstructor(op.getName())
                  ? op.getOperand(0).getDefiningOp<BuiltinOp>()
                  : nullptr;
  return size && size.getName() == "size" && size.getNumOperands() == 1 &&
                 size.getNumResults() == 1 && size->getBlock() == op->getBlock()
             ? size.getOperand(0)
             : nullptr;
}

/// `value` as another whole number plus a constant.
static std::pair<Value, double> splitOffset(Value value, FactLookup factOf) {
  while (auto defined = value.getDefiningOp<DefinedOp>())
    value = defined.getValue();
  auto sum = value.getDefiningOp<BuiltinOp>();
  if (!sum || (sum.getName() != "plus" && sum.getName() != "minus") ||
      sum.getNumOperands() != 2)
    return {value, 0};
  auto isWhole = [&](Value x) {
    return factOf(x).is(Class::Double) && factOf(x).isRealScalar() &&
           factOf(x).range.isExactInteger();
  };
  std::optional<double> offset = factOf(sum.getOperand(1)).scalarValue();
  if (!offset || !isWhole(value) || !llvm::all_of(sum.getOperands(), isWhole))
    return {value, 0};
  auto [base, before] = splitOffset(sum.getOperand(0), factOf);
  return {base, sum.getName() == "plus" ? before + *offset : before - *offset};
}

/// The length of a window such as `i-1:i+1`.
static std::optional<Extent> measureWindow(BuiltinOp op, FactLookup factOf) {
  if (op.getName() != "colon" || op.getNumOperands() != 2)
    return std::nullopt;
  auto [start, from] = splitOffset(op.getOperand(0), factOf);
  auto [stop, to] = splitOffset(op.getOperand(1), factOf);
  if (start != stop || from == to || to - from >= runtime::maxElements)
    return std::nullopt;
  return Extent::of(int64_t(std::max(to - from + 1, 0.0)));
}

/// The elements of a size such as `[n, 1]`, or none if they are not known.
static SmallVector<Fact> splitSize(BuiltinOp op, FactLookup factOf) {
  Value size = op.getOperands().back();
  SmallVector<Fact> extents;
  if (DenseFPElementsAttr row;
      matchPattern(size, m_Constant(&row)) && factOf(size).shape.isRow())
    for (APFloat extent : row)
      extents.push_back(Fact::number(extent.convertToDouble()));
  if (auto list = size.getDefiningOp<BuiltinOp>();
      list && list.getName() == "horzcat" && list->getBlock() == op->getBlock())
    extents = llvm::map_to_vector(list.getArguments(), factOf);
  bool areNumbers = llvm::all_of(extents, [](const Fact &extent) {
    return extent.is(Class::Double) && extent.isRealScalar();
  });
  return areNumbers && extents.size() >= 2 ? extents : SmallVector<Fact>();
}

/// The shape of the result, where the last argument is a size that is written
/// out.
static std::optional<Shape>
getGivenShape(BuiltinOp op, ArrayRef<Fact> arguments, FactLookup factOf) {
  StringRef name = op.getName();
  size_t position = isConstructor(name)                     ? 0
                    : name == "repmat" || name == "reshape" ? 1
                    : name == "accumarray"                  ? 2
                                                            : SIZE_MAX;
  if (arguments.empty() || position != arguments.size() - 1)
    return std::nullopt;
  SmallVector<Fact> spread = splitSize(op, factOf);
  if (spread.empty())
    return std::nullopt;
  if (position == 1)
    spread.insert(spread.begin(), arguments.front());
  return applyBuiltin(op.getContext(),
                      position == 1 ? op.getRow()
                                    : *runtime::findBuiltin("zeros"),
                      spread, 1)
      .results.front()
      .shape;
}

static Outcome transferBuiltin(BuiltinOp op, FactLookup factOf,
                               bool hasMethods) {
  SmallVector<Fact, 2> arguments =
      llvm::map_to_vector<2>(op.getArguments(), factOf);
  Outcome outcome = applyBuiltin(op.getContext(), op.getRow(), arguments,
                                 op.getNumResults(), hasMethods);
  outcome.fails |= op.getName() == "rethrow" || op.getName() == "throw";
  for (auto [result, type] : llvm::zip(outcome.results, op.getResultTypes())) {
    bool mayBeAbsent =
        op.getName().ends_with("_") && op.getName() != "adjoint_times_"

            ? result == Fact::anyDefined()
            : op.getStatement();
    if (isa<ListType>(type))
      result = getFact(type);
    else if (mayBeAbsent)
      result.classes = result.classes | Class::Undefined;
  }
  if (op.getNumResults() != 1)
    return outcome;

  Fact &result = outcome.results.front();
  StringRef name = getElementwiseName(op.getName(), arguments);
  if (op.getReal() && !result.isReal()) {
    result.complexity = Fact::Real;
    if (name == "sqrt" && result.is(Class::Double))
      result.range = computeInterval(name, arguments).value_or(Interval());
  }
  if (Value model = findModel(op);
      model && result.isPlain() && factOf(model).isPlain())
    result.shape = factOf(model).shape;
  if (std::optional<Shape> shape = getGivenShape(op, arguments, factOf);
      shape && !shape->open && result.isPlain())
    result.shape = *shape;
  if (std::optional<Extent> length = measureWindow(op, factOf))
    result.shape = Shape::matrix(Extent::of(1), *length);
  result.growsByRows = name == "vertcat" && op.getNumOperands() == 2 &&
                       isa<BlockArgument>(op.getOperand(0)) &&
                       !result.shape[0].isConstant();
  if (name == "complex" && result.isPlain() && arguments.size() == 2 &&
      (op->hasAttr(attr::mayNarrow) ||
       (!arguments[1].range.contains(0) && !result.shape.product().mayBe(0))))
    result.complexity = std::min(result.complexity, Fact::Complex);
  if (name == "times" && op.getNumOperands() == 2 &&
      op.getOperand(0) == op.getOperand(1) && result.is(Class::Double) &&
      result.isReal() && !arguments[0].range.empty())
    result.range = square(arguments[0].range);
  result = result.normalized();
  return outcome;
}

static Outcome transferClosure(ClosureOp op, FactLookup factOf) {
  Fact handle = Fact::scalar(Class::Function);
  handle.constant = op.getCallee();
  for (auto [index, capture] : llvm::enumerate(op.getCaptures()))
    handle.setMember(op.getContext(), std::to_string(index), factOf(capture));
  return {{handle}};
}

Fact mat::getCapture(const Fact &handle, unsigned index) {
  std::string name = std::to_string(index);
  return handle.hasMember(name) ? handle.member(name) : Fact();
}

Outcome mat::transfer(Operation *op, FactLookup factOf, bool hasMethods) {
  auto rangeOf = [&](auto op, auto rule) {
    return rule(factOf(op.getStart()), factOf(op.getStep()),
                factOf(op.getStop()));
  };
  return llvm::TypeSwitch<Operation *, Outcome>(op)
      .Case([](ConstantOp op) {
        return Outcome{{Fact::ofConstant(op.getValue())}};
      })
      .Case([](UndefinedOp) { return Outcome{{Fact::undefined()}}; })
      .Case([&](DefinedOp op) {
        Fact defined = factOf(op.getValue()).restrictedTo(ClassSet::defined());
        return Outcome{
            {defined}, {{op.getValue(), defined}}, defined.isImpossible()};
      })
      .Case(
          [&](BuiltinOp op) { return transferBuiltin(op, factOf, hasMethods); })
      .Case([&](ClosureOp op) { return transferClosure(op, factOf); })
      .Case([&](CaptureOp op) {
        return Outcome{{getCapture(factOf(op.getHandle()), op.getIndex())}};
      })
      .Case([&](IndexOp op) { return transferIndex(op, factOf); })
      .Case([&](AssignOp op) { return transferAssign(op, factOf); })
      .Case([&](DeleteOp op) { return transferDelete(op, factOf); })
      .Case([&](EndOp op) {
        Fact base = factOf(op.getBase());
        if (base.mayBe(Class::Object) && hasMethods)
          return Outcome{{Fact::anyDefined()}};
        bool opaque = base.mayBe(ClassSet(Class::Undefined) | Class::Reference);
        return Outcome{{asNumber(
            opaque ? Extent()
                   : base.shape.spanned(op.getPosition(), op.getCount()))}};
      })
      .Case<NarginOp, NargoutOp, CountTargetsOp>(
          [](auto) { return Outcome{{asNumber(Extent())}}; })
      .Case([&](RangeCountOp op) {
        Fact count = asNumber(rangeOf(op, getRange).shape[1]);
        // A loop may be longer than any array.
        if (count.range.high == runtime::maxElements)
          count = Fact::scalar(Class::Double, Interval::whole(0, 0x1p52));
        return Outcome{{count}};
      })
      .Case([&](RangeElementOp op) {
        return Outcome{{rangeOf(op, getRangeElement)}};
      })
      .Case([&](CastOp op) {
        return Outcome{{getFact(op.getType()).meet(factOf(op.getValue()))}};
      })
      .Case([](BoxOp op) { return Outcome{{getFact(op.getValue())}}; })
      .Default([](Operation *op) {
        return Outcome{llvm::map_to_vector<1>(
            op->getResultTypes(), [](Type type) { return getFact(type); })};
      });
}
