// Unrolling loops over constant matrices.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A nest is run at compile time. Whatever folds is gone, and the rest is
// written out as one straight line:
//
//   for i = 1:2                              if isfinite(v(1) + v(2))
//     for j = 1:2                              w(1) = w(1) + v(2);
//       w(i) = w(i) + A(i, j) * v(j);   ->     w(2) = w(2) + 3 * v(1);
//                                            else
//   with A = [0 1; 3 0]                        the nest as it was
//
// The test is there because 0 * Inf is NaN. A nest with a branch that depends
// on data is left alone.

#include "Unrolling.h"

#include "Fuse/SmallArrays.h"

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/Transforms/Utils.h"

#include "llvm/ADT/SetOperations.h"

using namespace mlir;
using namespace mat;

static bool isZero(Value value) {
  return matchPattern(value, m_AnyZeroFloat());
}

/// Whether `loop` counts, and leaves only when it has counted to the end.
static bool isSimple(CFGLoop &loop) {
  auto header = dyn_cast<ForOp>(loop.getHeader()->back());
  return header && loop.getLoopPredecessor() &&
         loop.getExitingBlock() == loop.getHeader() &&
         loop.contains(header.getBody());
}

static bool readsConstant(Operation &op) {
  auto load = dyn_cast<LoadOp>(op);
  return load && load.getType().isF64() &&
         load.getArray().getDefiningOp<ConstantOp>();
}

/// Beside a call of the runtime, there is nothing to gain.
static bool isCandidate(CFGLoop &loop) {
  bool reads = false;
  for (Block *block : loop.getBlocks())
    for (Operation &op : *block) {
      if (isa<BuiltinOp, IndexOp, AssignOp, CallOp, func::CallOp, TryOp>(op))
        return false;
      reads |= readsConstant(op);
    }
  return reads && isSimple(loop);
}

namespace {
class Unroller {
public:
  Unroller(CFGLoop &nest, const Loops &loops, double denseThreshold,
           unsigned budget)
      : nest(nest), loops(loops), denseThreshold(denseThreshold),
        budget(budget), builder(nest.getHeader()->getParent()->getContext()),
        loc(nest.getHeader()->back().getLoc()) {
    prologue = builder.createBlock(&staged);
    builder.createBlock(&staged, staged.end());
  }

  /// Writes the staged code aside. Fails if it cannot be, or gains nothing.
  bool plan() {
    entry =
        &*llvm::find_if(nest.getHeader()->getUses(), [&](BlockOperand &edge) {
          return !nest.contains(edge.getOwner()->getBlock());
        });
    pass(*entry);
    return runLoop(nest) && counts.saved > 0;
  }

  /// Puts it beside the nest, behind its test.
  void install() {
    Block *header = nest.getHeader(), *before = splitEdge(*entry);
    auto counted = cast<ForOp>(header->back());
    SmallVector<Value> defined(header->getArguments());
    for (Operation &op : *header)
      llvm::append_range(defined, op.getResults());
    Block *last = builder.getInsertionBlock();
    Block *done = builder.createBlock(
        &staged, staged.end(), ValueRange(defined).getTypes(),
        SmallVector<Location>(defined.size(), loc));
    cf::BranchOp::create(builder, loc, counted.getExit(),
                         counted.getExitOperands());
    builder.setInsertionPointToEnd(last);
    cf::BranchOp::create(builder, loc, done, lookUp(defined));

    for (UnshareOp unshare : idle)
      if (unshare.use_empty())
        unshare.erase();
    emitTest(prologue->getNextNode(), before);
    Operation *jump = entry->getOwner();
    jump->setSuccessor(prologue, entry->getOperandNumber());
    header->getParent()->getBlocks().splice(before->getIterator(),
                                            staged.getBlocks());
    for (auto [original, again] : llvm::zip(defined, done->getArguments()))
      repairSSA({original, again});
    rebuildSmallArrays(before->back().getBlockOperands().front());
    rebuildSmallArrays(counted->getBlockOperands().back());
  }

  unsigned getSize() const { return counts.written; }

private:
  using Key = SmallVector<const void *, 6>;

  struct Counts {
    unsigned written = 0, coefficients = 0, zeros = 0, saved = 0;
  };

  SmallVector<Value> lookUp(ValueRange originals) {
    return llvm::map_to_vector<6>(originals, [&](Value value) {
      Value mapped = mapping.lookupOrDefault(value);
      Attribute constant;
      return mapped.getDefiningOp<arith::ConstantOp>() &&
                     matchPattern(mapped, m_Constant(&constant))
                 ? getConstant(constant)
                 : mapped;
    });
  }

