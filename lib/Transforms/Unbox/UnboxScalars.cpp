// --mat-unbox-scalars.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Unboxer.h"

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Transforms/Passes.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mat;
using namespace mat::unbox;

namespace mat {
#define GEN_PASS_DEF_UNBOXSCALARSPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

using Predicate = TypedBuilder::Predicate;

Value Unboxer::get(Value original) {
  Type type = getRepresentation(original.getType());
  if (std::optional<double> constant = getFact(original).scalarValue();
      constant && isScalarType(type))
    return builder.number(type, *constant);
  return values.lookup(original);
}

Value Unboxer::getTyped(Value original) {
  Fact fact = getFact(original);
  fact.complexity = std::min(fact.complexity, Fact::Complex);
  Type type = getRepresentation(builder.getContext(), fact);
  return type ? get(original, type) : nullptr;
}

Value Unboxer::getArray(Value original) {
  Value value = getTyped(original);
  if (!value || isa<ArrayType>(value.getType()))
    return value;
  Fact fact = getFact(original);
  return builder.convert(
      value, ArrayType::get({1, 1}, getElementType(builder.getContext(),
                                                   *fact.classes.single(),
                                                   !fact.isReal())));
}

Value Unboxer::getInteger(Value original) {
  Fact fact = getFact(original);
  return fact.isRealScalar() && fact.classes.single() &&
                 fact.range.isExactInteger()
             ? get(original, builder.getI64Type())
             : nullptr;
}

Values Unboxer::getIntegers(Value argument) {
  if (Value size = getInteger(argument))
    return {size};
  Fact fact = getFact(argument);
  if (!fact.is(Class::Double) || !fact.isReal() ||
      !fact.range.isExactInteger() || !fact.shape.isRow() ||
      !fact.shape[1].isConstant() || fact.shape[1].least > Shape::maxRank)
    return {};
  return llvm::map_to_vector<4>(llvm::seq(fact.shape[1].least), [&](int64_t k) {
    return builder.convert(builder.load(getTyped(argument), builder.integer(k)),
                           builder.getI64Type());
  });
}

static SmallVector<Type> getRepresentations(TypeRange types) {
  return llvm::map_to_vector(types,
                             [](Type type) { return getRepresentation(type); });
}

namespace {
class FunctionUnboxer : Unboxer {
public:
  FunctionUnboxer(func::FuncOp function, const Hotness &hotness, bool hotOnly)
      : Unboxer(function.getContext()), function(function), loops(function),
        hotness(hotness), hotOnly(hotOnly) {}

  void run() {
    Region rewritten;
    SmallVector<Block *> order = loops.getOrder();
    for (Block *block : order) {
      Block *fresh = blocks[block] = &rewritten.emplaceBlock();
      for (BlockArgument argument : block->getArguments())
        values[argument] = fresh->addArgument(
            getRepresentation(argument.getType()), argument.getLoc());
    }
    for (Block *block : order) {
      builder.setInsertionPointToEnd(blocks[block]);
      isHot = hotness.isHot(block, loops);
      expandsArrays = isHot || !hotOnly;
      if (expandsArrays)
        findMaskedAssigns(*block);
      for (Operation &op : *block)
        rewrite(&op);
    }
    function.getBody().takeBody(rewritten);
  }

private:
  void findMaskedAssigns(Block &block) {
    for (AssignOp op : block.getOps<AssignOp>())
      if (auto terms = findMaskedTerms(op)) {
        maskedAssigns.insert(op);
        maskedTerms.insert_range(*terms);
      }
  }

  void rewrite(Operation *op) {
    builder.setLoc(op->getLoc());
    if (isNeedless(op) || maskedTerms.contains(op))
      return;
    // What was built on the way to finding no typed form is taken back.
    Block *block = builder.getInsertionBlock();
    Operation *mark = block->empty() ? nullptr : &block->back();
    bool alwaysFails = isa_and_present<UnreachableOp>(op->getNextNode());
    Values results = alwaysFails ? Values() : lower(op);
    if (results.empty()) {
      while (!block->empty() && &block->back() != mark)
        block->back().erase();
      results = clone(op);
    }
    for (auto [result, fresh] : llvm::zip(op->getResults(), results))
      values[result] =
          result.use_empty()
              ? fresh
              : builder.convert(fresh, getRepresentation(result.getType()));
  }

