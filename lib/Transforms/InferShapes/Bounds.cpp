// Symbolic bounds: numbers that are at most the length of an array.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Bounds.h"

using namespace mlir;
using namespace mat;
using namespace mat::inference;

/// Offsets take few values, so a loop settles. The greatest is that of a
/// counter after its last step.
static constexpr int leastOffset = -8, greatestOffset = 1;
static constexpr size_t maxBounds = 48;

static bool isWhole(const Fact &fact) {
  return fact.is(Class::Double) && fact.isRealScalar() &&
         fact.range.isExactInteger();
}

ContextBounds inference::joinBounds(const ContextBounds &a,
                                    const ContextBounds &b) {
  ContextBounds joined;
  for (BoundOn<unsigned> bound : a)
    for (const BoundOn<unsigned> &other : b)
      if (bound.isAbout(other)) {
        bound.offset = std::max(bound.offset, other.offset);
        joined.push_back(bound);
      }
  return joined;
}

Bounds::Bounds(const ContextBounds &known, ArrayRef<Value> inputs) {
  for (auto [number, array, dim, offset] : known)
    bounds.push_back({inputs[number], inputs[array], dim, offset});
}

void Bounds::add(Bound bound) {
  auto *known = llvm::find_if(
      bounds, [&](const Bound &other) { return other.isAbout(bound); });
  if (known != bounds.end())
    known->offset = std::min(known->offset, bound.offset);
  else if (bounds.size() < maxBounds)
    bounds.push_back(bound);
}

void Bounds::inherit(Value number, Value limit, double offset) {
  for (size_t index : llvm::seq(bounds.size()))
    if (Bound bound = bounds[index];
        bound.number == limit && bound.offset + offset <= greatestOffset)
      add({number, bound.array, bound.dim,
           int(std::max<double>(bound.offset + offset, leastOffset))});
}

void Bounds::applyBuiltin(BuiltinOp op, FactLookup factOf) {
  StringRef name = op.getName();
  ValueRange arguments = op.getArguments();
  Value result = op.getResult(0);
  if (arguments.size() == 1 && (name == "numel" || name == "length"))
    add({result, arguments[0], Bound::allDims, 0});
  // The last result spans the dimensions that remain.
  if (arguments.size() == 1 && name == "size")
    for (auto [dim, extent] : llvm::enumerate(op.getResults()))
      if (dim + 1 < op.getNumResults() ||
          (dim > 0 && factOf(arguments[0]).shape.product(dim + 1).is(1)))
        add({extent, arguments[0], unsigned(dim), 0});
  if (arguments.size() != 2 || op.getNumResults() != 1 ||
      !isWhole(factOf(arguments[1])))
    return;
  Interval right = factOf(arguments[1]).range;
  if (name == "size" && right.constant() && right.low >= 1 &&
      right.low <= Shape::maxRank)
    add({result, arguments[0], unsigned(right.low) - 1, 0});
  if (!isWhole(factOf(arguments[0])))
    return;
  if (name == "minus")
    inherit(result, arguments[0], -right.low);
  if (name == "plus" || name == "min")
    for (unsigned side : {0, 1})
      inherit(result, arguments[side],
              name == "plus" ? factOf(arguments[!side]).range.high : 0);
}

void Bounds::apply(Operation *op, FactLookup factOf) {
  // A store never shrinks an array.
  if (auto assign = dyn_cast<AssignOp>(op)) {
    for (size_t index : llvm::seq(bounds.size()))
      if (Bound bound = bounds[index]; bound.array == assign.getBase() &&
                                       bound.dim == Bound::allDims &&
                                       factOf(bound.array).isPlain())
        add({bound.number, assign, bound.dim, bound.offset});
    return;
  }
  if (!isa<BuiltinOp, RangeElementOp>(op) || op->getNumResults() == 0 ||
      !isWhole(factOf(op->getResult(0))) ||
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<ListType>))
    return;
  if (auto builtin = dyn_cast<BuiltinOp>(op))
    return applyBuiltin(builtin, factOf);
  auto element = cast<RangeElementOp>(op);
  Fact step = factOf(element.getStep());
  if (isWhole(step) && !step.range.contains(0))
    inherit(element,
            step.range.low > 0 ? element.getStop() : element.getStart(), 0);
}

void Bounds::assume(Value condition, bool outcome, FactLookup factOf) {
  auto truth = condition.getDefiningOp<TruthOp>();
  auto test = truth ? truth.getValue().getDefiningOp<BuiltinOp>() : nullptr;
  if (bounds.empty() || !test || test.getNumOperands() != 2 ||
      !llvm::is_contained({"lt", "le", "gt", "ge"}, test.getName()) ||
      !llvm::all_of(llvm::map_range(test.getOperands(), factOf), isWhole))
    return;
  bool isRising = test.getName().starts_with("l") == outcome,
       isStrict = test.getName().ends_with("t") == outcome;
  inherit(test.getOperand(!isRising), test.getOperand(isRising), -isStrict);
}

ContextBounds Bounds::rename(ArrayRef<Value> passed) const {
  ContextBounds renamed;
  for (const Bound &bound : bounds)
    for (auto [number, first] : llvm::enumerate(passed))
      if (first == bound.number)
        for (auto [array, second] : llvm::enumerate(passed))
          if (second == bound.array)
            renamed.push_back(
                {unsigned(number), unsigned(array), bound.dim, bound.offset});
  llvm::sort(renamed, [](const auto &a, const auto &b) {
    return std::tie(a.number, a.array, a.dim) <
           std::tie(b.number, b.array, b.dim);
  });
  return renamed;
}

unsigned Bounds::findSafeSubscripts(IndexOp op, FactLookup factOf) const {
  if (bounds.empty() || op.getPath().size() != 1 || op.getZeroBased())
    return 0;
  Fact base = factOf(op.getBase());
  ValueRange subscripts = op.getSubscripts();
  if (!base.isPlain() || subscripts.size() > Shape::maxRank ||
      (subscripts.size() > 1 && !base.shape.product(subscripts.size()).is(1)))
    return 0;
  unsigned safe = 0;
  for (auto [position, subscript] : llvm::enumerate(subscripts))
    for (const Bound &bound : bounds)
      if (bound.number == subscript && bound.array == op.getBase() &&
          bound.dim == (subscripts.size() == 1 ? Bound::allDims : position) &&
          bound.offset <= 0 && factOf(subscript).range.low >= 1)
        safe |= 1u << position;
  return safe;
}
