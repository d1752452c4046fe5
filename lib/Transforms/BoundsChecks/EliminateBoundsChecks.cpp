// --mat-eliminate-bounds-checks.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Walks the dominator tree with what each loop, branch and earlier check has
// established. In
//
//   for i = 1:numel(a) - 1
//     d = a(i + 1) - a(i);
//
// the trip t is at most numel(a) - 2, which proves both t + 1 and t in bounds.

#include "Prover.h"

#include "MatDialect/Transforms/Assertions.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;

namespace mat {
#define GEN_PASS_DEF_ELIMINATEBOUNDSCHECKSPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

void mat::eraseCheck(Operation *op) {
  assertNeedless(op);
  if (auto grow = dyn_cast<GrowOp>(op))
    grow.replaceAllUsesWith(grow.getArray());
  op->erase();
}

static LinearForm getSlack(const Requirement &requirement) {
  return LinearForm::of(requirement.greater) -
         LinearForm::of(requirement.lesser) - requirement.isStrict;
}

/// Splits the condition of a guard into comparisons, if it is made of them.
static bool addComparisons(Value condition,
                           SmallVectorImpl<Requirement> &requirements) {
  if (auto both = condition.getDefiningOp<arith::AndIOp>())
    return addComparisons(both.getLhs(), requirements) &&
           addComparisons(both.getRhs(), requirements);
  auto comparison = condition.getDefiningOp<arith::CmpIOp>();
  if (comparison && comparison.getPredicate() == arith::CmpIPredicate::sle)
    requirements.push_back({comparison.getLhs(), comparison.getRhs()});
  else if (comparison && comparison.getPredicate() == arith::CmpIPredicate::sge)
    requirements.push_back({comparison.getRhs(), comparison.getLhs()});
  else
    return false;
  return true;
}

namespace {
class Eliminator {
public:
  explicit Eliminator(func::FuncOp function)
      : function(function), extents(function), prover(function, extents) {}

  /// Finds what is proved, and what is left of the requirements of the rest.
  void analyze() {
    if (function.getBody().hasOneBlock())
      return visit(function.front());
    DominanceInfo dominance;
    SmallVector<std::pair<DominanceInfoNode *, size_t>> pending{
        {dominance.getRootNode(&function.getBody()), 0}};
    while (!pending.empty()) {
      auto [node, mark] = pending.pop_back_val();
      prover.forgetSince(mark);
      visit(*node->getBlock());
      for (DominanceInfoNode *child : node->children())
        pending.emplace_back(child, prover.mark());
    }
  }

  func::FuncOp function;
  Extents extents;
  SmallVector<Operation *> proved;
  Requirements unproved;

private:
  void assumeEdge(Block &block) {
    Block *predecessor = block.getSinglePredecessor();
    Operation *branch = predecessor ? predecessor->getTerminator() : nullptr;
    if (auto condition = dyn_cast_if_present<cf::CondBranchOp>(branch))
      prover.assume(condition.getCondition(),
                    condition.getTrueDest() == &block);
    if (auto loop = dyn_cast_if_present<ForOp>(branch);
        loop && loop.getBody() == &block)
      prover.assumeTrip(LinearForm::of(loop.getTrip()), loop.getCount());
  }

  Value getExtent(GrowOp grow, Value array, unsigned dim) {
    return extents.get(array, grow.getExtents().size() == 1
                                  ? std::nullopt
                                  : std::optional(dim));
  }

  /// Sorts `op` into the proved or the unproved. Where `unless` holds, nothing
  /// is required.
  void require(Operation *op, SmallVector<Requirement, 2> requirements,
               Value unless = {}) {
    size_t mark = prover.mark();
    if (unless)
      prover.assume(unless, false);
    llvm::erase_if(requirements, [&](const Requirement &r) {
      return prover.proves(getSlack(r));
    });
    prover.forgetSince(mark);
    if (requirements.empty())
      proved.push_back(op);
    else
      unproved[op] = requirements;
  }

  void visitGrow(GrowOp grow) {
    SmallVector<Requirement, 2> requirements;
    for (auto [dim, needed] : llvm::enumerate(grow.getExtents()))
      requirements.push_back({needed, getExtent(grow, grow.getArray(), dim)});
    require(grow, requirements);
    for (auto [dim, needed] : llvm::enumerate(grow.getExtents()))
      prover.assume(getSlack({needed, getExtent(grow, grow, dim)}));
  }

  void visit(Block &block) {
    assumeEdge(block);
    for (Operation &op : block) {
      SmallVector<Requirement, 2> requirements;
      if (auto check = dyn_cast<CheckIndexOp>(op)) {
        requirements = {{nullptr, check.getIndex()},
                        {check.getIndex(), check.getExtent(), true}};
        require(check, requirements, check.getUnless());
        if (!check.getUnless())
          for (const Requirement &requirement : requirements)
            prover.assume(getSlack(requirement));
      } else if (auto grow = dyn_cast<GrowOp>(op)) {
        visitGrow(grow);
      } else if (isa<GuardOp, CheckOp>(op)) {
        if (addComparisons(op.getOperand(0), requirements))
          require(&op, requirements);
        prover.assume(op.getOperand(0), true);
      }
    }
  }

  Prover prover;
};

struct EliminateBoundsChecksPass
    : mat::impl::EliminateBoundsChecksPassBase<EliminateBoundsChecksPass> {
  using Base::Base;

  void runOnOperation() override {
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>()) {
      if (llvm::none_of(function.getOps(), llvm::IsaPred<CheckIndexOp, GrowOp>))
        continue;
      cleanUp(function);
      {
        Eliminator eliminator(function);
        eliminator.analyze();
        llvm::for_each(eliminator.proved, eraseCheck);
      }
      cleanUp(function);
      // Without the growth just removed, more extents are known to be
      // invariant.
      Eliminator eliminator(function);
      eliminator.analyze();
      for (Operation *op : eliminator.proved)
        eliminator.unproved[op] = {};
      if (versionLoops)
        mat::versionLoops(function, eliminator.unproved, eliminator.extents);
      llvm::for_each(eliminator.proved, eraseCheck);
      cleanUp(function);
    }
  }
};
} // namespace

SmallVector<Operation *> mat::findProvedChecks(func::FuncOp function) {
  Eliminator eliminator(function);
  eliminator.analyze();
  return eliminator.proved;
}
