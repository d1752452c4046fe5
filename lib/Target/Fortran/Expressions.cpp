// The operands of a statement, and the typed forms of scalar operations.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Procedure.h"

#include "MatDialect/Analysis/Transfer.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

//===----------------------------------------------------------------------===//
// Literals
//===----------------------------------------------------------------------===//

static Expr getNumber(double value, Kind kind) {
  return isInteger(kind)   ? integer(value)
         : isLogical(kind) ? boolean(value != 0)
                           : real(value, kind);
}

/// A matrix is written row by row, as the source has it.
static Expr getMatrix(DenseElementsAttr matrix, const Fact &fact) {
  Kind kind =
      !fact.isReal() ? Kind::DoubleComplex
      : fact.range.isExactInteger() && !matrix.empty()
          ? std::max(getIntegerKind(fact.range.magnitude()), Kind::Int32)
          : Kind::Double;
  Exprs elements, extents;
  if (matrix.getElementType().isF64())
    for (double value : matrix.getValues<double>())
      elements.push_back(getNumber(value, kind));
  else
    for (std::complex<double> value : matrix.getValues<std::complex<double>>())
      elements.push_back(complex(value.real(), value.imag()));
  Dims dims = getDims(fact);
  if (!dims)
    return elements[0];
  for (unsigned dim : getMembers(dims))
    extents.push_back(integer(fact.shape[dim].least));
  if (elements.empty()) {
    Expr nothing = real(0).shaped(dims, extents);
    nothing.isUniform = true;
    return nothing;
  }
  Expr result = reshape(construct(elements, kind), dims, extents);
  if (dims == matrixDims)
    result.text.insert(result.text.size() - 1, ", order=[2, 1]");
  result.isConstant = true;
  result.range = fact.range;
  return result;
}

