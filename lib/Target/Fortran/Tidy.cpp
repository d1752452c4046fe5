// Brings an inferred module into the form that the printer takes.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Prepare.h"

#include "MatDialect/Conversion/Encoding.h"
#include "MatDialect/IR/ExportAttributes.h"
#include "MatDialect/Transforms/Utils.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

static void markAsCopy(Operation *op, StringRef name) {
  op->setAttr(variablesAttribute, Builder(op).getStrArrayAttr(name));
}

/// A root takes what it was promised and gives what it returns, where nothing
/// in the program calls it with boxes.
static void refineSignature(func::FuncOp root, Mode mode, bool isLibrary) {
  bool isTyped = (isLibrary || !mode.usesRuntime) &&
                 SymbolTable::symbolKnownUseEmpty(root, root->getParentOp());
  for (BlockArgument parameter : root.getArguments())
    for (Operation *user : parameter.getUsers())
      if (user->hasAttr(promiseAttribute) && isTyped)
        parameter.setType(user->getResult(0).getType());
      else if (user->hasAttr(promiseAttribute))
        markAsCopy(user, getVariableName(parameter));
  if (!isTyped)
    return;
  SmallVector<Fact> results(root.getNumResults(), Fact::impossible());
  for (func::ReturnOp exit : root.getOps<func::ReturnOp>())
    for (auto [fact, value] : llvm::zip(results, exit.getOperands()))
      fact = fact.join(factOf(value));
  auto types = llvm::map_to_vector(results, [&](const Fact &fact) -> Type {
    return BoxType::get(root.getContext(), isLibrary && !fact.isImpossible()
                                               ? fact
                                               : Fact::undefined());
  });
  root.setType(FunctionType::get(root.getContext(),
                                 root.front().getArgumentTypes(), types));
}

//===----------------------------------------------------------------------===//
// Guards
//===----------------------------------------------------------------------===//

/// After a guard has shown what a box or a real holds, that gets a variable of
/// its own.
static void unboxAfter(GuardOp guard, Mode mode, DominanceInfo &dominance) {
  auto test = guard.getCondition().getDefiningOp<IsOp>();
  if (!test)
    return;
  Value source = resolve(test.getValue());
  Fact narrowed = factOf(test.getValue()).meet(test.getTested().getFact());
  Storage before = Storage::of(factOf(source), mode.usesRuntime),
          after = Storage::of(narrowed, mode.usesRuntime);
  if (after.kind >= Kind::Text || after.kind == Kind::None ||
      after.isOptional || isIntegerArithmetic(source.getDefiningOp()) ||
      !(before.isBox() || (isReal(before.kind) && isInteger(after.kind))))
    return;
  OpBuilder builder(guard->getNextNode());
  auto copy =
      CastOp::create(builder, guard.getLoc(),
                     BoxType::get(guard.getContext(), narrowed), source);
  markAsCopy(copy, getVariableName(source));
  for (SmallVector<Value> aliases{source}; !aliases.empty();)
    for (OpOperand &use :
         llvm::make_early_inc_range(aliases.pop_back_val().getUses()))
      if (dominance.properlyDominates(copy.getOperation(), use.getOwner()))
        use.set(copy);
      else if (isAlias(use.getOwner()))
        aliases.push_back(use.getOwner()->getResult(0));
}