  bool isNeedless(Operation *op) {
    if (auto keep = dyn_cast<KeepOp>(op))
      return !getFact(keep.getValue())
                  .mayBe(ClassSet::between(Class::Cell, Class::Reference));
    if (op->getNumResults() != 1 ||
        !isScalarType(getRepresentation(op->getResult(0).getType())) ||
        !getFact(op->getResult(0)).scalarValue())
      return false;
    auto builtin = dyn_cast<BuiltinOp>(op);
    return isa<ConstantOp, EndOp, CastOp, CaptureOp>(op) ||
           (builtin &&
            builtin.getRow().rules.effects == runtime::Effects::None);
  }

  Values lower(Operation *op) {
    if (auto builtin = dyn_cast<BuiltinOp>(op))
      return lowerBuiltin(builtin);
    Value result = llvm::TypeSwitch<Operation *, Value>(op)
                       .Case([&](IndexOp op) { return lowerIndex(op); })
                       .Case([&](AssignOp op) {
                         return maskedAssigns.contains(op)
                                    ? lowerMaskedAssign(op)
                                    : lowerAssign(op);
                       })
                       .Case([&](CastOp op) { return get(op.getValue()); })
                       .Case([&](BoxOp op) { return get(op.getValue()); })
                       .Case([&](DefinedOp op) {
                         return getFact(op.getValue()).mayBe(Class::Undefined)
                                    ? Value()
                                    : get(op.getValue());
                       })
                       .Case<ConstantOp, UndefinedOp, EndOp, TruthOp, IsOp,
                             StaysRealOp, RangeCountOp, RangeElementOp>(
                           [&](auto op) { return lower(op); })
                       .Default(Value());
    return result ? Values{result} : Values();
  }

  Value lower(ConstantOp op) {
    Type type = getRepresentation(op.getType());
    auto number = dyn_cast<FloatAttr>(op.getValue());
    if (number && type.isF64())
      return arith::ConstantOp::create(builder, number);
    return isa<ArrayType>(type)
               ? ConstantOp::create(builder, type, op.getValue())
               : Value();
  }

  /// A result that the caller will not look at.
  Value lower(UndefinedOp op) {
    Type type = getRepresentation(op.getType());
    if (isa<ArrayType>(type))
      return ConstantOp::create(builder, type, builder.getStringAttr(""));
    return isScalarType(type) ? builder.number(type, 0) : Value();
  }

  Value lower(EndOp op) {
    Value base = get(op.getBase());
    if (isa<BoxType>(base.getType()))
      return nullptr;
    if (op.getPosition() + 1 < op.getCount())
      return builder.dim(base, op.getPosition());
    Values dims = builder.dims(base);
    return builder.product(ArrayRef(dims).drop_front(
        std::min<size_t>(op.getPosition(), dims.size())));
  }

  Value lower(TruthOp op) {
    Fact fact = getFact(op.getValue());
    return fact.isRealScalar() ? lowerElementwise("logical", op.getValue(),
                                                  Fact::scalar(Class::Logical))
                               : Value();
  }

  Value lower(IsOp op) {
    Fact fact = getFact(op.getValue());
    const Fact &tested = op.getTested().getFact();
    if (fact.implies(tested) || fact.meet(tested).isImpossible())
      return builder.boolean(fact.implies(tested));
    Value value = TypedBuilder::peekInteger(get(op.getValue()));
    if (value.getType().isSignlessInteger(64) &&
        tested.range.isExactInteger()) {
      Value within = builder.boolean(true);
      if (fact.range.low < tested.range.low)
        within = builder.compare(Predicate::sge, value,
                                 builder.integer(tested.range.low));
      if (fact.range.high > tested.range.high)
        within = builder.both(
            within, builder.compare(Predicate::sle, value,
                                    builder.integer(tested.range.high)));
      return within;
    }
    if (isa<ArrayType>(value.getType()) && fact.shape.isColumn() &&
        tested.shape[0].least > 1)
      return builder.compare(Predicate::sge, builder.dim(value, 0),
                             builder.integer(tested.shape[0].least));
    return nullptr;
  }

