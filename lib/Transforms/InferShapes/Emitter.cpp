// Writing the reachable versions out as functions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

#include "MatDialect/Builtins/Builtin.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mat;
using namespace mat::inference;

Type inference::refine(Type declared, const Fact &fact) {
  if (!isa<BoxType, ListType>(declared) || fact.mayBe(Class::List))
    return declared;
  return BoxType::get(declared.getContext(), fact);
}

namespace {
class FunctionEmitter {
public:
  FunctionEmitter(ModuleEmitter &parent, Specialization &specialization)
      : parent(parent), specialization(specialization),
        source(*specialization.source), builder(source.function.getContext()) {}

  void run() {
    for (Version *version : specialization.reachable)
      for (Version *successor : version->body.successors)
        if (successor)
          ++numEntries[successor->resolve()];
    auto versions =
        llvm::filter_to_vector(specialization.reachable,
                               [&](Version *v) { return getTarget(v) == v; });
    for (Version *version : versions)
      numVersions[version->getBlock()] +=
          version->stretch->kind != Stretch::Gate;
    for (Version *version : versions)
      createBlock(*version);
    for (Version *version : versions)
      emit(*version);
    if (versions.size() > numVersions.size())
      removeNeedlessArguments(specialization.emitted, addedArguments);
  }

  /// Empty if no guard was emitted.
  std::string resumerName;

private:
  /// A gate becomes a block only to give a loop one way in.
  Version *getTarget(Version *version) {
    version = version->resolve();
    return version->stretch->kind == Stretch::Gate && numEntries[version] == 1
               ? version->body.successors.front()->resolve()
               : version;
  }

  /// A value whose block has several versions must be passed along.
  bool isPassed(Value input, const Stretch &stretch) {
    return input.getParentBlock() == stretch.getBlock() ||
           numVersions[input.getParentBlock()] > 1;
  }

  void createBlock(Version &version) {
    const Stretch &stretch = *version.stretch;
    Block *block = blocks[&version] =
        &specialization.emitted.getBody().emplaceBlock();
    for (auto [input, known] :
         llvm::zip(stretch.inputs, version.context.facts)) {
      if (!isPassed(input, stretch))
        continue;
      BlockArgument argument = block->addArgument(
          refine(input.getType(), known.getFact()), input.getLoc());
      if (!stretch.startsBlock() ||
          Value(input).getParentBlock() != stretch.getBlock())
        addedArguments.push_back(argument);
    }
  }

  void bind(Value original, Value emitted) {
    local[original] = emitted;
    global[original] = emitted;
  }

  Value lookUp(Value original) {
    if (Value found = local.lookup(original))
      return found;
    if (!isRemade(original))
      return global.lookup(original);
    Operation *copy = builder.clone(*original.getDefiningOp());
    copy->getResult(0).setType(
        refine(original.getType(), walker->getFact(original)));
    return local[original] = copy->getResult(0);
  }

  Value castTo(Type type, Value value) {
    return value.getType() == type
               ? value
               : CastOp::create(builder, value.getLoc(), type, value);
  }

  /// The value, with all that is known of it here in its type.
  Value use(Value original) {
    Value value = castTo(refine(original.getType(), walker->getFact(original)),
                         lookUp(original));
    return local[original] = value;
  }

  SmallVector<Value> useAll(ValueRange originals) {
    return llvm::map_to_vector<6>(originals,
                                  [&](Value value) { return use(value); });
  }

  void emit(Version &version) {
    builder.setInsertionPointToEnd(blocks[&version]);
    local.clear();
    BlockArgument *argument = blocks[&version]->args_begin();
    for (Value input : version.stretch->inputs)
      if (isPassed(input, *version.stretch))
        bind(input, *argument++);
    walker.emplace(parent.specializer, source, version);
    Stretch *next = version.body.next;
    Operation *end = next ? next->first : version.getBlock()->getTerminator();
    for (Operation &op : llvm::make_range(version.stretch->first->getIterator(),
                                          end->getIterator())) {
      Step step = walker->plan(&op);
      if (step.stops)
        return emitReturn(op.getLoc(),
                          emitStop(builder, useAll(op.getOperands()),
                                   source.function.getNumResults()),
                          version);
      if (!isStageMark(&op) && !isNeedlessObservation(&op, *walker))
        emit(&op, step);
      if (step.outcome.fails) {
        UnreachableOp::create(builder, op.getLoc());
        return;
      }
      walker->apply(&op, step);
    }
    next ? emitFork(version) : emitTerminator(version);
  }

