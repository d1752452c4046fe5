// MATLAB's elementwise functions, as intrinsics where those agree.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Procedure.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

namespace {
class Application {
public:
  Application(StringRef name, ArrayRef<Operand> operands, const Fact &result,
              Support &support, bool isLenient)
      : name(name), operands(operands), result(result), support(support),
        isLenient(isLenient), a(toNumber(operands.front().expr)),
        b(toNumber(operands.back().expr)) {}

  Expr apply() {
    ClassSet wide = ClassSet(Class::Int64) | Class::UInt64;
    if (result.mayBe(wide | Class::Char) ||
        llvm::any_of(operands, [&](auto &x) { return x.fact.mayBe(wide); }))
      return {};
    if (result.is(Class::Logical))
      return applyTest();
    Expr value = applyInteger();
    if (!value)
      value = result.isReal() && !isComplex(std::max(a.kind, b.kind))
                  ? applyReal()
                  : applyComplex();
    return value && result.mayBe(ClassSet::integers()) ? saturate(value)
                                                       : value;
  }

private:
  /// The precision in which MATLAB computes the result.
  Kind getPrecision() const {
    bool isSingle = llvm::any_of(
        operands, [](const Operand &x) { return x.fact.is(Class::Single); });
    bool isInteger = llvm::any_of(operands, [](const Operand &x) {
      return x.fact.mayBe(ClassSet::integers());
    });
    return result.is(Class::Single) ||
                   (result.is(Class::Logical) && isSingle && !isInteger)
               ? Kind::Single
               : Kind::Double;
  }

  static Kind toComplex(Kind kind) {
    return kind == Kind::Single ? Kind::SingleComplex : Kind::DoubleComplex;
  }

  Expr toFloat(const Expr &x) const {
    return convert(x, isComplex(x.kind) ? toComplex(getPrecision())
                                        : getPrecision());
  }

  /// Fortran converts an integer that meets a real, as MATLAB would have.
  std::pair<Expr, Expr> toFloats() const {
    if (isInteger(a.kind) && isInteger(b.kind))
      return b.literal ? std::pair(a, toFloat(b)) : std::pair(toFloat(a), b);
    return {isInteger(a.kind) ? a : toFloat(a),
            isInteger(b.kind) ? b : toFloat(b)};
  }

  Expr twin(StringRef function, Exprs arguments) {
    for (Expr &argument : arguments)
      argument = toFloat(argument);
    Kind kind = arguments[0].kind;
    Expr value = elemental(support.use(function, kind), arguments, kind);
    value.isConstant = false;
    return value;
  }

  Expr applyTest() {
    auto truth = [&](const Operand &x) {
      return isLogical(x.expr.kind)
                 ? x.expr
                 : compare(toNumber(x.expr), "/=", integer(0));
    };
    if (name == "logical" || name == "not")
      return name == "not" ? negate(truth(operands[0])) : truth(operands[0]);
    if (name == "and" || name == "or" || name == "xor") {
      Expr x = truth(operands[0]), y = truth(operands[1]);
      return name == "xor" ? binary(x, ".neqv.", y, Precedence::Equivalence,
                                    std::max(x.kind, y.kind))
                           : (name == "and" ? both : either)(x, y);
    }
    if (name == "isnan" || name == "isinf" || name == "isfinite") {
      if (isComplex(a.kind))
        return {};
      Expr x = toFloat(a);
      return name == "isnan"
                 ? elemental(support.use("is_nan", x.kind), x, Kind::Logical)
                 : compare(elemental("abs", x, x.kind),
                           name == "isinf" ? ">" : "<=",
                           call("huge", real(1, x.kind), x.kind));
    }
    StringRef op = llvm::StringSwitch<StringRef>(name)
                       .Case("eq", "==")
                       .Case("ne", "/=")
                       .Case("lt", "<")
                       .Case("le", "<=")
                       .Case("gt", ">")
                       .Case("ge", ">=")
                       .Default("");
    if (op.empty())
      return {};
    if (operands[0].expr.kind == Kind::Text &&
        operands[1].expr.kind == Kind::Text)
      return compare(operands[0].expr, op, operands[1].expr);
    if (isInteger(a.kind) && isInteger(b.kind))
      return compare(a, op, b);
    auto [x, y] = toFloats();
    // The orderings look at real parts alone.
    for (Expr *side : {&x, &y})
      if (isComplex(side->kind) && name != "eq" && name != "ne")
        *side = convert(*side, getPrecision());
    return compare(x, op, y);
  }