  Value getConstant(Attribute value) {
    Value &constant = constants[value];
    if (!constant) {
      OpBuilder atStart(loc.getContext());
      atStart.setInsertionPointToStart(prologue);
      constant =
          arith::ConstantOp::create(atStart, loc, cast<TypedAttr>(value));
    }
    return constant;
  }

  static SuccessorOperands getOperands(BlockOperand &edge) {
    return cast<BranchOpInterface>(edge.getOwner())
        .getSuccessorOperands(edge.getOperandNumber());
  }

  Block *pass(BlockOperand &edge) {
    mapping.map(edge.get()->getArguments(),
                lookUp(getOperands(edge).getForwardedOperands()));
    return edge.get();
  }

  //===--------------------------------------------------------------------===//
  // Control
  //===--------------------------------------------------------------------===//

  /// The edge that `terminator` takes, if that is known now.
  BlockOperand *decide(Operation *terminator) {
    SmallVector<APInt, 2> tests(isa<ForOp>(terminator)              ? 2
                                : isa<cf::CondBranchOp>(terminator) ? 1
                                                                    : 0);
    for (auto [test, operand] : llvm::zip(tests, terminator->getOperands()))
      if (!matchPattern(mapping.lookupOrDefault(operand), m_ConstantInt(&test)))
        return nullptr;
    if (tests.empty() && !isa<cf::BranchOp>(terminator))
      return nullptr;
    counts.saved += tests.size() == 1;
    bool isFirst =
        tests.empty() ||
        (tests.size() == 1 ? !tests[0].isZero() : tests[0].slt(tests[1]));
    return &terminator->getBlockOperands()[!isFirst];
  }

  /// Runs every trip of `loop`, up to its edge out.
  bool unroll(CFGLoop &loop) {
    // Most steps write nothing, so they have a larger allowance.
    constexpr unsigned stepsPerOperation = 64;
    for (Block *block = loop.getHeader();;) {
      if (CFGLoop *inner = loops.getLoopFor(block); inner != &loop) {
        if (!isSimple(*inner) || !runLoop(*inner))
          return false;
        block = pass(block->back().getBlockOperands()[1]);
        continue;
      }
      for (Operation &op : block->without_terminator())
        write(op);
      steps += block->getOperations().size();
      BlockOperand *edge = decide(&block->back());
      if (!edge || counts.written > budget ||
          steps > stepsPerOperation * budget)
        return false;
      if (!loop.contains(edge->get()))
        return true;
      block = pass(*edge);
    }
  }

  /// Unrolls `loop` or, if it is innermost and no sparse row, keeps it.
  bool runLoop(CFGLoop &loop) {
    if (!loop.isInnermost())
      return unroll(loop);
    SmallVector<Value> initial = lookUp(loop.getHeader()->getArguments());
    Block *block = builder.getInsertionBlock();
    Operation *mark = block->empty() ? nullptr : &block->back();
    Counts before = counts;
    size_t numKnown = known.size(), numFactors = factors.size(),
           numIdle = idle.size();
    bool isUnrolled = unroll(loop);
    unsigned total = counts.coefficients - before.coefficients,
             nonzero = total - (counts.zeros - before.zeros);
    if (isUnrolled && nonzero <= denseThreshold * total &&
        (total > 0 || counts.written == before.written))
      return true;

    counts = before;
    idle.resize(numIdle);
    while (known.size() > numKnown)
      known.pop_back();
    while (factors.size() > numFactors)
      factors.pop_back();
    while (!block->empty() && &block->back() != mark)
      block->back().erase();
    keep(loop, initial);
    return true;
  }

  void keep(CFGLoop &loop, ValueRange initial) {
    Block *from = builder.getInsertionBlock();

    for (Block *block : loop.getBlocks()) {
      Block *copy = builder.createBlock(
          &staged, staged.end(), block->getArgumentTypes(),
          SmallVector<Location>(block->getNumArguments(), loc));
      mapping.map(block, copy);
      mapping.map(block->getArguments(), copy->getArguments());
    }
    for (Block *block : loop.getBlocks()) {
      builder.setInsertionPointToEnd(mapping.lookup(block));
      for (Operation &op : *block)
        clone(op);
      counts.written += block->getOperations().size();
    }
    Block *header = mapping.lookup(loop.getHeader());
    builder.setInsertionPointToEnd(from);
    cf::BranchOp::create(builder, loc, header, initial);
    auto counted = cast<ForOp>(header->back());
    counted.getExitOperandsMutable().clear();
    counted->setSuccessor(builder.createBlock(&staged, staged.end()), 1);
  }

