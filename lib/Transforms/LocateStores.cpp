// --mat-locate-stores.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A store past the end pads every field, or cell, with [], which would spoil
// their summaries. Most stores plainly do not:
//
//   v = p(k).v;  p(k).v = 2 * v;          the read has shown that p(k) exists
//   for k = 1:numel(p), p(k).v = 0; end   no store shortens an array
//   p(end + 1) = q;                       there is no gap to pad

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/IR/StoreHints.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

#include "mlir/IR/Matchers.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_LOCATESTORESPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

static Value strip(Value value) {
  while (isa_and_present<DefinedOp, CastOp>(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  return value;
}

/// The subscript of the first step, if it has exactly one.
template <typename Op>
static Value getSubscript(Op op) {
  PathStep step = op.getSteps().front();
  return step.kind != PathStep::Field && step.subscripts.size() == 1 &&
                 !op.getZeroBased()
             ? strip(step.subscripts.front())
             : Value();
}

static double getNumber(Value value) {
  FloatAttr number;
  return matchPattern(value, m_Constant(&number)) ? number.getValueAsDouble()
                                                  : NAN;
}

static BuiltinOp matchCall(Value value, StringRef name, unsigned count) {
  auto op = strip(value).getDefiningOp<BuiltinOp>();
  return op && op.getName() == name && op.getNumOperands() == count ? op
                                                                    : nullptr;
}

/// The array that has at least `count` elements, because it was measured.
static Value getMeasured(Value count) {
  if (auto end = strip(count).getDefiningOp<EndOp>();
      end && end.getCount() == 1)
    return strip(end.getBase());
  for (StringRef name : {"numel", "length"})
    if (BuiltinOp op = matchCall(count, name, 1))
      return strip(op.getOperand(0));
  if (BuiltinOp less = matchCall(count, "minus", 2);
      less && getNumber(less.getOperand(1)) >= 0)
    return getMeasured(less.getOperand(0));
  return nullptr;
}

/// In a store, `end` measures `[]` in place of a variable that is not assigned.
static bool isSameOrEmpty(Value measured, Value base) {
  auto choice = dyn_cast_if_present<BlockArgument>(measured);
  if (!choice || measured == strip(base) || choice.getOwner()->isEntryBlock())
    return measured == strip(base);
  // The base must be the same value on the edges as at the store.
  bool holds = strip(base).getParentBlock() != choice.getOwner();
  forEachIncoming(choice, [&](OpOperand &incoming) {
    DenseElementsAttr matrix;
    holds &=
        strip(incoming.get()) == strip(base) ||
        (matchPattern(incoming.get(), m_Constant(&matrix)) && matrix.empty());
  });
  return holds;
}

/// The value that `subscript` never exceeds: the far end of its range, or
/// itself.
static Value getLimit(Value subscript) {
  auto element = subscript.getDefiningOp<RangeElementOp>();
  double step = element ? getNumber(element.getStep()) : NAN;
  return step > 0   ? element.getStop()
         : step < 0 ? element.getStart()
                    : subscript;
}

namespace {
/// Follows an array back through the stores that made it.
class Prover {
public:
  Prover(Value subscript, DominanceInfo &dominance)
      : subscript(subscript), measured(getMeasured(getLimit(subscript))),
        dominance(dominance) {}

  /// Whether `array` has the element whenever `place` is reached.
  bool hasElement(Value array, Operation *place) {
    constexpr unsigned maxSteps = 200;
    array = strip(array);
    if (++steps > maxSteps)
      return false;
    if (array == measured || (subscript && wasRead(array, place)))
      return true;
    if (auto store = array.getDefiningOp<AssignOp>())
      return (subscript && getSubscript(store) == subscript) ||
             hasElement(store.getBase(), place);
    auto argument = dyn_cast<BlockArgument>(array);
    return argument && !argument.getOwner()->isEntryBlock() &&
           holdsOnEachEdge(argument);
  }

private:
  bool wasRead(Value array, Operation *place) {
    return llvm::any_of(array.getUsers(), [&](Operation *user) {
      if (isa<DefinedOp, CastOp>(user))
        return wasRead(user->getResult(0), place);
      auto read = dyn_cast<IndexOp>(user);
      return read && read.getBase() == array &&
             getSubscript(read) == subscript &&
             dominance.properlyDominates(user, place);
    });
  }

  bool holdsOnEachEdge(BlockArgument argument) {
    // Before the subscript is defined, only its limit means anything.
    auto isEarlier = [&](Value value) {
      return value && dominance.properlyDominates(value.getParentBlock(),
                                                  argument.getOwner());
    };
    llvm::SaveAndRestore known(subscript,
                               isEarlier(subscript) ? subscript : Value());
    llvm::SaveAndRestore limit(measured,
                               isEarlier(measured) ? measured : Value());
    if (!assumed.insert({argument, subscript}).second)
      return true;
    bool holds = true;
    forEachIncoming(argument, [&](OpOperand &incoming) {
      holds = holds && hasElement(incoming.get(), incoming.getOwner());
    });
    return holds;
  }

  Value subscript, measured;
  DominanceInfo &dominance;
  DenseSet<std::pair<Value, Value>> assumed;
  unsigned steps = 0;
};

struct LocateStoresPass : mat::impl::LocateStoresPassBase<LocateStoresPass> {
  void runOnOperation() override {
    DominanceInfo dominance;
    getOperation().walk([&](AssignOp op) {
      if (Value subscript = getSubscript(op); subscript && mayHoldValues(op))
        locate(op, subscript, dominance);
    });
  }

  /// Whether the store may be into a cell or struct array. One number stored in
  /// parentheses is no such store.
  static bool mayHoldValues(AssignOp op) {
    Operation *source = op.getValue().getDefiningOp();
    auto builtin = dyn_cast_if_present<BuiltinOp>(source);
    return op.getSteps().size() > 1 ||
           op.getSteps().front().kind == PathStep::Brace ||
           (builtin ? builtin.getName() == "struct"
                    : !isa_and_present<ConstantOp, RangeElementOp>(source));
  }

  static void locate(AssignOp op, Value subscript, DominanceInfo &dominance) {
    auto mark = [&](StringRef name) {
      op->setAttr(name, UnitAttr::get(op.getContext()));
    };
    BuiltinOp next = matchCall(subscript, "plus", 2);
    if (next && getNumber(next.getOperand(1)) == 1 &&
        isSameOrEmpty(getMeasured(next.getOperand(0)), op.getBase()))
      mark(appendsAttribute);
    else if (Prover(subscript, dominance).hasElement(op.getBase(), op))
      mark(withinAttribute);
  }
};
} // namespace
