// The entry of a fragment: what it takes, runs and leaves.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

#include "MatDialect/IR/ExportAttributes.h"

using namespace mat;
using namespace mat::frontend;
using namespace mat::syntax;

void Emitter::emitFragment(llvm::function_ref<void()> body) {
  locate(routine.function->loc);
  builder.setInsertionPointToEnd(parent.module.getBody());
  function = mlir::func::FuncOp::create(builder, "hot.fragment",
                                        builder.getFunctionType({}, {}));
  function->setAttr(attr::entry, builder.getUnitAttr());
  function->setAttr(attr::name, builder.getStringAttr(routine.function->name));
  builder.setInsertionPointToEnd(function.addEntryBlock());
  body();
  finish({});
}

void Emitter::leave(Value value) { perform("leave_result_", value); }

Value Emitter::take(const Given &given) {
  if (given.isRemade())
    return takeHandle(given);
  auto promise =
      CastOp::create(builder, BoxType::get(builder.getContext(), given.fact),
                     perform("take_result_", {}));
  promise->setAttr(promiseAttribute, builder.getUnitAttr());
  Value value = CastOp::create(builder, boxType, promise);
  for (const Given &part : given.parts) {
    Values subscripts;
    mlir::ArrayAttr path =
        encode(Step{PathStep::Field, {}, builder.getStringAttr(part.field)},
               subscripts);
    value = AssignOp::create(builder, boxType, value, path, subscripts,
                             /*zero_based=*/false, take(part));
  }
  return value;
}

Values Emitter::takeAll(llvm::ArrayRef<Given> values) {
  return llvm::map_to_vector<2>(
      values, [&](const Given &given) { return take(given); });
}

Value Emitter::takeHandle(const Given &handle) {
  if (!handle.function)
    return ClosureOp::create(
        builder, boxType, builder.getStringAttr(handle.builtin), ValueRange());
  program.reach(*handle.function);
  Values captures = takeAll(handle.parts);
  auto slots = llvm::map_to_vector(handle.parts, std::mem_fn(&Given::slot));
  return ClosureOp::create(
      builder, boxType,
      handle.anonymous
          ? parent.getSymbol({handle.function, handle.anonymous}, {slots})
          : parent.getSymbol(*handle.function),
      captures);
}

void Emitter::emitRestOfLoop(const LoopPlan &plan, const LoopState &state) {
  locate(plan.loop->loc);
  counts = {state.nargin, state.nargout};
  Values range = takeAll(state.range);
  shared = takeAll(state.environment);
  for (const LoopPlan::Name &name : plan.names)
    if (name.isVariable)
      variables[name.slot] = {createSlot(scope.symbols[name.slot])};
  for (const Given &given : state.variables) {
    Variable &variable = variables[given.slot];
    if (!variable.slot)
      variable.slot = createSlot(scope.symbols[given.slot]);
    variable.isIndirect = given.fact.is(Class::Reference);
    WriteOp::create(builder, take(given), variable.slot);
  }

  mlir::Block *finished = addBlock(), *failed = addBlock(), *done = addBlock();
  exit = addBlock();
  handler = plan.survivesErrors ? failed : nullptr;
  if (const auto *loop = plan.loop->getIf<ForStmt>()) {
    Trips trips{range[0], range[1], range[2]};
    if (range.size() > 3)
      (state.walksArray ? trips.source : trips.skipped) = range[3];
    emitTrips(*loop, trips);
  } else {
    emitWhile(plan.loop->as<WhileStmt>());
  }
  jump(finished);

  locate(plan.loop->loc);
  for (auto [block, ending] : {std::pair(finished, LoopPlan::Finished),
                               {exit, LoopPlan::Returned},
                               {failed, LoopPlan::Failed}}) {
    enter(block);
    for (const LoopPlan::Name &name : plan.names)
      if (name.isResult)
        leave(readSlot(name.slot));
    leave(number(ending));
    jump(done);
  }
  enter(done);
}

void Emitter::emitCallOf(llvm::ArrayRef<Given> operands, int nargout) {
  // The fragment is no part of an error's stack.
  builder.setLoc(builder.getUnknownLoc());
  Values values = takeAll(operands);
  Demand demand = nargout ? Demand{Demand::Exactly, unsigned(nargout)}
                          : Demand{Demand::Statement};
  for (Value result :
       callHandle(values.front(), ValueRange(values).drop_front(), demand))
    leave(result);
}