  //===--------------------------------------------------------------------===//
  // Operations
  //===--------------------------------------------------------------------===//

  static Key getKey(OperationName name, DictionaryAttr attributes,
                    ValueRange operands, TypeRange results) {
    Key key{name.getAsOpaquePointer(), attributes.getAsOpaquePointer()};
    for (Value operand : operands)
      key.push_back(operand.getAsOpaquePointer());
    for (Type result : results)
      key.push_back(result.getAsOpaquePointer());
    return key;
  }

  Key getLoadKey(Value array, ValueRange indices, Type element) {
    return getKey(
        OperationName(LoadOp::getOperationName(), loc.getContext()),
        builder.getDictionaryAttr({}),
        llvm::to_vector(llvm::concat<Value>(ValueRange(array), indices)),
        element);
  }

  /// A body would lose the arguments that an earlier copy has left mapped.
  Operation *clone(Operation &op) {
    op.walk([&](Block *body) {
      for (Value argument : body->getArguments())
        mapping.erase(argument);
    });
    return builder.clone(op, mapping);
  }

  void write(Operation &op) {
    if (auto constant = dyn_cast<arith::ConstantOp>(op))
      return mapping.map(constant.getResult(),
                         getConstant(constant.getValue()));
    SmallVector<Value> operands = lookUp(op.getOperands());
    if (Value same = simplify(op, operands))
      return mapping.map(op.getResult(0), same);

    bool isRepeatable = op.getNumRegions() == 0 && op.getNumResults() <= 1 &&
                        (isMemoryEffectFree(&op) || isa<CheckIndexOp>(op));
    Key key = getKey(op.getName(), op.getAttrDictionary(), operands,
                     op.getResultTypes());
    if (auto *found = known.find(key); isRepeatable && found != known.end())
      return mapping.map(op.getResults(), ArrayRef(found->second));

    Operation *copy = clone(op);
    copy->setOperands(operands);
    if (Value folded = fold(copy)) {
      counts.coefficients += readsConstant(op);
      counts.zeros += readsConstant(op) && isZero(folded);
      return mapping.map(op.getResult(0), folded);
    }
    ++counts.written;
    if (isRepeatable)
      known[key] = copy->getNumResults() ? copy->getResult(0) : Value();
    if (auto store = dyn_cast<StoreOp>(copy))
      known[getLoadKey(store, store.getIndices(), store.getValue().getType())] =
          store.getValue();
  }

  /// Erases `op` if it comes to a constant or to another value.
  Value fold(Operation *op) {
    SmallVector<OpFoldResult> results;
    if (op->getNumResults() != 1 || op->hasTrait<OpTrait::ConstantLike>() ||
        failed(op->fold(results)) || results.empty())
      return nullptr;
    Value value = dyn_cast<Value>(results[0]);
    if (!value && !isa<IntegerAttr, FloatAttr>(cast<Attribute>(results[0])))
      return nullptr;
    op->erase();
    return value ? value : getConstant(cast<Attribute>(results[0]));
  }

  /// What `op` comes to, if it adds a zero or stores what is there already.
  Value simplify(Operation &op, ArrayRef<Value> operands) {
    if (isa<StoreOp>(op)) {
      auto unshare = operands.front().getDefiningOp<UnshareOp>();
      if (!unshare || isAtHand(unshare) || !op.getOperand(0).hasOneUse() ||
          known.lookup(
              getLoadKey(unshare.getArray(), operands.drop_front().drop_back(),
                         operands.back().getType())) != operands.back())
        return nullptr;
      idle.push_back(unshare);
      --counts.written;
      return unshare.getArray();
    }
    if (!isa<arith::AddFOp, arith::SubFOp>(op) ||
        !op.getResult(0).getType().isF64())
      return nullptr;
    for (unsigned term : {1, 0}) {
      auto product = operands[term].getDefiningOp<arith::MulFOp>();
      if (!product || (term == 0 && isa<arith::SubFOp>(op)))
        continue;
      Value factor = product->getOperand(isZero(product.getLhs()));
      if ((isZero(product.getLhs()) || isZero(product.getRhs())) &&
          canTestAhead(factor) && isSafeTotal(op.getOperand(!term))) {
        factors.insert(factor);
        ++counts.saved;
        return operands[!term];
      }
    }
    return nullptr;
  }

  bool isSafeTotal(Value original) {
    auto [entry, isNew] = safeTotals.try_emplace(original);
    if (isNew)
      entry->second = isNeverNegativeZero(original);
    return entry->second;
  }

