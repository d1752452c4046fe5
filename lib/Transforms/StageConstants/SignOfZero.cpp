// Proving that a sum is not negative zero.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Adding zero changes nothing but negative zero, and a sum is negative zero
// only if both its terms are. So a total that starts at zero never is.

#include "Unrolling.h"

#include "MatDialect/Analysis/Loops.h"

using namespace mlir;
using namespace mat;

namespace {
class Prover {
public:
  /// What comes around a loop may be assumed, unless the proof then fails.
  bool proves(Value value) {
    size_t mark = assumed.size();
    if (!assumed.insert(value) || (++steps < maxSteps && examine(value)))
      return true;
    while (assumed.size() > mark)
      assumed.pop_back();
    return false;
  }

private:
  static constexpr unsigned maxSteps = 500;

  bool examine(Value value) {
    auto holds = [&](Value operand) { return proves(operand); };
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      bool all = !argument.getOwner()->isEntryBlock();
      forEachIncoming(argument,
                      [&](OpOperand &use) { all = all && proves(use.get()); });
      return all;
    }
    if (Attribute constant; matchPattern(value, m_Constant(&constant)))
      return !Fact::ofConstant(constant).range.mayBeNegativeZero;
    return llvm::TypeSwitch<Operation *, bool>(value.getDefiningOp())
        .Case<arith::SIToFPOp, arith::UIToFPOp>([](auto) { return true; })
        .Case<LoadOp, UnshareOp, GrowOp, CastOp, UnboxOp, arith::SubFOp>(
            [&](auto op) { return proves(op->getOperand(0)); })
        .Case([&](arith::AddFOp op) {
          return llvm::any_of(op.getOperands(), holds);
        })
        .Case([&](StoreOp op) {
          return proves(op.getArray()) && proves(op.getValue());
        })
        .Case([&](FromElementsOp op) {
          return llvm::all_of(op.getElements(), holds);
        })
        .Case([&](MapOp op) {
          return llvm::all_of(op.getBody()->back().getOperands(), holds);
        })
        .Case([](BuiltinOp op) {
          return op.getName() == "zeros" || op.getName() == "ones";
        })
        .Default(false);
  }

  llvm::SetVector<Value> assumed;
  unsigned steps = 0;
};
} // namespace

bool mat::isNeverNegativeZero(Value value) { return Prover().proves(value); }
