// Finishing a call in boxed code after a guard has failed.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Inference.h"

#include "MatDialect/Transforms/Utils.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mat;
using namespace mat::inference;

static void markAsContinuation(func::FuncOp function, Source &source) {
  Builder builder(function);
  function.setPrivate();
  function->setAttr(attr::continuation, builder.getUnitAttr());
  function->setAttr(attr::name,
                    builder.getStringAttr(getSourceName(source.function)));
  for (unsigned index = 1; index < function.getNumArguments(); ++index)
    function.setArgAttr(index, attr::owned, builder.getUnitAttr());
}

/// The results of `call`, which its callee has left in the context.
static SmallVector<Value> recoverResults(OpBuilder &builder, Operation *call,
                                         func::FuncOp callee) {
  SmallVector<Value> results =
      takeLeftValues(builder, call->getLoc(), callee.getNumResults());
  if (!isa<func::CallOp>(call))
    return takeResults(builder, call->getLoc(), callee, results,
                       getNargout(call));
  return results;
}

func::FuncOp inference::buildContinuation(Source &source, StringRef name) {
  OpBuilder builder(source.function.getContext());
  Location loc = source.function.getLoc();
  size_t width = 0;
  for (auto &[point, resumption] : source.resumptions)
    width = std::max(width, resumption.state.size());
  SmallVector<Type> parameters(width + 1, BoxType::get(builder.getContext()));
  parameters.front() = builder.getI64Type();
  auto function = func::FuncOp::create(
      loc, name,
      builder.getFunctionType(parameters, source.function.getResultTypes()));
  markAsContinuation(function, source);

  IRMapping mapping;
  Block *entry = cloneForResuming(source.function, function, mapping);

  // Each point gets a block that defines its state again and jumps to it.
  llvm::MapVector<Value, SmallVector<Value, 2>> definitions;
  SmallVector<Block *> starts;
  for (auto &[point, resumption] : source.resumptions) {
    Operation *op = mapping.lookup(point.getPointer());
    Operation *next = point.getInt() ? op->getNextNode() : op;
    Block *before = next->getBlock(), *after = before->splitBlock(next);
    builder.setInsertionPointToEnd(before);
    cf::BranchOp::create(builder, loc, after);

    starts.push_back(builder.createBlock(after));
    for (auto [value, box] :
         llvm::zip(resumption.state, entry->getArguments().drop_front())) {
      // A cast that changes nothing still gives this block a definition of its
      // own.
      Value again = isa<BoxType>(value.getType())
                        ? CastOp::create(builder, loc, value.getType(), box)
                        : unboxAny(builder, loc, box, value.getType());
      definitions[mapping.lookup(value)].push_back(again);
    }
    if (point.getInt())
      for (auto [result, again] :
           llvm::zip(op->getResults(),
                     recoverResults(builder, op, resumption.callee)))
        definitions[result].push_back(again);
    cf::BranchOp::create(builder, loc, after);
  }
  builder.setInsertionPointToEnd(entry);
  auto numbers = llvm::map_to_vector(llvm::seq<uint64_t>(1, starts.size()),
                                     [](uint64_t n) { return APInt(64, n); });
  cf::SwitchOp::create(builder, loc, entry->getArgument(0), starts.front(), {},
                       numbers, ArrayRef(starts).drop_front(),
                       SmallVector<ValueRange>(numbers.size()));

  // What lies before the first point is unreachable, but still defines values
  // that the rest uses, so it is cut off now and erased after the repair.
  SmallVector<Block *> order = Loops(function).getOrder();
  DenseSet<Block *> reachable(order.begin(), order.end());
  for (Block &block : function.getBody())
    if (!reachable.contains(&block))
      block.dropAllReferences();
  for (auto &[original, again] : definitions) {
    again.insert(again.begin(), original);
    repairSSA(again);
  }
  for (Block &block : llvm::make_early_inc_range(function.getBody()))
    if (!reachable.contains(&block))
      block.erase();

  function.walk([](Operation *op) {
    op->removeAttr(attr::expectReal);
    op->removeAttr(expectInnerAttribute);
    op->removeAttr(expectVectorAttribute);
    if (isa<ExpectOp>(op) || isStageMark(op))
      op->erase();
  });
  cleanUp(function);
  return function;
}