  //===--------------------------------------------------------------------===//
  // The test
  //===--------------------------------------------------------------------===//

  bool isAtHand(Value value) const {
    return value.getParentBlock() == prologue ||
           value.getParentRegion() != &staged;
  }

  /// Whether `value` is at hand before the nest, or is an element of such an
  /// array at such indices.
  bool canTestAhead(Value value) const {
    Operation *op = value.getDefiningOp();
    return isAtHand(value) ||
           (isa_and_present<LoadOp, arith::AddIOp, arith::SubIOp>(op) &&
            llvm::all_of(op->getOperands(),
                         [&](Value operand) { return canTestAhead(operand); }));
  }

  Value hoist(Value value) {
    if (isAtHand(value))
      return value;
    if (!hoisted.contains(value)) {
      for (Value operand : value.getDefiningOp()->getOperands())
        hoist(operand);
      builder.clone(*value.getDefiningOp(), hoisted);
    }
    return hoisted.lookup(value);
  }

  Value testBounds(LoadOp load, Value all) {
    Value array = load.getArray();
    SmallVector<Value> extents;
    for (unsigned dim : llvm::seq(load.getArray().getType().getRank()))
      extents.push_back(builder.createOrFold<DimOp>(loc, array, dim));
    while (extents.size() > load.getIndices().size()) {
      Value last = extents.pop_back_val();
      extents.back() =
          builder.createOrFold<arith::MulIOp>(loc, extents.back(), last);
    }
    for (auto [index, extent] : llvm::zip(load.getIndices(), extents))
      all = builder.createOrFold<arith::AndIOp>(
          loc, all,
          builder.createOrFold<arith::CmpIOp>(loc, arith::CmpIPredicate::ult,
                                              hoist(index), extent));
    return all;
  }

  /// The factors are finite if their sum is. It is taken in pairs, for speed.
  Value testFinite() {
    SmallVector<Value> sums{getConstant(builder.getF64FloatAttr(-0.0))};
    for (Value factor : factors)
      sums.push_back(hoist(factor));
    for (size_t next = 0; next + 1 < sums.size(); next += 2)
      sums.push_back(
          builder.createOrFold<arith::AddFOp>(loc, sums[next], sums[next + 1]));
    return builder.createOrFold<KernelOp>(loc, builder.getI1Type(), "isfinite",
                                          sums.back());
  }

  void emitTest(Block *fast, Block *original) {
    auto branch = [&](Value condition, Block *next) {
      cf::CondBranchOp::create(builder, loc, condition, next, {}, original, {},
                               {1000, 1});
    };
    Block *second = builder.createBlock(fast);
    builder.setInsertionPointToEnd(prologue);
    Value inBounds = getConstant(builder.getBoolAttr(true));
    for (Value factor : factors)
      if (!isAtHand(factor))
        inBounds = testBounds(factor.getDefiningOp<LoadOp>(), inBounds);
    branch(inBounds, second);
    builder.setInsertionPointToEnd(second);
    branch(testFinite(), fast);
  }

  CFGLoop &nest;
  const Loops &loops;
  double denseThreshold;
  unsigned budget, steps = 0;
  OpBuilder builder;
  Location loc;
  BlockOperand *entry = nullptr;
  Region staged;
  /// The first block of `staged`, for its constants and its test.
  Block *prologue;
  IRMapping mapping, hoisted;
  DenseMap<Attribute, Value> constants;
  /// What has been computed already, or checked.
  llvm::MapVector<Key, Value> known;
  /// What the zeros that were dropped would have multiplied.
  llvm::SetVector<Value> factors;
  /// Those of the stores that were dropped.
  SmallVector<UnshareOp> idle;
  DenseMap<Value, bool> safeTotals;
  Counts counts;
};
} // namespace

void mat::unrollOverConstants(func::FuncOp function, double denseThreshold,
                              unsigned budget) {
  cleanUp(function);
  DenseSet<Block *> untried;
  for (Block &block : function.getBody())
    untried.insert(&block);
  auto stageOne = [&] {
    Loops loops(function);
    for (CFGLoop *loop : loops.getAll()) {
      if (!untried.erase(loop->getHeader()) || !isCandidate(*loop))
        continue;
      Unroller unroller(*loop, loops, denseThreshold, budget);
      if (!unroller.plan() || unroller.getSize() > budget)
        continue;
      llvm::set_subtract(untried, loop->getBlocks());
      budget -= unroller.getSize();
      unroller.install();
      return true;
    }
    return false;
  };
  bool changed = false;
  while (stageOne())
    changed = true;
  if (changed)
    cleanUp(function);
}
