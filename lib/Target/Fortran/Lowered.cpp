// The operations of --mat-unbox-scalars, whose arrays are loops already.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Procedure.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

Expr Procedure::evaluateArithmetic(Operation *op) {
  Exprs x;
  for (Value operand : op->getOperands())
    if (!x.emplace_back(getTyped(operand)))
      return {};
  Kind kind = getStorage(op->getResult(0)).kind;
  StringRef name = op->getName().stripDialect();
  if (isa<arith::CmpIOp, arith::CmpFOp>(op)) {
    auto whole = dyn_cast<arith::CmpIOp>(op);
    StringRef test =
        whole ? stringifyEnum(whole.getPredicate())
              : stringifyEnum(cast<arith::CmpFOp>(op).getPredicate());
    if (test.starts_with("u") != (!whole && test.ends_with("ne")))
      return {};
    return applyElementwise(
        test.take_back(2),
        {{x[0], factOf(op->getOperand(0))}, {x[1], factOf(op->getOperand(1))}},
        Fact::scalar(Class::Logical), program.support, true);
  }
  if (isLogical(kind) && (name == "andi" || name == "ori"))
    return name == "andi" ? both(x[0], x[1]) : either(x[0], x[1]);
  if (name == "select") {
    kind = unify(x[1], x[2]);
    return call("merge", {x[1], x[2], x[0]}, kind);
  }
  if (name.contains("tofp") || name.starts_with("fpto") ||
      name.starts_with("ext"))
    return convert(x[0], kind);
  if (name == "negf")
    return negative(convert(x[0], kind));
  if (x.size() != 2)
    return {};
  // Two literals would be folded, even into a division by zero.
  if (isReal(kind) && x[0].isConstant && x[1].isConstant)
    x[0] = hold(x[0]);
  if (name == "addi" || name == "subi" || name == "muli")
    return (name == "addi"   ? add
            : name == "subi" ? subtract
                             : multiply)(x[0], x[1]);
  for (Expr &operand : x)
    operand = convert(operand, kind);
  StringRef infix = llvm::StringSwitch<StringRef>(name)
                        .Case("addf", "+")
                        .Case("subf", "-")
                        .Case("mulf", "*")
                        .Cases({"divf", "divui", "divsi"}, "/")
                        .Default("");
  if (!infix.empty())
    return binary(x[0], infix, x[1],
                  infix == "+" || infix == "-" ? Precedence::Sum
                                               : Precedence::Product,
                  kind);
  if (name == "floordivsi")
    return divide(subtract(x[0], call("modulo", x, kind)), x[1]);
  StringRef function = llvm::StringSwitch<StringRef>(name)
                           .Cases({"remui", "remsi"}, "mod")
                           .Case("minsi", "min")
                           .Case("maxsi", "max")
                           .Case("andi", "iand")
                           .Case("ori", "ior")
                           .Case("xori", "ieor")
                           .Case("shli", "shiftl")
                           .Case("shrui", "shiftr")
                           .Case("shrsi", "shifta")
                           .Default("");
  return function.empty() || isLogical(kind) ? Expr() : call(function, x, kind);
}

/// The element at indices that count from zero.
Expr Procedure::getElement(Value array, ArrayRef<Expr> indices) {
  Expr base = getWhole(array);
  if (!base || base.kind == Kind::Text)
    return {};
  if (indices.size() == 1)
    return selectLinear(base, Fact(), add(indices[0], integer(1)));
  return selectSection(
      base, [&](unsigned dim) { return add(indices[dim], integer(1)); });
}