  Expr applyBits() {
    bool isDouble = result.is(Class::Double);
    Interval limits = Interval::ofClass(*result.classes.single());
    auto fits = [&](const Expr &x) {
      return x.range.low >= (isDouble ? 0 : limits.low) &&
             x.range.high <= limits.high;
    };
    if (name == "bitshift") {
      if (a.range.low < 0 || !b.literal || std::abs(*b.literal) > 30 ||
          (isDouble && !result.range.isExactInteger()))
        return {};
      if (*b.literal <= 0)
        return elemental(
            "shiftr",
            {convert(a, std::max(a.kind, Kind::Int32)), integer(-*b.literal)},
            std::max(a.kind, Kind::Int32));
      Expr shifted =
          elemental("shiftl", {convert(a, Kind::Int64), b}, Kind::Int64);
      if (isDouble || limits.low < 0)
        return isDouble ? shifted : Expr();
      return elemental("iand",
                       {shifted, convert(integer(limits.high), Kind::Int64)},
                       Kind::Int64);
    }
    if (!fits(a) || !fits(b) || name == "bitget")
      return {};
    Kind kind = unify(a, b);
    return elemental(name == "bitand"  ? "iand"
                     : name == "bitor" ? "ior"
                                       : "ieor",
                     {a, b}, kind);
  }

  Expr applyInteger() {
    bool saturates = result.mayBe(ClassSet::integers());
    // An integer class holds its numbers exactly, wherever they are kept.
    for (auto [x, operand] :
         {std::pair(&a, &operands.front()), std::pair(&b, &operands.back())}) {
      bool isExact =
          operand->fact.isReal() && operand->fact.range.isExactInteger();
      if (!isExact || (!isInteger(x->kind) && !name.starts_with("bit")))
        return {};
      *x = toInteger(*x);
    }
    if (name.starts_with("bit")) {
      Expr value = applyBits();
      value.range = result.range;
      return value;
    }
    if (!saturates &&
        (!result.is(Class::Double) || result.range.mayBeFraction ||
         result.range.mayBeNegativeZero || result.range.mayBeNaN ||
         result.range.magnitude() > maxInteger))
      return {};
    if (saturates && a.range.magnitude() * b.range.magnitude() > maxInteger)
      return {};
    // A small addend must not widen the arithmetic on a whole array.
    for (Expr *x : {&a, &b})
      if (saturates && x->kind == Kind::Int64 &&
          x->range.magnitude() < INT32_MAX)
        *x = convert(*x, Kind::Int32);
    if (operands.size() == 1)
      return applyToOneInteger();
    if (name == "plus" || name == "minus")
      return name == "plus" ? add(a, b) : subtract(a, b);
    if (name == "times")
      return multiply(a, b);
    if (name == "min" || name == "max")
      return name == "min" ? minimum(a, b) : maximum(a, b);
    if (name == "power" && b.literal == 2 && !saturates)
      return binary(convert(a, Kind::Int64), "**", b, Precedence::Power,
                    Kind::Int64);
    if (name == "rdivide" && !saturates && b.range.low > 0)
      return divide(a, b);
    // The quotient is rounded, with halves going up.
    if (name == "rdivide" && a.range.low >= 0 && b.literal && *b.literal > 0)
      return divide(add(a, integer(*b.literal / 2)), b);
    if ((name != "mod" && name != "rem") || b.range.low <= 0)
      return {};
    bool isPlain = name == "rem" || a.range.low >= 0;
    Interval range = Interval::whole(
        isPlain && a.range.low < 0 ? -b.range.high : 0, b.range.high - 1);
    Kind kind = unify(a, b);
    Expr value = elemental(isPlain ? "mod" : "modulo", {a, b}, kind);
    value.range = range;
    return value;
  }

