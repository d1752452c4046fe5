// Which operations are statements, and how long their values live.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Variables.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

Variables::Variables(Interface &interface, Interfaces &interfaces,
                     const Loops &loops, Bounds &bounds, Mode mode,
                     Names &names)
    : handlers(findProtectedBlocks(interface.function)),
      order(loops.getOrder()), interfaces(interfaces), mode(mode) {
  findLoops(loops);
  for (Block *block : order)
    plantTrees(*block);
  for (Block *block : order)
    findLeaves(*block);
  findLiveness();
  coalesce(*this, interface, loops, bounds, names);
}

void Variables::findLoops(const Loops &loops) {
  // Nothing may jump into a `do`.
  DenseSet<Block *> seen;
  for (Block *block : order) {
    seen.insert(block);
    for (Block *next : block->getSuccessors())
      if (seen.contains(next) && !loops.dominance.dominates(next, block))
        return;
  }
  for (Block *block : order)
    if (std::optional<CountedLoop> loop = CountedLoop::match(block, loops)) {
      counted[block] = *loop;
      absorbed.insert_range(loop->increments);
      for (Operation *increment : loop->increments)
        hidden.insert(increment->getResult(0));
      if (loop->element) {
        absorbed.insert(loop->element);
        hidden.insert_range(
            ArrayRef<Value>{loop->op.getTrip(), loop->op.getCount()});
      }
    }
}

CountedLoop *Variables::getLoop(Block *header) {
  auto found = counted.find(header);
  return found == counted.end() ? nullptr : &found->second;
}

CountedLoop *Variables::getLoop(RangeCountOp op) {
  return hidden.contains(op) ? getLoop(op->user_begin()->getBlock()) : nullptr;
}

bool Variables::isStatement(Operation *op) const {
  return !isInlined(op) && !isAlias(op) && !absorbed.contains(op) &&
         !isa<ConstantOp, UndefinedOp, arith::ConstantOp>(op);
}

bool Variables::needsVariable(Value value) const {
  Operation *op = value.getDefiningOp();
  return !hidden.contains(value) && !isLiteral(value) &&
         !(op && (isInlined(op) || isAlias(op))) &&
         (!value.use_empty() || !getVariableName(value).empty() || !op);
}

/// Adds the uses of `value` and of its aliases.
static void collectUses(Value value, SmallVectorImpl<OpOperand *> &uses) {
  for (OpOperand &use : value.getUses())
    if (isAlias(use.getOwner()))
      collectUses(use.getOwner()->getResult(0), uses);
    else
      uses.push_back(&use);
}

/// Arithmetic on scalars, which can be done at any time.
static bool isHarmless(Operation *op) {
  auto builtin = dyn_cast<BuiltinOp>(op);
  return isa<arith::ArithDialect>(op->getDialect()) ||
         isa<KernelOp, DimOp, TripCountOp>(op) ||
         (builtin && !getElementwise(builtin).empty() &&
          llvm::all_of(op->getOperands(), [](Value operand) {
            Fact fact = factOf(operand);
            return fact.is(Class::Double) && fact.shape.isScalar();
          }));
}