Expr Procedure::evaluateLowered(Operation *op) {
  auto getAll = [&](ValueRange values) {
    Exprs all;
    for (Value value : values)
      all.push_back(getCheap(value));
    return all;
  };
  if (isa<arith::ArithDialect>(op->getDialect()))
    return evaluateArithmetic(op);
  return llvm::TypeSwitch<Operation *, Expr>(op)
      .Case([&](DimOp op) {
        return getWhole(op.getArray()).getExtent(op.getDimension());
      })
      .Case([&](LoadOp op) {
        return getElement(op.getArray(), getAll(op.getIndices()));
      })
      .Case([&](ShortcutOp op) { return getTyped(op.getGeneral()); })
      .Case([&](TripCountOp op) {
        Exprs x = getAll(op.getOperands());
        return x[1].literal.value_or(0) != 0
                   ? maximum(divide(add(subtract(x[2], x[0]), x[1]), x[1]),
                             integer(0))
                   : call("range_length",
                          {convert(x[0], Kind::Double),
                           convert(x[1], Kind::Double),
                           convert(x[2], Kind::Double)},
                          Kind::Int64);
      })
      .Case([&](ToIndexOp op) {
        Expr x = convert(getCheap(op.getValue()), Kind::Double);
        failIf(negate(call("is_size", x, Kind::Logical)), "subscript_error",
               {});
        return call("to_size", x, Kind::Int64);
      })
      .Case([&](FromElementsOp op) {
        Storage storage = getStorage(op);
        Exprs extents;
        for (unsigned dim : getMembers(storage.dims))
          extents.push_back(integer(storage.extents[dim]));
        Exprs elements = getAll(op.getElements());
        return storage.dims ? reshape(construct(elements, storage.kind),
                                      storage.dims, extents)
                            : elements[0];
      })
      .Case([&](KernelOp op) {
        SmallVector<Operand, 2> operands;
        Exprs boxes;
        for (Value value : op.getArguments())
          operands.push_back({getCheap(value), factOf(value)});
        if (llvm::any_of(operands, [](Operand &x) { return !x.expr; }))
          return Expr();
        StringRef name = op.getName();
        Expr x = toNumber(operands.front().expr),
             y = toNumber(operands.back().expr);
        if (name.consume_back("_is_real"))
          return staysReal(name, x, y);
        if (name.consume_back("_is_valid"))
          return isConnective(name)
                     ? both(compare(x, "==", x), compare(y, "==", y))
                     : Expr();
        if (Expr value = applyElementwise(name, operands, factOf(op),
                                          program.support, true))
          return value;
        for (const Operand &operand : operands)
          boxes.push_back(box(operand.expr, operand.fact));
        return mode.usesRuntime
                   ? call("builtin", {text(name), construct(boxes, Kind::Box)},
                          Kind::Box)
                   : Expr();
      })
      .Default(Expr());
}

/// Prints the operations of a region's block, and gives what it yields.
Exprs Procedure::printRegion(Block &body) {
  for (Operation &op : body.without_terminator()) {
    if (op.getNumResults() != 1 || isLiteral(op.getResult(0)) || isAlias(&op))
      continue;
    Value result = op.getResult(0);
    if (op.getNumRegions()) {
      Variable &variable = borrow(getStorage(result));
      printRegions(&op, variable);
      evaluated[result] = name(variable.name, variable.storage);
    } else if (!result.hasOneUse() ||
               (*result.user_begin())->getBlock() != &body) {
      getCheap(result);
    }
  }
  Exprs yielded;
  for (Value value : body.getTerminator()->getOperands())
    yielded.push_back(getTyped(value));
  return yielded;
}

/// Loops over `extents`, the first innermost.
void Procedure::printNest(Operation *loop, ValueRange extents,
                          function_ref<void(Exprs, Exprs)> finish) {
  Block &body = loop->getRegion(0).front();
  Exprs indices, counts;
  for (auto [extent, index] : llvm::zip(extents, body.getArguments())) {
    counts.push_back(getCheap(extent));
    Storage counter = Storage::scalar(Kind::Int64);
    indices.push_back(evaluated[index] =
                          counts.back().literal == 1
                              ? integer(0)
                              : name(borrow(counter).name, counter));
  }
  // What is held inside the loops is not there after them.
  llvm::SaveAndRestore forget(evaluated);
  Statements statements = collect([&] { finish(indices, printRegion(body)); });
  for (auto [index, count] : llvm::zip(indices, counts))
    if (!index.literal) {
      Statement outer{Statement::Loop, 0,
                      index.text + " = 0, " + subtract(count, integer(1)).text};
      outer.target = UINT_MAX - 2;
      outer.body = std::exchange(statements, {});
      statements.push_back(std::move(outer));
    }
  llvm::append_range(*out, statements);
}

/// A reduction or a lazy choice, whose result is a scalar.
void Procedure::printRegions(Operation *op, Variable &target) {
  written.insert(&target);
  Fact fact = factOf(op->getResult(0));
  if (auto reduce = dyn_cast<ReduceOp>(op)) {
    store(target, getTyped(reduce.getInitial()), fact);
    evaluated[reduce.getBody()->getArguments().back()] =
        name(target.name, target.storage);
    return printNest(op, reduce.getExtents(), [&](Exprs, Exprs yielded) {
      store(target, yielded[0], fact);
    });
  }
  auto arm = [&](Region &region) {
    llvm::SaveAndRestore forget(evaluated);
    return collect(
        [&] { store(target, printRegion(region.front())[0], fact); });
  };
  Statement choice =
      Statement::when(getTyped(op->getOperand(0)), arm(op->getRegion(0)));
  choice.otherwise = arm(op->getRegion(1));
  out->push_back(std::move(choice));
}