/// Empty for what is undefined.
Expr Procedure::getLiteral(Value value) {
  Attribute constant;
  if (!matchPattern(resolve(value), m_Constant(&constant)))
    return {};
  Fact fact = Fact::ofConstant(constant);
  if (auto characters = dyn_cast<StringAttr>(constant))
    return text(characters);
  if (auto matrix = dyn_cast<DenseElementsAttr>(constant))
    return getMatrix(matrix, fact);
  if (auto number = dyn_cast<FloatAttr>(constant))
    return getNumber(number.getValueAsDouble(), Storage::of(fact, true).kind);
  auto whole = cast<IntegerAttr>(constant);
  if (fact.is(Class::Logical))
    return boolean(!whole.getValue().isZero());
  if (fact.scalarValue())
    return integer(*fact.scalarValue());
  // No literal is the least integer, nor any unsigned one past the greatest.
  return Expr("int(z'" + llvm::utohexstr(whole.getValue().getZExtValue()) +
                  "', ik)",
              Kind::Int64);
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

static Expr withRange(Expr value, const Fact &fact) {
  if (value.literal || value.isBox())
    return value;
  Interval range = fact.range;
  if (isInteger(value.kind)) {
    double most =
        std::array{0x1p7, 0x1p15, 0x1p31,
                   0x1p63}[unsigned(value.kind) - unsigned(Kind::Int8)];
    range.low = std::max({range.low, value.range.low, -most});
    range.high = std::min({range.high, value.range.high, most - 1});
  }
  value.range = range;
  return value;
}

/// As it is held or computed: perhaps in a box, and with any dimensions.
Expr Procedure::get(Value value) {
  Value source = resolve(value);
  if (auto found = evaluated.find(source); found != evaluated.end())
    return withRange(found->second, factOf(value));
  if (isLiteral(source))
    return getLiteral(source);
  if (Variable *variable = variables.get(source)) {
    Expr result = name(variable->name, variable->storage);
    result.isConstant = variable->role == Variable::Constant;
    return withRange(result, factOf(value));
  }
  Expr result = evaluate(source.getDefiningOp());
  return withRange(evaluated[source] = result, factOf(value));
}

Expr Procedure::hold(const Expr &value) {
  Storage storage{value.kind, value.dims};
  for (unsigned dim : getMembers(value.dims))
    storage.extents[dim] =
        value.getExtent(dim).literal.value_or(Storage::unknown);
  Variable &temporary = borrow(storage);
  store(temporary, value, Fact());
  Expr result = name(temporary.name, storage);
  result.range = value.range;
  return result;
}

/// Puts an inlined value in a temporary, with the fallback that it needs.
Expr Procedure::settle(Value value) {
  Storage storage = getStorage(value);
  Variable &temporary =
      borrow(storage.kind == Kind::None ? Storage{Kind::Box} : storage);
  llvm::SaveAndRestore notNested(isFallback, false);
  assign(temporary, value);
  violations.erase(value);
  return evaluated[value] = name(temporary.name, temporary.storage);
}

/// Empty if the value stays in a box. The result may be uniform.
Expr Procedure::getUniform(Value value) {
  Fact fact = factOf(value);
  Storage storage = getStorage(value);
  if (storage.isBox() || storage.kind == Kind::None)
    return {};
  Expr result = get(value);
  if (result.isBox()) {
    if (result.isName && storage.dims)
      return {};
    storage.isOptional = false;
    Variable &temporary = borrow(storage);
    unbox(temporary, result.isName ? getBoxed(value) : result);
    result = evaluated[resolve(value)] = name(temporary.name, storage);
  } else if (result.dims && result.extents.empty() && !result.isCheap) {
    // Asking its size would compute it again.
    result = settle(resolve(value));
  }
  if (result.isUniform)
    return result;
  result = fit(result, getDims(fact));
  if (isComplex(result.kind) && fact.isReal())
    result = convert(result, result.kind == Kind::SingleComplex ? Kind::Single
                                                                : Kind::Double);
  return withRange(result, fact);
}

/// With the dimensions that its fact has.
Expr Procedure::getTyped(Value value) {
  Expr result = getUniform(value);
  if (!result.isUniform)
    return result;
  Expr count = convert(result.getCount(), Kind::Int64),
       repeated = call("spread", {result.shaped(0, {}), integer(1), count},
                       result.kind);
  // gfortran would spell a constant out, element by element.
  if (getRank(result.dims) > 1 || (count.isConstant && count.range.high > 64))
    return evaluated[resolve(value)] = hold(result);
  repeated.range = result.range;
  return repeated.shapedLike(result);
}

/// Resting on no assumption.
Expr Procedure::getSettled(Value value) {
  Expr result = getTyped(value);
  if (!result || !violations.contains(resolve(value)))
    return result;
  settle(resolve(value));
  return getTyped(value);
}

Expr Procedure::getCheap(Value value) {
  Expr result = getSettled(value);
  return !result || result.isCheap ? result
                                   : evaluated[resolve(value)] = hold(result);
}

/// As a variable, which may have more dimensions than its fact.
Expr Procedure::getWhole(Value value) {
  Expr result = getSettled(value);
  if (!result || get(value).isName)
    return result ? get(value) : result;
  return evaluated[resolve(value)] = hold(result);
}

/// A real scalar as an extent, which is not negative.
Expr Procedure::getSize(Value value, bool isCheap) {
  Fact fact = factOf(value);
  if (!fact.isRealScalar() || fact.mayBe(Class::Char))
    return {};
  Expr size = isCheap ? getCheap(value) : getSettled(value);
  if (!size)
    return {};
  if (isReal(size.kind) && !fact.range.isExactInteger()) {
    check(negate(call("is_size", convert(size, Kind::Double), Kind::Logical)),
          "MATLAB:NonIntegerInput", "Size inputs must be integers.");
    size = call("to_size", convert(size, Kind::Double), Kind::Int64);
    size.range = Interval::whole(0, maxInteger);
    return size;
  }
  size = toInteger(size);
  if (std::optional<Linear> form = bounds.getValue(value)) {
    if (bounds.holds(Linear(maxExtent) - *form, current))
      size.range.high = std::min<double>(size.range.high, maxExtent);
    if (bounds.holds(*form, current))
      size.range.low = std::max(size.range.low, 0.0);
  }
  return maximum(size, integer(0));
}

/// Whether two extents differ. The operands must have been evaluated.
Expr Procedure::differ(Operation *op, Value a, unsigned dimOfA, Value b,
                       unsigned dimOfB) {
  if (factOf(a).shape[dimOfA].mustEqual(factOf(b).shape[dimOfB]) ||
      bounds.areEqual(bounds.getExtent(a, dimOfA), bounds.getExtent(b, dimOfB),
                      op))
    return boolean(false);
  return compare(getUniform(a).getExtent(dimOfA),
                 "/=", getUniform(b).getExtent(dimOfB));
}

//===----------------------------------------------------------------------===//
// Operations
//===----------------------------------------------------------------------===//

Expr Procedure::evaluate(Operation *op) {
  Value result = op->getResult(0);
  Storage storage = getStorage(result);
  bool isTyped =
      !storage.isBox() && storage.kind != Kind::None &&
      (!mode.usesRuntime || !isa_and_present<UnreachableOp>(op->getNextNode()));
  Expr value = isTyped || isCopy(op) ? evaluateTyped(op) : Expr();
  if (!value) {
    violations.erase(result);
    return evaluateBoxed(op);
  }
  for (Value operand : op->getOperands())
    if (Expr inherited = violations.lookup(resolve(operand)))
      assume(op, inherited, "");
  return withRange(value, factOf(result));
}

Expr Procedure::evaluateTyped(Operation *op) {
  if (isCopy(op))
    return get(op->getOperand(0));
  return llvm::TypeSwitch<Operation *, Expr>(op)
      .Case([&](BuiltinOp op) { return evaluateBuiltin(op); })
      .Case([&](IndexOp op) { return evaluateIndex(op); })
      .Case([&](TruthOp op) { return evaluateTruth(op, op.getValue()); })
      .Case([&](IsOp op) { return evaluateTest(op); })
      .Case([&](StaysRealOp op) { return evaluateStaysReal(op); })
      .Case([&](func::CallOp op) { return evaluateCall(op); })
      .Case<RangeCountOp, RangeElementOp>(
          [&](Operation *op) { return evaluateRange(op); })
      .Case([&](EndOp op) -> Expr {
        Expr base = getWhole(op.getBase());
        if (base.kind == Kind::Text)
          return program.isAscii && op.getCount() == 1
                     ? call("len", base, Kind::Int32)
                     : Expr();
        if (!base || op.getCount() == 1)
          return base ? base.getCount() : base;
        Expr extent = base.getExtent(op.getPosition());
        for (unsigned dim : getMembers(base.dims))
          if (op.getPosition() + 1 == op.getCount() && dim > op.getPosition())
            extent = multiply(extent, base.getExtent(dim));
        return extent;
      })
      .Default([&](Operation *op) { return evaluateLowered(op); });
}

Expr Procedure::evaluateCall(func::CallOp op) {
  Interface &callee = *program.interfaces.getCallee(op);
  Exprs arguments, extents;
  for (auto [dummy, value] : llvm::zip(callee.parameters, op.getOperands()))
    if (dummy.storage.kind != Kind::None)
      arguments.push_back(getArgument(value, dummy.storage));
    else if (variables.isInlined(resolve(value).getDefiningOp()))
      settle(resolve(value));
  const Storage &result = callee.results[0].storage;
  if (result.isFixed())
    for (unsigned dim : getMembers(result.dims))
      extents.push_back(integer(result.extents[dim]));
  return call(callee.name, arguments, result.kind).shaped(result.dims, extents);
}

static Expr isNaN(const Expr &x, Support &support) {
  return any(elemental(support.use("is_nan", x.kind), x, Kind::Logical));
}

Expr Procedure::evaluateTruth(Operation *op, Value value) {
  Fact fact = factOf(value);
  bool mayBeNaN = fact.mayBe(ClassSet::floats()) && fact.range.mayBeNaN;
  if (!fact.isReal() || fact.mayBe(Class::Char) ||
      (!fact.shape.isScalar() && cast<TruthOp>(op).getScalar()))
    return {};
  Expr x = mayBeNaN ? getCheap(value) : getTyped(value);
  if (!x)
    return {};
  if (mayBeNaN && isReal(x.kind))
    assume(op, isNaN(x, program.support), "NaN is neither true nor false");
  Expr holds = isLogical(x.kind) ? x : compare(x, "/=", integer(0));
  if (!x.dims)
    return holds;
  return both(compare(x.getCount(), ">", integer(0)),
              call("all", holds, holds.kind));
}

/// `floor(a / b)` of positive integers is their quotient, as long as that
/// cannot round up to the next one.
static BuiltinOp matchQuotient(BuiltinOp op) {
  BuiltinOp division =
      op.getName() == "floor" || op.getName() == "fix"
          ? matchBuiltin(op.getOperand(0), {"rdivide", "mrdivide"})
          : nullptr;
  auto isSmall = [](Value operand, double least) {
    Fact fact = factOf(operand);
    return fact.is(Class::Double) && isExactScalar(fact) &&
           fact.range.low >= least && fact.range.high <= 0x1p52;
  };
  return division && isSmall(division.getOperand(0), 0) &&
                 isSmall(division.getOperand(1), 1)
             ? division
             : nullptr;
}

/// `x` repeated along the dimensions that only `model` has.
static Expr expand(Expr x, const Expr &model) {
  for (unsigned dim : getMembers(x.dims ? model.dims & ~x.dims : 0)) {
    Dims dims = x.dims | 1 << dim;
    Exprs extents;
    for (unsigned member : getMembers(dims))
      extents.push_back((member == dim ? model : x).getExtent(member));
    Expr repeated =
        call("spread", {x, integer(getPlace(dims, dim)), model.getExtent(dim)},
             x.kind);
    repeated.range = x.range;
    x = repeated.shaped(dims, extents);
  }
  return x;
}

/// Whether MATLAB allows `name` on the integer classes among the operands.
static bool takesIntegers(StringRef name, BuiltinOp op) {
  Fact a = factOf(op.getOperand(0)), b = factOf(op.getOperands().back());
  bool isLeft = a.mayBe(ClassSet::integers()),
       isRight = b.mayBe(ClassSet::integers());
  if (!(isLeft || isRight) || name == "bitshift" || name.contains("int") ||
      llvm::is_contained(
          {"eq", "ne", "lt", "le", "gt", "ge", "double", "single"}, name) ||
      isConnective(name) || name.starts_with("is"))
    return true;
  return !(isLeft && isRight && a.classes.single() != b.classes.single()) &&
         (name.starts_with("bit") ||
          llvm::is_contained({"plus",  "minus",  "times", "rdivide", "ldivide",
                              "power", "uminus", "uplus", "abs",     "sign",
                              "mod",   "rem",    "min",   "max",     "floor",
                              "ceil",  "round",  "fix",   "real",    "conj"},
                             name));
}

Expr Procedure::evaluateElementwise(BuiltinOp op) {
  StringRef name = getElementwise(op);
  if (!takesIntegers(name, op))
    return {};
  Fact result = factOf(op.getResult(0));
  if (BuiltinOp division = matchQuotient(op);
      division && variables.isInlined(division))
    if (Expr a = getSettled(division.getOperand(0)))
      if (Expr b = getSettled(division.getOperand(1)))
        return divide(toInteger(a), toInteger(b));

  SmallVector<Operand, 2> operands;
  Expr shape;
  for (Value value : op.getOperands()) {
    Fact fact = factOf(value);
    bool isTested = isConnective(name) && fact.mayBe(ClassSet::floats()) &&
                    fact.range.mayBeNaN;
    Expr x = isTested ? getCheap(value) : getUniform(value);
    if (!x ||
        (x.kind == Kind::Text && !(fact.shape.isScalar() && program.isAscii)))
      return {};
    if (isTested && !isInteger(x.kind))
      assume(op, isNaN(x, program.support), "NaN is neither true nor false");
    operands.push_back({x, fact});
  }
  Expr left = operands.front().expr, right = operands.back().expr;
  for (unsigned dim : getMembers(left.dims & right.dims))
    assume(op, differ(op, op.getOperand(0), dim, op.getOperands().back(), dim),
           "");
  Exprs extents;
  for (unsigned dim : getMembers(left.dims | right.dims))
    extents.push_back((has(left.dims, dim) ? left : right).getExtent(dim));
  shape = shape.shaped(left.dims | right.dims, extents);

  // The Fortran compiler would refuse a constant that is not finite.
  bool isRisky = left.isConstant && right.isConstant &&
                 result.mayBe(ClassSet::floats()) && result.isReal() &&
                 (!result.range.isFinite() || name == "exp" || name == "power");
  if (isRisky && result.scalarValue() && !result.range.isFinite())
    return real(*result.scalarValue(), getStorage(op.getResult(0)).kind);
  for (Operand &operand : operands) {
    Expr &x = operand.expr;
    x = x.isUniform ? x.shaped(0, {}) : expand(x, shape);
    x.isUniform = false;
  }
  if (isRisky && (!result.range.isFinite() || result.range.contains(0)))
    operands[0].expr = hold(operands[0].expr);
  // It also folds a divisor such as `k - k`.
  if (name == "rdivide" && left.isConstant && isInteger(right.kind) &&
      !right.dims && !right.isName && right.range.contains(0))
    operands[1].expr = hold(operands[1].expr);

  Expr value = applyElementwise(
      name, operands, result, program.support,
      mode.stopsOnGuess || program.hotness.isHot(op->getBlock(), loops));
  if (value && value.dims != shape.dims) {
    value = value.shapedLike(shape);
    value.isUniform = true;
    value.isName = false;
  }
  return value;
}

Expr Procedure::evaluateTest(IsOp op) {
  Fact fact = factOf(op.getValue()), tested = op.getTested().getFact();

  if (fact.implies(tested) || fact.meet(tested).isImpossible())
    return boolean(fact.implies(tested));
  Variable *variable = variables.get(op.getValue());
  Expr isMissing = boolean(false);
  if (variable && variable->storage.isOptional &&
      fact.mayBe(Class::Undefined)) {
    isMissing = negate(call("allocated", getRoom(*variable), Kind::Logical));
    if (tested.is(Class::Undefined) ||
        fact.restrictedTo(ClassSet::defined()).implies(tested))
      return tested.is(Class::Undefined) ? isMissing : negate(isMissing);
    if (!tested.mayBe(Class::Undefined) || fact.shape.isScalar())
      return {};
  }
  Expr x = get(op.getValue()).isBox() ? Expr() : getCheap(op.getValue());
  if (!x || x.kind == Kind::Text || (isComplex(x.kind) && tested.isReal()))
    return {};
  if (x.dims) {
    bool testsRange = tested.shape.isScalar() && !tested.range.mayBeNaN;
    if (testsRange || !(tested.shape.isScalar() || fact.shape.isColumn()))
      return {};
    if (!tested.shape.isScalar() &&
        bounds.holds(bounds.getExtent(op.getValue(), 0) - tested.shape[0].least,
                     op))
      return boolean(true);
    return either(isMissing, tested.shape.isScalar()
                                 ? compare(x.getCount(), "==", integer(1))
                                 : compare(x.getCount(), ">=",
                                           integer(tested.shape[0].least)));
  }
  const Interval &range = tested.range;
  if (range.mayBeFraction)
    return range.magnitude() < INFINITY || range.low > -INFINITY
               ? Expr()
               : negate(isNaN(convert(x, Kind::Double), program.support));
  if (!isInteger(x.kind))
    return call("is_whole",
                {convert(x, Kind::Double), real(range.low), real(range.high)},
                Kind::Logical);
  auto bound = [&](double limit, StringRef test, bool isMet) {
    return isMet ? boolean(true) : compare(x, test, integer(limit));
  };
  if (range.low == -range.high && x.range.low < range.low)
    return compare(call("abs", x, x.kind), "<=", integer(range.high));
  return both(bound(range.low, ">=", x.range.low >= range.low),
              bound(range.high, "<=", x.range.high <= range.high));
}

Expr Procedure::evaluateStaysReal(StaysRealOp op) {
  Exprs operands;
  for (Value value : op.getArguments()) {
    Expr operand = getCheap(value);
    if (!operand || operand.kind == Kind::Text)
      return {};
    operands.push_back(toNumber(operand));
  }
  return staysReal(op.getName(), operands.front(), operands.back());
}

/// The control of a `do`, the length of a range, or one of its elements.
Expr Procedure::evaluateRange(Operation *op) {
  auto count = dyn_cast<RangeCountOp>(op);
  bool isControl = count && variables.getLoop(count);
  Exprs operands;
  for (Value value : op->getOperands()) {
    Fact fact = factOf(value);
    if (!isControl && (!fact.isRealScalar() || !fact.is(Class::Double)))
      return {};
    if (!operands.emplace_back(getSettled(value)))
      return {};
  }
  if (!isControl) {
    for (Expr &operand : operands)
      operand = convert(operand, Kind::Double);
    return count ? call("range_length", operands, Kind::Int64)
                 : call("range_value", operands, Kind::Double);
  }
  Expr start = toInteger(operands[0]), step = toInteger(operands[1]),
       stop = operands[2];
  if (isReal(stop.kind) && !factOf(count.getStop()).range.isExactInteger())
    stop = call(step.range.low > 0 ? "last_below" : "last_above",
                convert(stop, Kind::Double), Kind::Int64);
  Exprs control{start, toInteger(stop)};
  if (step.literal != 1)
    control.push_back(step);
  Kind kind = variables.get(variables.getLoop(count)->element)->storage.kind;
  // The copies on the way into the loop come before its bounds are read.
  bool isOverwritten = false;
  auto isRead = [&](Variable *variable) {
    return llvm::any_of(variables.getLeaves(op), [&](Value leaf) {
      return variables.get(leaf) == variable;
    });
  };
  for (BlockArgument argument :
       variables.getLoop(count)->op->getBlock()->getArguments())
    forEachIncoming(argument, [&](OpOperand &incoming) {
      Variable *target = variables.get(argument),
               *source = variables.get(incoming.get());
      isOverwritten |=
          target != source &&
          (isRead(target) || (isRead(source) && source->storage.dims));
    });
  for (Expr &bound : control) {
    if (isOverwritten && !bound.literal)
      bound = hold(bound);
    if (bound.kind > kind)
      bound = convert(bound, kind);
  }
  return Expr(list(control), Kind::None);
}