  void emitGuard(Value condition, Operation *op,
                 Specialization *leaver = nullptr) {
    auto [entry, isNew] =
        source.resumptions.try_emplace({op, leaver != nullptr});
    if (isNew) {
      entry->second = {getLiveBefore(leaver ? op->getNextNode() : op,
                                     source.liveness, source.valueOrder),
                       leaver ? leaver->source->function : nullptr};
      llvm::erase_if(entry->second.state,
                     [&](Value value) { return value.getDefiningOp() == op; });
    }
    if (resumerName.empty())
      resumerName =
          parent.makeName(specialization.emitted.getSymName() + ".resume");
    auto state = llvm::map_to_vector(
        entry->second.state, [&](Value value) { return lookUp(value); });
    GuardOp::create(builder, op->getLoc(), condition, resumerName,
                    entry - source.resumptions.begin(), state);
  }

  void emitCall(Operation *op, const Step &step) {
    Location loc = op->getLoc();
    func::FuncOp original = step.callee->source->function,
                 callee = parent.require(*step.callee);
    auto handleCall = dyn_cast<IndexOp>(op);
    bool isGeneric = !isa<func::CallOp>(op);
    unsigned nargout = getNargout(op);
    SmallVector<Value> arguments;
    if (handleCall) {
      Value handle = use(handleCall.getBase());
      for (unsigned index = 0; index < getNumCaptures(original); ++index)
        arguments.push_back(CaptureOp::create(
            builder, loc,
            BoxType::get(op->getContext(), getCapture(getFact(handle), index)),
            index, handle));
    }
    for (Value operand : op->getOperands().drop_front(bool(handleCall)))
      arguments.push_back(use(operand));
    if (isGeneric)
      arguments = fillParameters(builder, loc, original, arguments, nargout);
    for (auto [argument, type] :
         llvm::zip(arguments, callee.getArgumentTypes())) {
      if (isRemade(argument) && isa<BoxType>(type) && argument.use_empty())
        argument.setType(refine(type, walker->getFact(argument)));
      argument = castTo(type, argument);
    }

    SmallVector<Value> results =
        func::CallOp::create(builder, loc, callee, arguments).getResults();
    if (step.callee->mayLeave)
      emitGuard(results.pop_back_val(), op, step.callee);
    if (step.callee->exits.size() > 1)
      exitTaken = results.pop_back_val();
    if (isGeneric)
      results = takeResults(builder, loc, original, results, nargout);
    for (auto [result, emitted] : llvm::zip(op->getResults(), results))
      bind(result, emitted);
  }

  /// Whether the operands and results of `op` may be any boxes.
  static bool isRefinable(Operation *op) {
    return isa<MatDialect>(op->getDialect()) &&
           !isa<BoxOp, UnboxOp, ReadOp, WriteOp, CallOp>(op);
  }

  Operation *clone(Operation *op) {
    IRMapping mapping;
    for (Value operand : op->getOperands())
      mapping.map(operand, isRefinable(op)
                               ? use(operand)
                               : castTo(operand.getType(), use(operand)));
    visitUsedValuesDefinedAbove(op->getRegions(), [&](OpOperand *operand) {
      mapping.map(operand->get(),
                  castTo(operand->get().getType(), use(operand->get())));
    });
    parent.requireCallees(op);
    return builder.clone(*op, mapping);
  }

  Value callBuiltin(Location loc, StringRef name, ValueRange arguments) {
    Outcome outcome = applyBuiltin(
        builder.getContext(), *runtime::findBuiltin(name),
        llvm::map_to_vector(arguments, [](Value v) { return getFact(v); }), 1);
    return BuiltinOp::create(
               builder, loc,
               BoxType::get(builder.getContext(), outcome.results.front()),
               name, arguments)
        .getResult(0);
  }

  Value makeConstant(Location loc, Attribute value) {
    return ConstantOp::create(
        builder, loc,
        BoxType::get(builder.getContext(), Fact::ofConstant(value)), value);
  }

  /// Whether the two operands of `op` have the same number of elements.
  Value compareLengths(Operation *op) {
    auto lengths = llvm::map_to_vector(op->getOperands(), [&](Value factor) {
      return callBuiltin(op->getLoc(), "numel", use(factor));
    });
    return TruthOp::create(builder, op->getLoc(),
                           callBuiltin(op->getLoc(), "eq", lengths));
  }

