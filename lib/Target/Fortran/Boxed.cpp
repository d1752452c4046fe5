// Operations as calls of the runtime.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A box in a variable owns a reference. One that a function gives, or that
// `moved` takes out of a variable, is consumed by whatever it is passed to.

#include "Procedure.h"

#include "MatDialect/Conversion/Encoding.h"
#include "MatDialect/Runtime/Dispatch.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

static Expr keyword(StringRef name, int64_t value) {
  return Expr(name.str() + '=' + std::to_string(value), Kind::Int32);
}

static Expr callBoxed(StringRef function, Exprs arguments) {
  llvm::erase_if(arguments, std::logical_not());
  return call(function, arguments, Kind::Box);
}

Expr Program::describe(Interface &callee) {
  func::FuncOp function = callee.function;
  std::string &entry = entries[&callee];
  if (entry.empty())
    entry = names.claim(callee.name + "_entry");
  auto count = [&](int64_t number, StringRef variadic) {
    return integer(function->hasAttr(variadic) ? -number : number);
  };
  std::string results;
  for (unsigned index : llvm::seq(function.getNumResults()))
    results += getResultName(function, index).str() + ' ';
  return call("described",
              {Expr(entry, Kind::None), text(getSourceName(function)),
               text(StringRef(results).rtrim()),
               count(getNumParameters(function), attr::varargin),
               count(function.getNumResults(), attr::varargout),
               integer(getNumCaptures(function))},
              Kind::None);
}

void Procedure::checkFailure() {
  if (!mode.usesRuntime)
    return;
  if (!mode.unwinds)
    return emit("call stop_on_error(" + where().text + ')');
  out->push_back(Statement::when(call("failed", where(), Kind::Logical),
                                 leave(), variables.getFirstLine(current)));
  out->back().isUnusual = true;
}

/// `value`, of which `fact` is known, in a box.
Expr Procedure::box(const Expr &given, const Fact &fact) {
  if (given.isBox() || !given)
    return given ? given : Expr("undefined", Kind::Box);
  Expr value =
      given.isUniform && !fact.shape.product().is(0) ? hold(given) : given;
  std::optional<Class> cls =
      fact.restrictedTo(ClassSet::defined()).classes.single();
  Expr result;
  if (value.kind == Kind::Text) {
    result = callBoxed("box_text", {value});
  } else if (value.isUniform && fact.is(Class::Double) && fact.shape[0].is(0) &&
             fact.shape[1].is(0) && fact.shape.rank() == 2u) {
    result = callBoxed("box_empty", {});
  } else if (!value.dims && (cls == Class::Int64 || cls == Class::UInt64)) {
    result = callBoxed("box_bits",
                       {convert(value, Kind::Int64), integer(int(*cls))});
  } else {
    if (value.isUniform)
      value = hold(value);
    // Only the trailing dimensions of a Fortran array may go without saying.
    if (value.dims != rowDims)
      value = fit(value, (1 << llvm::bit_width(value.dims)) - 1);
    if (isLogical(value.kind))
      value = convert(value, Kind::Flag);
    else if (cls == Class::Single && isInteger(value.kind))
      value = convert(value, Kind::Single);
    else if (!value.dims && isInteger(value.kind) && cls == Class::Double)
      value = convert(value, Kind::Double);
    Exprs arguments{value};
    if (value.dims == rowDims)
      arguments.emplace_back("as_row=.true.", Kind::Logical);
    if (cls &&
        (isInteger(value.kind) || (isReal(value.kind) && !isFloat(*cls)) ||
         (cls == Class::Single) !=
             (value.kind == Kind::Single || value.kind == Kind::SingleComplex)))
      arguments.push_back(keyword("as_class", int(*cls)));
    result = callBoxed(
        program.support.use("box", value.kind, getRank(value.dims)), arguments);
  }
  result.isCheap = !value.dims;
  return result;
}

