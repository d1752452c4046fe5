// Assignments and deletions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Emitter.h"

#include "MatDialect/Syntax/Walk.h"

using namespace mat;
using namespace mat::frontend;
using namespace mat::syntax;

static Steps getSteps(const Expr &target) {
  std::optional<Chain> chain = Chain::match(target);
  return chain ? chain->steps : Steps();
}

/// Whether a target in brackets may take other than one value.
static bool mayTakeList(const Expr *target) {
  Steps steps = getSteps(*target);
  return !steps.empty() && steps.back().kind != IndexStep::Kind::Paren;
}

void Emitter::emitAssignment(const AssignStmt &assign) {
  if (assign.isDeletion()) {
    assignTo(emitTarget(*assign.targets.front()), {});
  } else if (const MatrixExpr *matrix = matchAppend(assign);
             matrix && !assign.isBracketed &&
             mayTakeList(assign.targets.front())) {
    emitHeldAppend(*assign.targets.front(), *matrix);

  } else if (assign.isBracketed && llvm::any_of(assign.targets, mayTakeList)) {
    emitCountedAssignment(assign);
  } else if (!tryUpdatingCall(assign)) {
    Values values;
    guard([&] {
      values = emit(*assign.value,
                    {Demand::Exactly, unsigned(assign.targets.size())});
    });
    for (auto [target, value] : llvm::zip_equal(assign.targets, values))
      assignTo(emitTarget(*target), value);
  }
  for (const Expr *target : assign.targets)
    if (const NameExpr *variable = getTargetVariable(*target);
        variable && assign.prints)
      display(variable->slot);
}

/// `[s.a, c{k}] = f()`, where the targets decide `nargout`.
void Emitter::emitCountedAssignment(const AssignStmt &assign) {
  llvm::SmallVector<Target> targets;
  Values counts;
  Value total, areSingle;
  for (const Expr *expr : assign.targets) {
    const Target &target = targets.emplace_back(emitTarget(*expr));
    guard([&] {
      Value count = number(1);
      if (mayTakeList(expr)) {
        Values subscripts;
        mlir::ArrayAttr path = encode(target.path, subscripts);
        count = CountTargetsOp::create(
            builder, boxType, load(target.variable->slot), path, subscripts);
        Value isSingle = builtin("eq", {count, number(1)});
        areSingle =
            areSingle ? builtin("and", {areSingle, isSingle}) : isSingle;
      }
      counts.push_back(count);
      total = total ? builtin("plus", {total, count}) : count;
    });
  }

  auto assignLists = [&] {
    distribute(targets, counts, guardValue([&] {
                 return emit(*assign.value, {Demand::Counted, 1, total})[0];
               }));
    return Values();
  };
  auto assignSingles = [&] {
    Values values;
    guard([&] {
      values = emit(*assign.value, {Demand::Exactly, unsigned(targets.size())});
    });
    for (auto [target, value] : llvm::zip_equal(targets, values))
      assignTo(target, value);
    return Values();
  };
  // The usual case gets a direct call, unless the text makes it unlikely.
  if (llvm::any_of(assign.targets, [](const Expr *target) {
        return mayTakeList(target) && hasWideSubscript(getSteps(*target));
      }))
    assignLists();
  else
    choose(TruthOp::create(builder, builder.getI1Type(), areSingle),
           assignSingles, assignLists);
}

/// Gives each target its count of the values in `list`.
void Emitter::distribute(llvm::ArrayRef<Target> targets, ValueRange counts,
                         Value list) {
  Value offset = number(0);
  for (auto [target, count] : llvm::zip_equal(targets, counts)) {
    auto assignShare = [&] {
      assignTo(target, guardValue([&] {
                 Values arguments{offset, count, list};
                 return count.getDefiningOp<ConstantOp>()
                            ? builtin("take_", arguments)
                            : builtinList("take_", arguments);
               }));
      return Values();
    };
    // `[varargout{1:0}] = f()` keeps a result that `f` gives unasked.
    auto assignUnasked = [&] {
      Value unasked = perform("first_", list);
      return choose(
          is(unasked, Class::Undefined), [] { return Values(); },
          [&] {
            Target first = target;
            first.path.back().subscripts = {number(1)};
            assignTo(first, unasked);
            return Values();
          });
    };
    if (targets.size() == 1 && target.path.back().kind == PathStep::Brace)
      choose(test("eq", {count, number(0)}), assignUnasked, assignShare);
    else
      assignShare();
    offset = builtin("plus", {offset, count});
  }
}

/// `x(end + 1) = 1` and `s.x(end + 1) = 1` create `x`, which counts as `[]`.
Value Emitter::emitTargetPrefix(const NameExpr &name,
                                llvm::ArrayRef<Step> path) {
  auto emitEmpty = [&] { return Values{empty()}; };
  if (path.empty())
    return mayBeUndefined(name)
               ? choose(is(load(name.slot), Class::Undefined), emitEmpty,
                        [&] { return Values{loadDefined(name)}; })[0]
               : loadDefined(name);
  if (!llvm::all_of(path, [](const Step &step) { return bool(step.field); }))
    return index(emitTargetPrefix(name, {}), path, {})[0];
  Value owner = emitTargetPrefix(name, path.drop_back());
  return choose(test("lacks_field_", {owner, text(path.back().field)}),
                emitEmpty, [&] { return index(owner, path.back(), {}); })[0];
}

Emitter::Target Emitter::emitTarget(const Expr &expr) {
  Target target{getTargetVariable(expr), {}};
  Steps steps = getSteps(expr);
  if (steps.empty())
    return target;
  auto emitPrefix = [&](llvm::ArrayRef<Step> path) {
    return emitTargetPrefix(*target.variable, path);
  };
  locate(target.variable->loc);
  guard([&] { target.path = emitPath(steps, emitPrefix); });
  return target;
}

void Emitter::assignTo(const Target &target, Value value) {
  if (!target.variable)
    return;
  Slot slot = target.variable->slot;
  locate(target.variable->loc);
  if (target.path.empty())
    return store(slot, value);
  Values subscripts;
  mlir::ArrayAttr path = encode(target.path, subscripts);
  bool isIndirect = variables[slot].isIndirect;
  Value updated = guardValue([&]() -> Value {
    if (value)
      return AssignOp::create(builder, boxType, readSlot(slot), path,
                              subscripts, /*zero_based=*/false, value);
    Value base = loadDefined(*target.variable);
    return DeleteOp::create(
        builder, boxType, isIndirect ? readSlot(slot) : base, path, subscripts);
  });
  if (!isIndirect)
    WriteOp::create(builder, updated, variables[slot].slot);
}