/// Fortran may evaluate the parts of an expression in any order. So what has an
/// effect is inlined only below everything else that is inlined after it.
void Variables::plantTrees(Block &block) {
  constexpr unsigned maxTreeSize = 250;
  DenseMap<Operation *, Operation *> parents;
  DenseMap<Operation *, unsigned> sizes;
  // Going backwards: the nearest operation that is not harmless, and the
  // nearest with an effect.
  Operation *nearest = nullptr, *barrier = nullptr;
  auto isBelow = [&](Operation *op, Operation *above) {
    while (op && op != above)
      op = parents.lookup(op);
    return op == above;
  };
  auto getUser = [&](Operation &op) -> Operation * {
    SmallVector<OpOperand *> uses;
    if ((op.getNumResults() != 1 && !isa<func::CallOp>(op)) ||
        op.getNumResults() == 0 || op.getNumRegions() ||
        op.hasTrait<Updates>() || isa<DefinedOp>(op) ||
        op.hasAttr(variablesAttribute) || hidden.contains(op.getResult(0)) ||
        isLiteral(op.getResult(0)) ||
        (isa<func::CallOp>(op) && !interfaces.getCallee(&op)->isFunction))
      return nullptr;
    collectUses(op.getResult(0), uses);
    // The loop itself gives its element.
    llvm::erase_if(uses, [&](OpOperand *use) {
      return absorbed.contains(use->getOwner());
    });
    Operation *user = uses.size() == 1 ? uses[0]->getOwner() : nullptr;
    if (!user || user->getBlock() != &block || isa<KeepOp>(user) ||
        user->getNumRegions() ||
        (user->hasTrait<Updates>() && uses[0]->getOperandNumber() == 0))
      return nullptr;
    bool isTest = isa<cf::CondBranchOp>(user) && !uses[0]->getOperandNumber();
    return !user->hasTrait<OpTrait::IsTerminator>() || isTest ? user : nullptr;
  };
  for (Operation &op : llvm::reverse(block)) {
    if (!isStatement(&op))
      continue;
    Operation *user = getUser(op), *root = roots.lookup_or(user, user);
    bool isPure = interfaces.isPure(&op);
    auto keepsOrder = [&] {
      Operation *next = isPure ? barrier : nearest;
      return !next || isBelow(user, next) ||
             (isPure && root->isBeforeInBlock(next));
    };
    if (user && ++sizes[root] < maxTreeSize &&
        (isHarmless(&op) || keepsOrder())) {
      parents[&op] = user;
      roots[&op] = root;
    }
    if (!isHarmless(&op) || !isInlined(&op))
      nearest = &op;
    if (!isPure || isa<StoreOp, UpdateOp>(op))
      barrier = &op;
  }
}

void Variables::findLeaves(Block &block) {
  auto add = [&](Operation *statement, Value value) {
    value = resolve(value);
    if (needsVariable(value))
      leaves[statement].push_back(value);
  };
  for (Operation &op : block) {
    if (!isStatement(&op) && !isInlined(&op))
      continue;
    Operation *statement = roots.lookup_or(&op, &op);
    if (unsigned line = getLine(op.getLoc()))
      lines[statement] = std::min(lines.lookup_or(statement, line), line);
    op.walk([&](Operation *user) {
      for (Value operand : user->getOperands())
        if (resolve(operand).getParentRegion() == block.getParent())
          add(statement, operand);
    });
  }
  // A loop keeps its variable to itself, and reads its bounds on the way in.
  for (Block *next : block.getSuccessors()) {
    CountedLoop *loop = getLoop(next);
    if (loop && llvm::any_of(loop->increments, [&](Operation *increment) {
          return *increment->user_begin() == block.getTerminator();
        }))
      add(block.getTerminator(), loop->getVariable());
    else if (loop && loop->range)
      for (Value leaf : leaves.lookup(loop->range))
        add(block.getTerminator(), leaf);
  }
}

SmallVector<Value> Variables::getDefinitions(Block *block) {
  auto values = llvm::filter_to_vector<6>(
      ValueRange(block->getArguments()),
      [&](Value argument) { return needsVariable(argument); });
  if (CountedLoop *loop = getLoop(block); loop && loop->element)
    values.push_back(loop->element);
  return values;
}

void Variables::findLiveness() {
  auto markLive = [&](Value value, Block *user) {
    Block *home = value.getParentBlock();
    if (auto element = value.getDefiningOp<RangeElementOp>();
        element && absorbed.contains(element))
      home = element.getPosition().getParentBlock();
    for (SmallVector<Block *> pending{user}; !pending.empty();)
      if (Block *block = pending.pop_back_val();
          block != home && liveIn[block].insert(value))
        llvm::append_range(pending, block->getPredecessors());
  };
  for (Block *block : order)
    for (Operation &op : *block)
      for (Value leaf : leaves.lookup(&op))
        markLive(leaf, block);
  // What a handler needs must outlast each statement that can fail into it.
  for (Block *block : order)
    if (TryOp handler = handlers.lookup(block)) {
      auto needed = llvm::to_vector(liveIn[handler.getExit()]);
      for (Value passed : handler.getExitOperands())
        if (needsVariable(resolve(passed)))
          needed.push_back(resolve(passed));
      for (Operation &op : block->without_terminator())
        if (isStatement(&op))
          leaves[&op].append(needed);
      for (Value value : needed)
        markLive(value, block);
    }
}

bool Variables::isLiveInto(Value value, Block *block) {
  return liveIn[block].contains(resolve(value));
}

SmallVector<Value> Variables::getLiveOut(Block *block) {
  ValueSet live;
  for (Block *next : block->getSuccessors())
    live.insert_range(liveIn[next]);
  return llvm::to_vector<6>(live);
}