Expr Procedure::getBoxed(Value value, bool isConsumed) {
  Value source = resolve(value);
  Expr result = get(value);
  if (violations.contains(source)) {
    if (isFallback)
      return evaluateBoxed(source.getDefiningOp());
    result = settle(source);
  }
  if (!result.isBox()) {

    Fact fact = factOf(value);
    // A variable may have more dimensions than the value in it.
    if (result.isName)
      result = fit(result, result.dims & getDims(fact));
    return box(result, fact);
  }
  Variable *variable = variables.get(source);
  bool isLast = variable && variables.dies(source, current) &&
                llvm::count(variables.getLeaves(current), source) == 1 &&
                (variable->isTemporary || isConsumed) && !isFallback;
  if (result.isName && ((isLast && moved.insert(source).second) || !variable))
    return callBoxed("moved", {result});
  return result;
}

/// Empty if there are no values.
Expr Procedure::getAllBoxed(ValueRange values) {
  Exprs boxes;
  for (Value value : values)
    boxes.push_back(getBoxed(value));
  return boxes.empty() ? Expr() : construct(boxes, Kind::Box);
}

/// A path is written as in `.name(**){*}`, with a star for each operand.
template <typename Op>
static Exprs spellPath(Op op) {
  std::string path;
  for (const PathStep &step : op.getSteps()) {
    std::string stars(step.subscripts.size(), '*');
    path += step.kind == PathStep::Field
                ? '.' + (step.field ? step.field.str() : stars)
            : step.kind == PathStep::Paren ? '(' + stars + ')'
                                           : '{' + stars + '}';
  }
  int32_t flags = getPathFlags(op);
  return {text(path), flags ? keyword("flags", flags) : Expr()};
}

static std::string describeBoxed(Operation *op) {
  auto isUnknown = [](Value value) {
    return Storage::of(factOf(value), false).isBox();
  };
  auto builtin = dyn_cast<BuiltinOp>(op);
  StringRef name = builtin ? builtin.getName() : "";
  if (isa<ClosureOp, CaptureOp>(op))
    return "a function handle is made";
  if (name.starts_with("display"))
    return "a value is displayed; use fprintf";
  if (name == "catch_" || name == "global_" || name == "persistent_")
    return ("'" + (name == "catch_" ? "try" : name.drop_back()) + "' is used")
        .str();
  std::string subject =
      !builtin
          ? isa<IndexOp, AssignOp, DeleteOp>(op) ? "indexing" : "this operation"
      : name.starts_with("cell") ? "a cell array"
      : name.ends_with("_")      ? "this statement"
                                 : '\'' + name.str() + '\'';
  return subject + (llvm::any_of(op->getOperands(), isUnknown)
                        ? " has an operand that is not known to be an array of "
                          "one numeric class"
                        : " has no form in Fortran alone for these operands");
}

/// The first result of `op`. The runtime keeps any others for `next_result`.
Expr Procedure::evaluateBoxed(Operation *op) {
  if (isCopy(op))
    return getBoxed(op->getOperand(0));
  if (isa<func::CallOp>(op))
    return box(evaluateCall(cast<func::CallOp>(op)), factOf(op->getResult(0)));
  callsRuntime.insert(current->getBlock());
  Expr operands = getAllBoxed(op->getOperands());
  if (!mode.usesRuntime)
    refuse(op->getLoc(), describeBoxed(op));
  unsigned nargout = op->hasAttr("statement") ? 0 : op->getNumResults();
  Expr count = nargout == 1 ? Expr() : keyword("nargout", nargout);
  auto describe = [&] {
    return program.describe(*program.interfaces.getCallee(op));
  };
  auto callOnPath = [&](StringRef function, auto access) {
    Exprs path = spellPath(access);
    return callBoxed(function, {path[0], operands, path[1], count});
  };
  return llvm::TypeSwitch<Operation *, Expr>(op)
      .Case([&](BuiltinOp op) {
        return callBoxed("builtin", {text(op.getName()), operands, count});
      })
      .Case([&](StaysRealOp op) {
        return callBoxed("stays_real", {text(op.getName()), operands});
      })
      .Case([&](CallOp) {
        return callBoxed("called", {describe(), operands, count});
      })
      .Case([&](ClosureOp op) {
        auto row = dyn_cast<StringAttr>(op.getCallee());
        return callBoxed(
            "handle_to",
            {row ? call("row_named", text(row), Kind::None) : describe(),
             operands});
      })
      .Case([&](CaptureOp op) {
        return callBoxed("captured", {operands, integer(op.getIndex())});
      })
      .Case([&](IndexOp op) { return callOnPath("indexed", op); })
      .Case([&](CountTargetsOp op) { return callOnPath("target_count", op); })
      .Case([&](EndOp op) {
        return callBoxed("end_of", {operands, integer(op.getPosition()),
                                    integer(op.getCount())});
      })
      .Case([&](TruthOp op) {
        return callBoxed(op.getScalar() ? "scalar_truth" : "truth", {operands});
      })
      .Case([&](RangeCountOp) { return callBoxed("range_count", {operands}); })
      .Case([&](RangeElementOp) {
        return callBoxed("range_element", {operands});
      })
      .Case([&](IsOp op) {
        const Fact &tested = op.getTested().getFact();
        return callBoxed("has_type",
                         {operands, integer(tested.classes.raw()),
                          integer(getTestFlags(tested)),
                          convert(integer(tested.shape[0].least), Kind::Int64),
                          real(tested.range.low), real(tested.range.high)});
      })
      .Default([&](Operation *op) {
        program.refusals.emplace_back(op->getLoc(),
                                      op->getName().getStringRef().str() +
                                          " has no Fortran form");
        return Expr("undefined", Kind::Box);
      });
}