  bool isConversion() const {
    return name == "double" || name == "single" || name.starts_with("int") ||
           name.starts_with("uint") || name == "uplus" ||
           ((name == "real" || name == "conj") && !isComplex(a.kind));
  }

  Expr applyToOneInteger() {
    if (isConversion() ||
        llvm::is_contained({"floor", "ceil", "round", "fix"}, name))
      return a;
    a = convert(a, std::max(a.kind, getIntegerKind(a.range.magnitude())));
    if (name != "abs")
      return name == "uminus" ? negative(a) : Expr();
    Expr value = elemental("abs", a, a.kind);
    value.range = Interval::whole(0, a.range.magnitude());
    return value;
  }

  Expr applyOperator() {
    auto [x, y] = toFloats();
    Kind kind = std::max(x.kind, y.kind);
    if (kind == Kind::Double && std::min(x.kind, y.kind) == Kind::SingleComplex)
      kind = Kind::DoubleComplex;
    if (name == "plus" || name == "minus")
      return binary(x, name == "plus" ? "+" : "-", y, Precedence::Sum, kind);
    if (name == "times" && (x.literal == 1 || y.literal == 1))
      return toFloat(x.literal == 1 ? y : x);
    if (name == "ldivide")
      std::swap(x, y);
    if (name != "times" && name != "rdivide" && name != "ldivide")
      return {};
    // `-r*x` negates the product, which is the same number.
    bool isNegated = x.text[0] == '-' && x.precedence == Precedence::Sum &&
                     !StringRef(x.text).contains(' ') && !isInteger(x.kind);
    if (isNegated)
      x.precedence = Precedence::Product;
    Expr value =
        binary(x, name == "times" ? "*" : "/", y, Precedence::Product, kind);
    if (isNegated)
      value.precedence = Precedence::Sum;
    return value;
  }

  Expr applyPower() {
    Expr x = toFloat(a);
    if (b.literal == 2 || b.literal == 3)
      return binary(x, "**", integer(*b.literal), Precedence::Power, x.kind);
    if (isComplex(x.kind) || isComplex(b.kind))
      return {};
    return b.literal == 0.5 ? elemental("sqrt", x, x.kind)
                            : twin("power_of", {a, b});
  }

  Expr applyRounding() {
    Expr x = toFloat(a);
    if (result.is(Class::Double) && result.range.isExactInteger())
      return elemental(name == "floor"   ? "floor"
                       : name == "ceil"  ? "ceiling"
                       : name == "round" ? "nint"
                                         : "int",
                       {x, Expr("ik", Kind::Int32)}, Kind::Int64);
    if (name == "fix")
      return elemental("aint", x, x.kind);
    return twin(name == "floor"  ? "round_down"
                : name == "ceil" ? "round_up"
                                 : "round_nearest",
                {x});
  }

  Expr applyReal() {
    if (Expr value = operands.size() == 2 ? applyOperator() : Expr())
      return value;
    if (isConversion())
      return result.mayBe(ClassSet::integers()) && isReal(a.kind) ? a
                                                                  : toFloat(a);
    if (name == "power")
      return applyPower();
    if (llvm::is_contained({"floor", "ceil", "round", "fix"}, name))
      return applyRounding();
    Expr x = toFloat(a), y = toFloat(b);
    if (name == "uminus")
      return negative(x);
    if (name == "min" || name == "max")
      return x.range.mayBeNaN || y.range.mayBeNaN
                 ? twin(name == "min" ? "min_of" : "max_of", {x, y})
                 : elemental(name, {x, y}, x.kind);
    if (name == "mod" || name == "rem")
      return twin(name == "mod" ? "mod_of" : "rem_of", {x, y});
    if (name == "sign" || name == "gamma")
      return twin(name == "sign" ? "sign_of" : "gamma_of", {x});
    if (name == "atan2" || name == "hypot")
      return elemental(name, {x, y}, x.kind);
    if (llvm::is_contained({"abs", "sqrt", "exp", "log", "log10", "sin", "cos",
                            "tan", "asin", "acos", "atan", "sinh", "cosh",
                            "tanh", "asinh", "acosh", "atanh", "erf", "erfc"},
                           name))
      return elemental(name, x, x.kind);
    return {};
  }