  Value lower(StaysRealOp op) {
    Fact test = Fact::scalar(Class::Logical);
    for (Value argument : op.getArguments())
      if (!getFact(argument).shape.isScalar())
        test.shape = test.shape.isScalar() ? getFact(argument).shape : Shape();
    Value each = lowerElementwise((op.getName() + "_is_real").str(),
                                  op.getArguments(), test);
    if (!each || test.shape.isScalar())
      return each;
    return builder.reduce(builder.boolean(true), builder.dims(each),
                          [&](ValueRange indices, Value all) {
                            return builder.both(all,
                                                builder.load(each, indices));
                          });
  }

  Value lower(RangeCountOp op) {
    Values bounds = llvm::map_to_vector<4>(
        op->getOperands(), [&](Value bound) { return getInteger(bound); });
    return llvm::is_contained(bounds, Value())
               ? Value()
               : builder.createOrFold<TripCountOp>(bounds[0], bounds[1],
                                                   bounds[2]);
  }

  Value lower(RangeElementOp op) {
    Value start = getInteger(op.getStart()), step = getInteger(op.getStep());
    if (!start || !step || !getFact(op.getResult()).is(Class::Double) ||
        !getFact(op.getResult()).range.isExactInteger())
      return nullptr;
    return builder.add(builder.multiply(get(op.getPosition()), step), start);
  }

  /// Calls and branches take representations; other operations take boxes.
  Values clone(Operation *op) {
    bool takesAny =
        isa<func::CallOp, GuardOp>(op) || op->hasTrait<OpTrait::IsTerminator>();
    auto getType = [&](Type type) -> Type {
      return takesAny || !isa<BoxType>(type) ? getRepresentation(type)
                                             : BoxType::get(op->getContext());
    };
    IRMapping mapping;
    op->walk([&](Operation *user) {
      for (Value operand : user->getOperands())
        if (!op->isAncestor(operand.getParentBlock()->getParentOp()) &&
            !mapping.contains(operand))
          mapping.map(operand, get(operand, getType(operand.getType())));
    });
    for (Block *successor : op->getSuccessors())
      mapping.map(successor, blocks[successor]);
    Operation *copy = builder.clone(*op, mapping);
    for (Value result : copy->getResults())
      result.setType(getType(result.getType()));
    if (isHot && isa<BuiltinOp, IndexOp, AssignOp>(op))
      explain(op);
    return copy->getResults();
  }

  void explain(Operation *op) {
    auto builtin = dyn_cast<BuiltinOp>(op);
    if (builtin && builtin.getRow().rules.effects != runtime::Effects::None)
      return;
    bool known = llvm::all_of(op->getOperands(), [](Value operand) {
      return getRepresentation(operand.getContext(), getFact(operand));
    });
    remarkMissed(op->getLoc(), "mat-unbox-scalars",
                 (builtin ? "'" + builtin.getName().str() + "'" : "indexing") +
                     " stays boxed, because " +
                     (known ? "only the runtime has this form of it"
                            : "an operand is not known to be an array of one "
                              "numeric class"));
  }

  func::FuncOp function;
  Loops loops;
  const Hotness &hotness;
  bool hotOnly, isHot = false;
  DenseMap<Block *, Block *> blocks;
  DenseSet<Operation *> maskedAssigns, maskedTerms;
};

struct UnboxScalarsPass : mat::impl::UnboxScalarsPassBase<UnboxScalarsPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<MatDialect, scf::SCFDialect>();
  }

  void runOnOperation() override {
    Hotness hotness(getOperation());
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>()) {
      FunctionType type = FunctionType::get(
          &getContext(), getRepresentations(function.getArgumentTypes()),
          getRepresentations(function.getResultTypes()));
      // Nothing is known in a continuation, except in the part that fits its
      // results.
      bool isBoxed = function->hasAttr(attr::continuation) &&
                     !function.getOps<cf::SwitchOp>().empty();
      if (!function.isExternal() && !isBoxed) {
        hoistFieldReads(function);
        splitSmallAdjointProducts(function);
        FunctionUnboxer(function, hotness, hotOnly).run();
      }
      function.setType(type);
    }
  }
};
} // namespace
