// Compiling the rest of a function once its values are known.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Transforms/Stages.h"

#include "MatDialect/Analysis/Loops.h"
#include "MatDialect/Transforms/Utils.h"
#include "MatDialect/Transforms/VersioningHints.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mat;

static bool isCallOf(Operation *op, StringRef name) {
  auto builtin = dyn_cast<BuiltinOp>(op);
  return builtin && builtin.getName() == name;
}

bool mat::isStageMark(Operation *op) {
  return isCallOf(op, "stage_") && !isa<UnknownLoc>(op->getLoc());
}

bool mat::precedesClock(Operation *mark) {
  return isCallOf(mark->getNextNode(), "tic");
}

/// On the operation that a stage starts with, which needs no second one.
static constexpr StringLiteral stagedAttribute = "mat.staged";

bool mat::isWorthWaitingFor(const Fact &given) {
  Fact fact = given.restrictedTo(ClassSet::defined());
  if (fact.isImpossible())
    return false;
  if (fact.is(Class::Struct) || fact.is(Class::Cell))
    return !fact.members ||
           llvm::any_of(fact.members, [&](NamedAttribute member) {
             return isWorthWaitingFor(fact.member(member.getName()));
           });
  return !fact.classes.single() ||
         (fact.isPlain() && !fact.is(Class::Char) && fact.shape.open);
}

/// A stage costs more than a call of the library usually does.
static bool isFromLibrary(func::FuncOp function) {
  auto place = function.getLoc()->findInstanceOf<FileLineColLoc>();
  return place && place.getFilename().getValue().starts_with("<stdlib>");
}

/// The operations that hot code follows. Compiling before a `tic` keeps it out
/// of what the user is timing.
static SmallVector<Operation *> findPlaces(func::FuncOp function,
                                           const Hotness &hotness,
                                           SymbolTable &symbols) {
  Loops loops(function);
  DenseMap<Block *, TryOp> handlers = findProtectedBlocks(function);
  SmallVector<Operation *> places;
  for (Operation &op : function.getOps()) {
    if (loops.getLoopFor(op.getBlock()) || handlers.contains(op.getBlock()) ||
        op.hasAttr(stagedAttribute))
      continue;
    auto callee = isa<CallOp, func::CallOp>(op)
                      ? op.getAttrOfType<FlatSymbolRefAttr>("callee")
                      : nullptr;
    auto called =
        callee ? symbols.lookup<func::FuncOp>(callee.getAttr()) : nullptr;
    bool startsLoop =
        isa<cf::BranchOp>(op) && loops.getLoopFor(op.getSuccessor(0));
    if (startsLoop || isCallOf(&op, "tic") ||
        (called && hotness.reachesHotCode(called) && !isFromLibrary(called)))
      places.push_back(&op);
  }
  return places;
}

void mat::markStages(ModuleOp module, unsigned moduleNumber) {
  // A profile must also serve a build, which has no stages to see values in.
  if (module->hasAttr(profiledAttribute))
    return;
  Hotness hotness(module);
  SymbolTable symbols(module);
  unsigned number = 0;
  for (func::FuncOp function : module.getOps<func::FuncOp>()) {
    if (hotness.isHot(function) || !hotness.reachesHotCode(function) ||
        isFromLibrary(function))
      continue;
    Liveness liveness(function);
    DenseMap<Value, unsigned> order = numberValues(function);
    SmallVector<std::pair<Operation *, SmallVector<Value>>> marks;
    for (Operation *place : findPlaces(function, hotness, symbols))
      marks.emplace_back(place, getLiveBefore(place, liveness, order));
    for (auto &[place, live] : marks) {
      if (llvm::any_of(ValueRange(live).getTypes(), llvm::IsaPred<ListType>))
        continue;
      OpBuilder builder(place);
      SmallVector<Value> operands;
      for (unsigned label : {moduleNumber, number++})
        operands.push_back(ConstantOp::create(builder, function.getLoc(),
                                              builder.getF64FloatAttr(label)));
      for (Value value : live)
        operands.push_back(boxAny(builder, function.getLoc(), value));
      BuiltinOp::create(builder, function.getLoc(), "stage_", operands, 0);
    }
  }
}