/// Whether `mat.is` tests all that `fact` says.
static bool isTestable(const Fact &fact) {
  Fact tested{fact.classes,
              fact.complexity == Fact::Real ? Fact::Real : Fact::Forced};
  if (fact.shape.isScalar()) {
    tested.shape = fact.shape;
    tested.range = fact.range;
    tested.range.mayBeEven = tested.range.mayBeOdd = true;
  } else if (fact.shape.rank() == 2u) {
    tested.shape = Shape::matrix();
  }
  return tested.normalized().implies(fact);
}

func::FuncOp inference::buildResumer(Specialization &specialization,
                                     func::FuncOp continuation,
                                     StringRef name) {
  OpBuilder builder(continuation.getContext());
  Location loc = continuation.getLoc();
  ArrayRef<Type> types = specialization.emitted.getResultTypes();
  auto function = func::FuncOp::create(
      loc, name,
      builder.getFunctionType(continuation.getArgumentTypes(), types));
  markAsContinuation(function, *specialization.source);
  builder.setInsertionPointToEnd(function.addEntryBlock());
  // The continuation has traced any error itself.
  ValueRange results =
      func::CallOp::create(builder, builder.getUnknownLoc(), continuation,
                           function.getArguments())
          .getResults();
  auto getFlag = [&](bool value) -> Value {
    return arith::ConstantOp::create(builder, loc, builder.getBoolAttr(value));
  };
  auto castAll = [&] {
    SmallVector<Value> fitted;
    for (auto [result, type] : llvm::zip(results, types))
      fitted.push_back(result.getType() == type
                           ? result
                           : CastOp::create(builder, loc, type, result));
    return fitted;
  };
  if (!specialization.mayLeave) {
    func::ReturnOp::create(builder, loc, castAll());
    return function;
  }

  auto testFit = [&](ArrayRef<Type> wanted) {
    Value all = getFlag(true);
    for (auto [result, type] : llvm::zip(results, wanted))
      if (auto box = dyn_cast<BoxType>(type);
          box && isa<BoxType>(result.getType()))
        all = builder.createOrFold<arith::AndIOp>(
            loc, all,
            isTestable(box.getFact()) ? IsOp::create(builder, loc, result, box)
                                      : getFlag(false));
    return all;
  };
  // A caller relies on the joined results, and on those of the exit.
  Value fit = testFit(llvm::to_vector_of<Type>(*specialization.results)), exit;
  if (specialization.exits.size() > 1) {
    Value fitsAny = getFlag(false);
    exit = getInteger(builder, loc, 0);
    for (auto [number, facts] : llvm::enumerate(specialization.exits)) {
      Value fitsThis = testFit(llvm::to_vector_of<Type>(facts));
      fitsAny = arith::OrIOp::create(builder, loc, fitsAny, fitsThis);
      exit = arith::SelectOp::create(builder, loc, fitsThis,
                                     getInteger(builder, loc, number), exit);
    }
    fit = arith::AndIOp::create(builder, loc, fit, fitsAny);
  }
  auto finish = [&](SmallVector<Value> returned, bool hasFitted) {
    if (exit)
      returned.push_back(exit);
    returned.push_back(getFlag(hasFitted));
    func::ReturnOp::create(builder, loc, returned);
  };
  Block *fits = function.addBlock(), *leaves = function.addBlock();
  cf::CondBranchOp::create(builder, loc, fit, fits, leaves);

  builder.setInsertionPointToEnd(fits);
  finish(castAll(), true);

  builder.setInsertionPointToEnd(leaves);
  SmallVector<Value> returned;
  for (auto [result, type] : llvm::zip(results, types)) {
    leaveValue(builder, loc, result);
    returned.push_back(
        isa<BoxType>(type) ? UndefinedOp::create(builder, loc, type) : result);
  }
  finish(returned, false);
  return function;
}