  /// Whether the operand of `op` has one element along `shortSide`, or none
  /// along the other side.
  Value testForVector(Operation *op, unsigned shortSide) {
    Location loc = op->getLoc();
    auto has = [&](unsigned dim, double extent) {
      Value size =
          callBuiltin(loc, "size",
                      {use(op->getOperand(0)),
                       makeConstant(loc, builder.getF64FloatAttr(dim + 1))});
      return callBuiltin(
          loc, "eq",
          {size, makeConstant(loc, builder.getF64FloatAttr(extent))});
    };
    return TruthOp::create(
        builder, loc,
        callBuiltin(loc, "or", {has(shortSide, 1), has(1 - shortSide, 0)}));
  }

  void emit(Operation *op, const Step &step) {
    Location loc = op->getLoc();
    if (!step.outcome.mismatch.empty() && parent.warned.insert(op).second)
      emitWarning(loc, step.outcome.mismatch);
    if (step.callee)
      return emitCall(op, step);
    if (auto expect = dyn_cast<ExpectOp>(op)) {
      if (step.guess)
        emitGuard(emitTest(builder, loc, parent.specializer,
                           use(expect.getValue()), *step.guess),
                  op);
      return;
    }
    if (op->getNumResults() == 1 && isRemade(op->getResult(0)))
      return;
    if (auto check = dyn_cast<DefinedOp>(op);
        check && check.use_empty() &&
        !walker->getFact(check.getValue()).mayBe(Class::Undefined))
      return;
    if (step.staysReal) {
      auto arguments = useAll(op->getOperands());
      auto facts =
          llvm::map_to_vector(arguments, [](Value v) { return getFact(v); });
      emitGuard(StaysRealOp::create(
                    builder, loc, builder.getI1Type(),
                    getElementwiseName(cast<BuiltinOp>(op).getName(), facts),
                    arguments),
                op);
    }

    if (step.isInner)
      emitGuard(compareLengths(op), op);
    if (step.shortSide)
      emitGuard(testForVector(op, *step.shortSide), op);
    Value all = step.shortSide ? makeConstant(loc, builder.getStringAttr("all"))
                               : Value();

    Operation *copy =
        step.builtin ? BuiltinOp::create(builder, loc, step.builtin,
                                         useAll(op->getOperands().drop_front()),
                                         op->getNumResults())
                     : clone(op);
    if (step.inBounds)
      copy->setAttr(inBoundsAttribute,
                    builder.getI32IntegerAttr(step.inBounds));
    copy->removeAttr(attr::expectReal);
    copy->removeAttr(expectInnerAttribute);
    copy->removeAttr(expectVectorAttribute);
    if (all)
      copy->insertOperands(1, all);
    if (step.staysReal)
      cast<BuiltinOp>(copy).setReal(true);
    for (auto [result, emitted, fact] : llvm::zip(
             op->getResults(), copy->getResults(), step.outcome.results)) {
      if (isRefinable(op) && !step.outcome.fails)
        emitted.setType(refine(result.getType(), fact));
      bind(result, emitted);
    }
    explainUnknown(op, step);
  }

  /// Remarks on the first operation of a loop to lose the class of a value.
  void explainUnknown(Operation *op, const Step &step) {
    auto isUnknown = [](const Fact &fact) {
      return ClassSet::plain().within(fact.classes);
    };
    if (!isa<BuiltinOp, IndexOp, CallOp>(op) || op->use_empty() ||
        !source.loops.getLoopFor(op->getBlock()) ||
        !isUnknown(step.outcome.results.front()))
      return;
    auto builtin = dyn_cast<BuiltinOp>(op);
    bool inherits = llvm::any_of(op->getOperands(), [&](Value v) {
      return isUnknown(walker->getFact(v));
    });
    remarkMissed(
        op->getLoc(), "mat-infer-shapes",
        "the class of the result is unknown, because " +
            (inherits ? Twine("that of an operand is")
             : builtin
                 ? "no rule of '" + builtin.getName() +
                       "' covers these arguments"
                 : Twine("it comes from a container or an unknown function")));
  }

  /// `arguments` are what a branch passes to the original of `target`.
  SmallVector<Value> getEdgeOperands(ValueRange arguments, Version &target) {
    SmallVector<Value> operands;
    for (auto [position, input] : llvm::enumerate(target.stretch->inputs))
      if (isPassed(input, *target.stretch))
        operands.push_back(
            use(position < arguments.size() ? arguments[position] : input));
    return operands;
  }

  /// The casts of an edge may rest on the branch's condition, so they go on it.
  Block *emitEdge(Location loc, Version &target, SmallVector<Value> &operands) {
    Block *block = blocks[&target];
    if (ValueRange(operands).getTypes() == block->getArgumentTypes())
      return block;
    OpBuilder::InsertionGuard guard(builder);
    Block *edge = builder.createBlock(block);
    for (auto [operand, type] : llvm::zip(operands, block->getArgumentTypes()))
      operand = castTo(type, operand);
    cf::BranchOp::create(builder, loc, block, operands);
    operands.clear();
    return edge;
  }