/// A continuation counts the trips of the loops that it finishes. Working that
/// out on the way to it leaves the loops free to run over their own variables.
static void recountTrips(Block *cold) {
  auto call = cast<func::CallOp>(cold->getTerminator()->getPrevNode());
  OpBuilder builder = OpBuilder::atBlockBegin(cold);
  Type whole = BoxType::get(call.getContext(), getFact(builder.getI64Type()));
  auto apply = [&](StringRef name, Value a, Value b) -> Value {
    return BuiltinOp::create(builder, call.getLoc(), whole, name,
                             ValueRange{a, b})
        .getResult(0);
  };
  // A range is cheap to make again, and may then stay a subscript.
  for (CastOp cast : llvm::to_vector(cold->getOps<CastOp>()))
    if (BuiltinOp range = matchBuiltin(cast, {"colon"});
        range && !range->hasAttr(variablesAttribute))
      cast.getValueMutable().assign(builder.clone(*range)->getResult(0));
  for (BoxOp box : llvm::to_vector(cold->getOps<BoxOp>())) {
    Value value = box.getValue(), again;
    auto increment = value.getDefiningOp<arith::AddIOp>();
    if (auto count = value.getDefiningOp<RangeCountOp>())
      again = builder.clone(*count)->getResult(0);
    Value trip = increment ? increment.getLhs() : value;
    for (Operation *user : trip.getUsers())
      if (auto element = dyn_cast<RangeElementOp>(user);
          element && isa<BlockArgument>(trip) &&
          isExactScalar(factOf(element)) && factOf(element).is(Class::Double) &&
          !factOf(element.getStep()).range.contains(0) &&
          DominanceInfo().properlyDominates(element.getResult(), box)) {
        again = apply("minus", element, element.getStart());
        if (increment)
          again = apply("plus", again, element.getStep());
        if (factOf(element.getStep()).scalarValue() != 1)
          again = apply("rdivide", again, element.getStep());
      }
    if (!again && increment)
      again = builder.clone(*increment)->getResult(0);
    if (again)
      box.getValueMutable().assign(again);
  }
}

static void rewriteGuards(func::FuncOp function, Mode mode,
                          SymbolTable &symbols) {
  auto guards = llvm::to_vector(function.getOps<GuardOp>());
  {
    DominanceInfo dominance;
    for (GuardOp guard : guards)
      unboxAfter(guard, mode, dominance);
  }
  for (GuardOp guard : llvm::reverse(guards)) {
    if (mode.usesRuntime) {
      expandGuard(guard, symbols);
      recountTrips(&function.back());
    } else if (guard.getCondition().getDefiningOp<func::CallOp>()) {
      // A callee that stops on a wrong guess never returns from one.
      guard.erase();
    } else {
      guard.getStateMutable().clear();
    }
  }
}

//===----------------------------------------------------------------------===//
// Dead code
//===----------------------------------------------------------------------===//

static bool isDead(Operation *op) {
  if (!op->use_empty() || op->getNumResults() == 0)
    return isa<ExpectOp>(op);
  if (isa<TruthOp>(op))
    return factOf(op->getOperand(0)).is(Class::Logical) &&
           factOf(op->getOperand(0)).shape.isScalar();
  // An element that nothing uses still names the variable of its loop.
  if (auto builtin = dyn_cast<BuiltinOp>(op))
    return !op->hasAttr(variablesAttribute) && op->getNumOperands() > 0 &&
           (factOf(op->getResult(0)).is(Class::Logical) ||
            builtin.getName() == "numel") &&
           (factOf(op->getResult(0)).scalarValue() ||
            (!getElementwise(builtin).empty() &&
             builtin.getName().size() == 2)) &&
           llvm::all_of(op->getOperands(), [&](Value operand) {
             return factOf(operand).isPlain() &&
                    (builtin.getName().starts_with("is") ||
                     factOf(operand).shape.isScalar());
           });
  return !isa<RangeElementOp>(op) && isMemoryEffectFree(op);
}

static void removeDeadCode(func::FuncOp function) {
  SmallVector<Block *> order = Loops(function).getOrder();
  for (bool changed = true; changed;) {
    changed = false;
    for (Block *block : llvm::reverse(order)) {
      for (Operation &op : llvm::make_early_inc_range(llvm::reverse(*block)))
        if (isDead(&op))
          op.erase(), changed = true;
      if (!block->isEntryBlock())
        for (BlockArgument argument :
             llvm::to_vector(llvm::reverse(block->getArguments())))
          if (argument.use_empty())
            eraseArgument(argument), changed = true;
    }
  }
}

