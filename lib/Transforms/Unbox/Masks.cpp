// Stores through a logical mask, as choices for each element.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//   x(m) = 2 * y(m)     ->     x[i] = m[i] ? 2 * y[i] : x[i]
//
// All three have one shape, and the arithmetic cannot fail, so it may be done
// for every element. The selected ones are never gathered.

#include "Unboxer.h"

#include "MatDialect/Analysis/Transfer.h"

using namespace mlir;
using namespace mat;
using namespace mat::unbox;

/// The one subscript of `op`, if that is a mask with the shape of its base.
template <typename Op>
static Value getMask(Op op) {
  SmallVector<PathStep> steps = op.getSteps();
  if (steps.size() != 1 || steps[0].kind != PathStep::Paren ||
      steps[0].subscripts.size() != 1)
    return nullptr;
  Value mask = steps[0].subscripts[0];
  Fact base = getFact(op.getBase());
  return getFact(mask).is(Class::Logical) &&
                 isa<ArrayType>(getRepresentation(mask.getType())) &&
                 isa<ArrayType>(getRepresentation(op.getBase().getType())) &&
                 base.isReal() && haveSameShape(base.shape, getFact(mask).shape)
             ? stripCasts(mask)
             : nullptr;
}

static StringRef getElementwiseName(BuiltinOp op) {
  return getElementwiseName(
      op.getName(), llvm::map_to_vector(op.getArguments(),
                                        [](Value x) { return getFact(x); }));
}

/// Adds the operations that compute `value` from scalars and from what `mask`
/// selects. Fails if there are others.
static bool collectTerms(Value value, Value mask,
                         SmallVectorImpl<Operation *> &terms) {
  Fact fact = getFact(value);
  Operation *op = value.getDefiningOp();
  if (!fact.is(Class::Double) || !fact.isReal())
    return false;
  if (fact.shape.isScalar())
    return true;
  if (!op || !value.hasOneUse() || op->getNumResults() != 1 ||
      op->getBlock() != value.user_begin()->getBlock())
    return false;
  terms.push_back(op);
  if (auto index = dyn_cast<IndexOp>(op))
    return getMask(index) == mask;
  auto builtin = dyn_cast<BuiltinOp>(op);
  bool isElementwise =
      builtin &&
      (op->getNumOperands() == 1
           ? llvm::is_contained({"uminus", "abs", "floor", "ceil", "round",
                                 "exp", "sin", "cos"},
                                builtin.getName())
           : op->getNumOperands() == 2 &&
                 llvm::is_contained({"plus", "minus", "times", "rdivide",
                                     "power", "min", "max"},
                                    getElementwiseName(builtin)));
  return (isElementwise || isa<CastOp>(op)) &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return collectTerms(operand, mask, terms);
         });
}

std::optional<SmallVector<Operation *>> unbox::findMaskedTerms(AssignOp op) {
  Value mask = getMask(op);
  Fact base = getFact(op.getBase()), value = getFact(op.getValue());
  SmallVector<Operation *> terms;
  // Converting to a char or a logical can fail.
  bool converts =
      base.classes.within(ClassSet::floats() | ClassSet::integers()) ||
      value.classes == base.classes;
  if (!mask || !converts || getFact(op.getResult()).classes != base.classes ||
      !isa<ArrayType>(getRepresentation(op.getType())))
    return std::nullopt;
  if ((value.isRealScalar() && value.classes.single()) ||
      collectTerms(op.getValue(), mask, terms))
    return terms;
  return std::nullopt;
}

/// Element `at` of `value`, if the mask had selected every element.
static Value computeTerm(Unboxer &unboxer, Value value, ValueRange at) {
  value = getFact(value).shape.isScalar() ? value : stripCasts(value);
  if (getFact(value).shape.isScalar())
    return unboxer.getTyped(value);
  if (auto index = value.getDefiningOp<IndexOp>())
    return unboxer.builder.load(unboxer.get(index.getBase()), at);
  auto builtin = value.getDefiningOp<BuiltinOp>();
  // What is known of the selected elements need not hold of the others.
  auto operands = llvm::map_to_vector(builtin.getArguments(), [&](Value x) {
    return Operand{computeTerm(unboxer, x, at), getFact(x).shape.isScalar()
                                                    ? getFact(x)
                                                    : Fact::of(Class::Double)};
  });
  return applyScalar(unboxer.builder, getElementwiseName(builtin), operands,
                     Fact::of(Class::Double), /*isElement=*/true);
}

Value Unboxer::lowerMaskedAssign(AssignOp op) {
  Value base = get(op.getBase()), mask = get(op.getSubscripts().front());
  auto type = cast<ArrayType>(base.getType());
  return builder.map(type, builder.dims(base), [&](ValueRange at) {
    Value fresh = builder.convert(computeTerm(*this, op.getValue(), at),
                                  type.getElementType());
    return builder.choose(builder.load(mask, at), fresh,
                          builder.load(base, at));
  });
}