  Expr applyComplex() {
    Kind part = getPrecision(), kind = toComplex(part);
    Expr x = toFloat(a);
    if (name == "complex" && operands.size() == 2) {
      if (a.literal && b.literal)
        return complex(*a.literal, *b.literal, kind);
      Expr value = elemental("cmplx", {x, toFloat(b)}, kind);
      value.text.insert(value.text.size() - 1, ", " + spellKind(kind));
      return value;
    }
    if (!isComplex(std::max(a.kind, b.kind)))
      return name == "sqrt" && isLenient
                 ? elemental("sqrt", convert(x, kind), kind)
                 : Expr();
    if (name == "real" || name == "imag")
      return elemental(name == "real" ? "real" : "aimag", x, part);
    if (name == "conj" || name == "uminus" || isConversion())
      return name == "conj"     ? elemental("conjg", x, kind)
             : name == "uminus" ? negative(x)
                                : x;
    if (name == "abs") {
      Expr value = twin("magnitude_of", {x});
      value.kind = part;
      return value;
    }
    if (name != "plus" && name != "minus" && !isLenient)
      return {};
    if (llvm::is_contained({"exp", "sin", "cos", "sqrt"}, name))
      return elemental(name, x, kind);
    return name == "power"        ? applyPower()
           : operands.size() == 2 ? applyOperator()
                                  : Expr();
  }

  Expr saturate(const Expr &value) {
    Interval limits = Interval::ofClass(*result.classes.single());
    if (isInteger(value.kind))
      return minimum(maximum(value, integer(limits.low)), integer(limits.high));
    // A single cannot hold the limits of a wide class.
    bool isWide = limits.high > UINT16_MAX;
    Expr x = isWide ? convert(value, Kind::Double) : value;
    Expr rounded =
        elemental(support.use(isWide ? "saturate_wide" : "saturate", x.kind),
                  {x, real(limits.low, x.kind), real(limits.high, x.kind)},
                  isWide ? Kind::Int64 : Kind::Int32);
    rounded.range = limits;
    return rounded;
  }

  StringRef name;
  ArrayRef<Operand> operands;
  const Fact &result;
  Support &support;
  bool isLenient;
  /// The first and the last operand, as numbers.
  Expr a, b;
};
} // namespace

Expr fortran::applyElementwise(StringRef name, ArrayRef<Operand> operands,
                               const Fact &result, Support &support,
                               bool isLenient) {
  return Application(name, operands, result, support, isLenient).apply();
}

bool fortran::isConnective(StringRef name) {
  return llvm::is_contained({"logical", "not", "and", "or", "xor"}, name);
}

Expr fortran::staysReal(StringRef name, const Expr &x, const Expr &y) {
  Expr leaves =
      compare(x, "<", integer(name == "log1p" ? -1 : name == "acosh"));
  if (name == "asin" || name == "acos" || name == "atanh")
    leaves = compare(elemental("abs", x, x.kind), ">", integer(1));
  if (name == "power" && isReal(y.kind) && !y.literal) {
    Expr isFraction = compare(y, "/=", elemental("aint", y, y.kind));
    leaves = x.dims && y.dims ? both(any(leaves), any(isFraction))
                              : both(leaves, isFraction);
  } else if (name == "power" && isInteger(y.kind)) {
    leaves = boolean(false);
  }
  return negate(any(leaves));
}