/// Joins the blocks that a decided branch has left in a row.
static void mergeBlocks(func::FuncOp function) {
  IRRewriter rewriter(function.getContext());
  (void)eraseUnreachableBlocks(rewriter, function.getBody());
  removeRedundantArguments(function);
  for (Block &block : function.getBody())
    while (auto jump = dyn_cast<cf::BranchOp>(block.getTerminator())) {
      Block *next = jump.getDest();
      if (next == &block || !next->getSinglePredecessor())
        break;
      SmallVector<Value> passed(jump.getDestOperands());
      jump.erase();
      rewriter.mergeBlocks(next, &block, passed);
    }
}

/// A copy of the subscript or section `value`, and of the unnamed arithmetic
/// that leads to it.
static Value repeatAt(OpBuilder &builder, Value value) {
  Operation *op = resolve(value).getDefiningOp();
  if (!op || op->getBlock() != builder.getInsertionBlock() ||
      op->hasAttr(variablesAttribute) ||
      !(isa<EndOp>(op) || matchBuiltin(value, {"colon", "plus", "minus"})))
    return value;
  Operation *copy = op->clone();
  for (OpOperand &operand : copy->getOpOperands())
    operand.set(repeatAt(builder, operand.get()));
  return builder.insert(copy)->getResult(0);
}

/// The guard of an inner product measures its factors. A section is written
/// again in the product, since a variable for it would be a copy.
static void repeatMeasuredSections(func::FuncOp function) {
  for (BuiltinOp product : function.getOps<BuiltinOp>()) {
    if (product.getName() != "mtimes")
      continue;
    for (OpOperand &factor : product->getOpOperands()) {
      auto section = factor.get().getDefiningOp<IndexOp>();
      if (!section || section->hasAttr(variablesAttribute) ||
          section->getBlock() != product->getBlock() ||
          !factOf(section.getBase()).isPlain() || !factor.get().hasNUses(2) ||
          llvm::none_of(section->getUsers(), [](Operation *user) {
            return user->getNumResults() == 1 &&
                   matchBuiltin(user->getResult(0), {"numel"});
          }))
        continue;
      OpBuilder builder(product);
      Operation *copy = section->clone();
      for (OpOperand &subscript : copy->getOpOperands().drop_front())
        subscript.set(repeatAt(builder, subscript.get()));
      factor.set(builder.insert(copy)->getResult(0));
    }
  }
}

void fortran::tidy(ModuleOp module, Mode mode, bool isLibrary) {
  SymbolTable symbols(module);
  for (func::FuncOp root : getRoots(module, isLibrary))
    refineSignature(root, mode, isLibrary);
  for (func::FuncOp function : module.getOps<func::FuncOp>()) {
    function->removeAttr(repeatedAttribute);
    if (function.isExternal())
      continue;
    for (Operation &op : llvm::make_early_inc_range(function.getOps())) {
      auto names = dyn_cast<FusedLoc>(op.getLoc());
      if (names && isa<func::CallOp>(op) &&
          isa_and_present<ArrayAttr>(names.getMetadata()))
        op.setAttr(variablesAttribute, names.getMetadata());
      // Only the test for a loop's unchecked copy has integers this wide.
      if (auto test = dyn_cast<arith::CmpIOp>(op);
          test && test.getLhs().getType().isInteger(128)) {
        OpBuilder builder(test);
        test.getResult().replaceAllUsesWith(arith::ConstantOp::create(
            builder, test.getLoc(), builder.getBoolAttr(false)));
      }
      if (auto check = dyn_cast<DefinedOp>(op)) {
        // What is checked stays in its variable.
        OpBuilder builder(check->getNextNode());
        check.getResult().replaceAllUsesWith(CastOp::create(
            builder, check.getLoc(),
            BoxType::get(
                op.getContext(),
                factOf(check.getValue()).restrictedTo(ClassSet::defined())),
            check.getValue()));
        if (!factOf(check.getValue()).mayBe(Class::Undefined))
          check.erase();
      }
    }
    mergeBlocks(function);
    rewriteGuards(function, mode, symbols);
    removeDeadCode(function);
    repeatMeasuredSections(function);
  }
}