void Procedure::printBoxed(Operation *op) {
  Expr first = evaluateBoxed(op);
  for (unsigned index : llvm::seq(std::max(op->getNumResults(), 1u))) {
    Expr value = index ? callBoxed("next_result", {}) : first;
    Variable *variable = index < op->getNumResults()
                             ? variables.get(op->getResult(index))
                             : nullptr;
    if (variable) {
      written.insert(variable);
      store(*variable, value, factOf(op->getResult(index)));
      continue;
    }
    StringRef text = value.text;
    emit(text.starts_with("builtin(") && text.consume_back(", nargout=0)")
             ? "call invoke" + text.drop_front(strlen("builtin")).str() + ')'
             : "call discard(" + value.text + ')');
    if (index == 0)
      checkFailure();
  }
}

/// The runtime changes a box in place, and leaves it alone if it fails.
void Procedure::printBoxedUpdate(Operation *op, Variable &target) {
  callsRuntime.insert(current->getBlock());
  if (!mode.usesRuntime)
    return refuse(op->getLoc(), describeBoxed(op));
  Expr operands = getAllBoxed(op->getOperands().drop_front());
  Variable &updated = target.storage.isBox() ? target : borrow({Kind::Box});
  Value base = op->getOperand(0);
  if (Variable *source = variables.get(base))
    copy(updated, *source, factOf(base),
         variables.dies(base, op) &&
             llvm::count(variables.getLeaves(op), resolve(base)) == 1);
  else
    store(updated, getLiteral(base), factOf(base));
  Expr variable = name(updated.name, updated.storage);
  Exprs arguments =
      llvm::TypeSwitch<Operation *, Exprs>(op)
          .Case<AssignOp, DeleteOp>([](auto op) { return spellPath(op); })
          .Case([](AppendOp op) -> Exprs {
            return {text(op.getDimension() == 1 ? "vertcat" : "horzcat"), {}};
          })
          .Case([](BuiltinOp op) -> Exprs { return {text(op.getName()), {}}; });
  emit("call " + callBoxed(isa<AssignOp>(op)   ? "assign_at"
                           : isa<DeleteOp>(op) ? "delete_at"
                                               : "append_to",
                           {variable, arguments[0], operands, arguments[1]})
                     .text);
  checkFailure();
  if (&updated != &target)
    unbox(target, callBoxed("moved", {variable}));
}

void Procedure::unbox(Variable &variable, const Expr &value) {
  const Storage &storage = variable.storage;
  written.insert(&variable);
  if (!mode.usesRuntime)
    return;
  Exprs arguments{getRoom(variable), value};
  if (storage.dims)
    arguments.push_back(integer(storage.dims));
  StringRef routine = storage.kind == Kind::Logical       ? "unbox_logical"
                      : storage.dims && storage.isFixed() ? "unbox_fixed"
                                                          : "unbox";
  if (storage.kind != Kind::Logical)
    program.support.use(routine, storage.kind, getRank(storage.dims));
  emit("call " + call(routine, arguments, Kind::None).text);
  checkFailure();
  point(variable);
}