SmallVector<Value> mat::emitStop(OpBuilder &builder, ValueRange operands,
                                 unsigned numResults) {
  // The stage traces its own errors. It is told what is known already, as a
  // type.
  Location loc = builder.getUnknownLoc();
  SmallVector<Value> arguments(operands.take_front(2));
  for (Value value : operands.drop_front(2)) {
    leaveValue(builder, loc, value);
    std::string type;
    llvm::raw_string_ostream(type)
        << BoxType::get(builder.getContext(), getFact(value).withoutSymbols());
    arguments.push_back(
        ConstantOp::create(builder, loc, builder.getStringAttr(type)));
  }
  BuiltinOp::create(builder, loc, "stage_", arguments, 0);
  return takeLeftValues(builder, loc, numResults);
}

OwningOpRef<ModuleOp> mat::buildStage(ModuleOp marked, unsigned number,
                                      ArrayRef<Fact> facts) {
  OwningOpRef<ModuleOp> module = marked.clone();

  auto findMark = [&](Operation *root) {
    Operation *found = nullptr;
    root->walk([&](Operation *op) {
      if (isStageMark(op) &&
          cast<FloatAttr>(
              op->getOperand(1).getDefiningOp<ConstantOp>().getValue())
                  .getValueAsDouble() == number)
        found = op;
    });
    return found;
  };
  auto source = findMark(*module)->getParentOfType<func::FuncOp>();
  for (func::FuncOp other : module->getOps<func::FuncOp>()) {
    other->removeAttr(attr::entry);
    other.setPrivate();
  }

  OpBuilder builder(module->getContext());
  Location loc = source.getLoc();
  auto stage =
      func::FuncOp::create(loc, "stage", builder.getFunctionType({}, {}));
  SymbolTable(*module).insert(stage);
  stage->setAttr(attr::entry, builder.getUnitAttr());
  stage->setAttr(attr::name, builder.getStringAttr(getSourceName(source)));
  IRMapping mapping;
  Block *entry = cloneForResuming(source, stage, mapping);
  Operation *mark = findMark(stage);
  mark->getNextNode()->setAttr(stagedAttribute, builder.getUnitAttr());
  Block *rest = mark->getBlock()->splitBlock(mark);
  builder.setInsertionPointToEnd(rest->getPrevNode());
  UnreachableOp::create(builder, loc);

  // No loop is around the mark, so nothing before it runs again.
  builder.setInsertionPointToEnd(entry);
  auto operands = llvm::to_vector(mark->getOperands().drop_front(2));
  SmallVector<Value> boxes = takeLeftValues(builder, loc, facts.size());
  for (auto [operand, box, fact] : llvm::zip(operands, boxes, facts)) {
    auto boxed = operand.getDefiningOp<BoxOp>();
    Value original = boxed && boxed->hasOneUse() && boxed.getLoc() == loc
                         ? boxed.getValue()
                         : operand;
    Value known = CastOp::create(builder, loc,
                                 BoxType::get(builder.getContext(), fact), box);
    Value(original).replaceAllUsesWith(unboxAny(
        builder, loc, CastOp::create(builder, loc, box.getType(), known),
        original.getType()));
  }
  cf::BranchOp::create(builder, loc, rest);
  module->walk([](Operation *op) {
    if (isStageMark(op))
      op->erase();
  });
  IRRewriter rewriter(builder);
  (void)eraseUnreachableBlocks(rewriter, stage.getBody());
  for (func::ReturnOp exit : stage.getOps<func::ReturnOp>()) {
    builder.setInsertionPoint(exit);
    for (Value result : exit.getOperands())
      leaveValue(builder, loc, result);
    exit->setOperands({});
  }
  return module;
}