  Value emitCondition(Location loc, const Fork &fork, unsigned number) {
    if (fork.kind == Fork::Exits)
      return arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::eq,
                                   exitTaken, getInteger(builder, loc, number));
    Value all;
    for (const Case::Narrowing &narrowing : fork.cases[number].narrowings) {
      Value test = emitTest(builder, loc, parent.specializer,
                            use(narrowing.value), narrowing.tested);
      all = all ? arith::AndIOp::create(builder, loc, all, test) : test;
    }
    return all;
  }

  /// A test goes if merging has sent both its outcomes to one version.
  void emitFork(Version &version) {
    Location loc = version.body.next->first->getLoc();
    auto targets =
        llvm::map_to_vector(version.body.successors, [&](Version *v) {
          return v ? getTarget(v) : nullptr;
        });
    while (!targets.empty() && !targets.back())
      targets.pop_back();
    if (targets.empty())
      UnreachableOp::create(builder, loc);
    for (auto [number, target] : llvm::enumerate(targets)) {
      if (!target)
        continue;
      SmallVector<Value> operands = getEdgeOperands({}, *target);
      Block *block = emitEdge(loc, *target, operands);
      if (llvm::all_equal(ArrayRef(targets).drop_front(number))) {
        cf::BranchOp::create(builder, loc, block, operands);
        return;
      }
      Block *rest = new Block;
      rest->insertAfter(builder.getInsertionBlock());
      cf::CondBranchOp::create(builder, loc,
                               emitCondition(loc, version.body.fork, number),
                               block, operands, rest, ValueRange());
      builder.setInsertionPointToEnd(rest);
    }
  }

  void emitReturn(Location loc, SmallVector<Value> results, Version &version) {
    for (auto [result, type] :
         llvm::zip(results, specialization.emitted.getResultTypes()))
      result = castTo(type, result);
    if (specialization.exits.size() > 1)
      results.push_back(getInteger(builder, loc, version.body.exit));
    if (specialization.mayLeave)
      results.push_back(
          arith::ConstantOp::create(builder, loc, builder.getBoolAttr(true)));
    func::ReturnOp::create(builder, loc, results);
  }

  void emitTerminator(Version &version) {
    Operation *op = version.getBlock()->getTerminator();
    if (version.body.returns)
      return emitReturn(op->getLoc(), useAll(op->getOperands()), version);
    auto possible = llvm::filter_to_vector(
        llvm::seq<unsigned>(version.body.successors.size()),
        [&](unsigned index) { return version.body.successors[index]; });
    if (possible.empty()) {
      UnreachableOp::create(builder, op->getLoc());
      return;
    }
    SmallVector<std::pair<Block *, SmallVector<Value>>> edges;
    for (unsigned index : possible) {
      Version &target = *getTarget(version.body.successors[index]);
      SmallVector<Value> operands =
          getEdgeOperands(cast<BranchOpInterface>(op)
                              .getSuccessorOperands(index)
                              .getForwardedOperands(),
                          target);
      Block *block = emitEdge(op->getLoc(), target, operands);
      edges.emplace_back(block, operands);
    }
    if (possible.size() < op->getNumSuccessors()) {
      cf::BranchOp::create(builder, op->getLoc(), edges[0].first,
                           edges[0].second);
      return;
    }
    IRMapping mapping;
    for (Value operand : op->getOperands())
      mapping.map(operand, use(operand));
    auto copy = cast<BranchOpInterface>(builder.clone(*op, mapping));
    for (auto [index, edge] : llvm::enumerate(edges)) {
      copy->setSuccessor(edge.first, index);
      copy.getSuccessorOperands(index).getMutableForwardedOperands().assign(
          edge.second);
    }
  }

  ModuleEmitter &parent;
  Specialization &specialization;
  Source &source;
  OpBuilder builder;
  DenseMap<Block *, unsigned> numVersions;
  DenseMap<Version *, Block *> blocks;
  DenseMap<Version *, unsigned> numEntries;
  /// What each value became: anywhere, and within the current version.
  DenseMap<Value, Value> global, local;
  std::optional<Walker> walker;
  /// The number of the exit that the last call has returned by.
  Value exitTaken;
  SmallVector<BlockArgument> addedArguments;
};
} // namespace

std::string inference::emitBody(ModuleEmitter &parent,
                                Specialization &specialization) {
  FunctionEmitter emitter(parent, specialization);
  emitter.run();
  return emitter.resumerName;
}