bool Procedure::printLowered(Operation *op) {
  if (auto test = dyn_cast<CheckOp>(op)) {
    check(negate(getTyped(test.getCondition())), test.getIdentifier(),
          test.getMessage());
  } else if (auto test = dyn_cast<CheckCallOp>(op)) {
    check(negate(getTyped(test.getCondition())), "MATLAB:invalidInput",
          ("The arguments of " + test.getName() + " are invalid.").str());
  } else if (auto test = dyn_cast<CheckIndexOp>(op)) {
    Expr index = getCheap(test.getIndex()), extent = getCheap(test.getExtent()),
         isUsed = test.getUnless() ? negate(getCheap(test.getUnless()))
                                   : boolean(true);
    if (mode.omitsChecks)
      return true;
    failIf(both(isUsed, compare(index, "<", integer(0))), "subscript_error",
           {});
    if (extent.range.low < maxInteger)
      failIf(both(isUsed, compare(index, ">=", extent)), "bounds_error",
             {convert(extent, Kind::Int64)});
  } else if (isa<MapOp, UpdateOp, StoreOp, GrowOp, ReduceOp, scf::IfOp>(op)) {
    SmallVector<Variable *, 2> targets;
    for (Value result : op->getResults()) {
      Variable *variable = variables.get(result);
      targets.push_back(variable && !variable->storage.isBox()
                            ? variable
                            : &borrow(getStorage(result)));
      evaluated[result] = name(targets.back()->name, targets.back()->storage);
      if (targets.back()->storage.kind >= Kind::Text)
        return refuse(op->getLoc(),
                      "a loop over characters has no Fortran form"),
               true;
    }
    printLoweredArray(op, targets);
    for (auto [result, target] : llvm::zip(op->getResults(), targets))
      if (Variable *variable = variables.get(result))
        copy(*variable, *target, factOf(result), /*isLast=*/true);
  } else {
    return false;
  }
  return true;
}

void Procedure::printLoweredArray(Operation *op, ArrayRef<Variable *> targets) {
  Variable &target = *targets[0];
  auto put = [&](unsigned index, ArrayRef<Expr> indices, const Expr &value) {
    emit(getElement(op->getResult(index), indices).text + " = " +
         convertForAssignment(value, targets[index]->storage.kind).text);
  };
  if (isa<ReduceOp, scf::IfOp>(op))
    return printRegions(op, target);
  if (auto map = dyn_cast<MapOp>(op)) {
    for (Variable *variable : targets) {
      Exprs extents;
      for (unsigned dim : getMembers(variable->storage.dims))
        extents.push_back(dim < map.getExtents().size()
                              ? getCheap(map.getExtents()[dim])
                              : integer(1));
      storeUniform(*variable,
                   integer(0).shaped(variable->storage.dims, extents));
    }
    return printNest(op, map.getExtents(), [&](Exprs indices, Exprs yielded) {
      indices.resize(Shape::maxRank, integer(0));
      for (auto [index, value] : llvm::enumerate(yielded))
        put(index, indices, value);
    });
  }
  if (Variable *source = variables.get(op->getOperand(0)))
    copy(target, *source, factOf(op->getOperand(0)), /*isLast=*/false);
  else
    store(target, get(op->getOperand(0)), factOf(op->getOperand(0)));
  Expr array = name(target.name, target.storage);
  if (auto update = dyn_cast<UpdateOp>(op)) {
    evaluated[update.getBody()->getArguments().back()] = array;
    return printNest(op, update.getExtents(), [&](Exprs, Exprs yielded) {
      put(0, ArrayRef(yielded).drop_front(), yielded[0]);
    });
  }
  Exprs operands;
  for (Value operand : op->getOperands().drop_front())
    operands.push_back(isa<GrowOp>(op) ? hold(getTyped(operand))
                                       : getCheap(operand));
  if (isa<StoreOp>(op))
    return put(0, ArrayRef(operands).drop_back(), operands.back());
  Expr isShort = boolean(false);
  Exprs arguments{array};
  bool isLinear = operands.size() == 1 && getRank(array.dims) > 1;
  for (unsigned dim : getMembers(array.dims)) {
    const Expr &needed = operands[operands.size() == 1 ? 0 : dim];
    isShort = either(
        isShort, compare(needed, ">",
                         isLinear ? array.getCount() : array.getExtent(dim)));
    arguments.push_back(
        convert(isLinear && dim == 0 ? integer(1) : needed, Kind::Int64));
  }
  if (isLinear)
    check(both(isShort, compare(array.getExtent(0), ">", integer(1))),
          "MATLAB:indexed_matrix_cannot_be_resized",
          "Attempt to grow array along ambiguous dimension.");
  if (!target.storage.isFixed())
    out->push_back(Statement::when(
        isShort, {Statement::simple(
                     "call " + call(program.support.use("grow", array.kind,
                                                        getRank(array.dims)),
                                    arguments, Kind::None)
                                   .text)}));
}
