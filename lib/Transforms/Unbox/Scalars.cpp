// Elementwise builtins on unboxed scalars.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What is one machine instruction is emitted as such, so that later passes can
// reason about it. Everything else calls the runtime's own kernel.

#include "Unboxer.h"

#include "MatDialect/IR/Kernels.h"

using namespace mlir;
using namespace mat;
using namespace mat::unbox;

static std::optional<unsigned> getComparison(StringRef name) {
  static constexpr StringLiteral names[] = {"eq", "ne", "lt", "le", "gt", "ge"};
  const auto *found = llvm::find(names, name);
  return found == std::end(names) ? std::nullopt
                                  : std::optional<unsigned>(found - names);
}

static Value applyIntegerDivision(TypedBuilder &builder, StringRef name,
                                  Value a, Value b, const Interval &x,
                                  const Interval &y) {
  if (y.low <= 0)
    return nullptr;
  if (name == "rdivide")
    return y.constant() == 2
               ? builder.createOrFold<arith::ShRSIOp>(a, builder.integer(1))
               : Value();
  if (x.low >= 0)
    return builder.createOrFold<arith::RemUIOp>(a, b);
  if (name == "rem")
    return nullptr;
  if (y.constant() && llvm::isPowerOf2_64(y.low))
    return builder.both(a, builder.integer(y.low - 1));
  Value remainder = builder.createOrFold<arith::RemSIOp>(a, b);
  return builder.choose(builder.compare(TypedBuilder::Predicate::slt, remainder,
                                        builder.integer(0)),
                        builder.add(remainder, b), remainder);
}

/// Whole doubles, computed in integers. A sum or product that is too large for
/// a double to hold is rounded by the conversion, just as it would have been.
static Value applyInteger(TypedBuilder &builder, StringRef name,
                          ArrayRef<Operand> operands, const Fact &result) {
  auto isInteger = [](const Operand &x) {
    return x.value.getType().isSignlessInteger() &&
           x.fact.range.isExactInteger();
  };
  if (!llvm::all_of(operands, isInteger) || result.range.mayBeFraction ||
      result.range.mayBeNegativeZero || result.range.magnitude() >= 0x1p62)
    return nullptr;
  Value a = builder.convert(operands.front().value, builder.getI64Type());
  Value b = builder.convert(operands.back().value, builder.getI64Type());
  const Interval &x = operands.front().fact.range,
                 &y = operands.back().fact.range;
  if (std::optional<unsigned> comparison = getComparison(name))
    return builder.compare(TypedBuilder::Predicate(*comparison), a, b);
  if (name == "logical" || name == "not")
    return builder.compare(TypedBuilder::Predicate(name == "logical"), a,
                           builder.integer(0));
  if (!result.is(Class::Double))
    return nullptr;
  if (operands.size() == 1) {
    if (llvm::is_contained(
            {"floor", "ceil", "round", "fix", "double", "real", "uplus"}, name))
      return a;
    Value negated = builder.subtract(builder.integer(0), a);
    return name == "uminus" ? negated
           : name == "abs"  ? builder.maximum(a, negated)
                            : Value();
  }
  if (name == "plus" || name == "minus")
    return name == "plus" ? builder.add(a, b) : builder.subtract(a, b);
  if (name == "times" || (name == "power" && y.constant() == 2))
    return builder.multiply(a, name == "times" ? b : a);
  if (name == "min" || name == "max")
    return name == "min" ? builder.minimum(a, b) : builder.maximum(a, b);
  if (name == "mod" || name == "rem" || name == "rdivide")
    return applyIntegerDivision(builder, name, a, b, x, y);
  if (x.low < 0)
    return nullptr;
  if (name == "bitshift" && y.constant() && y.magnitude() < 53 &&
      result.range.isExactInteger())
    return y.low < 0 ? builder.createOrFold<arith::ShRUIOp>(
                           a, builder.integer(-y.low))
                     : builder.createOrFold<arith::ShLIOp>(a, b);
  if (y.low < 0)
    return nullptr;
  return name == "bitand"   ? builder.both(a, b)
         : name == "bitor"  ? builder.either(a, b)
         : name == "bitxor" ? builder.createOrFold<arith::XOrIOp>(a, b)
                            : Value();
}

static Value applyDouble(TypedBuilder &builder, StringRef name, ValueRange x) {
  using P = arith::CmpFPredicate;
  if (!llvm::all_of(x.getTypes(), std::mem_fn(&Type::isF64)))
    return nullptr;
  if (x.size() == 1)
    return name == "uminus" ? builder.createOrFold<arith::NegFOp>(x[0])
                            : Value();
  if (std::optional<unsigned> comparison = getComparison(name))
    return builder.createOrFold<arith::CmpFOp>(
        std::array{P::OEQ, P::UNE, P::OLT, P::OLE, P::OGT, P::OGE}[*comparison],
        x[0], x[1]);
  if (name == "plus")
    return builder.createOrFold<arith::AddFOp>(x[0], x[1]);
  if (name == "minus")
    return builder.createOrFold<arith::SubFOp>(x[0], x[1]);
  if (name == "times")
    return builder.createOrFold<arith::MulFOp>(x[0], x[1]);
  return name == "rdivide" ? builder.createOrFold<arith::DivFOp>(x[0], x[1])
                           : Value();
}

/// The operands in types that some kernel of `name` takes. With `asComplex`,
/// the first is complex.
static std::optional<Values> adapt(TypedBuilder &builder, StringRef name,
                                   ArrayRef<Operand> operands,
                                   bool asComplex = false) {
  for (bool widensLogical : {false, true}) {
    SmallVector<Type> types;
    for (const Operand &operand : operands) {
      Type type = operand.value.getType();
      bool widens =
          type.isSignlessInteger() && (widensLogical || !type.isInteger(1));
      types.push_back(widens ? builder.getF64Type() : type);
    }
    if (asComplex && isa<FloatType>(types.front()))
      types.front() = ComplexType::get(types.front());
    if (!findKernel(name, types))
      continue;
    Values values;
    for (auto [operand, type] : llvm::zip(operands, types))
      values.push_back(builder.convert(operand.value, type));
    return values;
  }
  return std::nullopt;
}

static bool isComplex(const Operand &operand) {
  return isa<ComplexType>(operand.value.getType());
}

static Value applyKernel(TypedBuilder &builder, StringRef name,
                         ArrayRef<Operand> operands, const Fact &result,
                         bool isElement) {
  std::optional<Values> arguments = adapt(builder, name, operands);
  if (!arguments)
    return nullptr;
  if (Value value = applyDouble(builder, name, *arguments))
    return value;
  if (findKernel((name + "_is_valid").str(),
                 ValueRange(*arguments).getTypes())) {
    bool onlyRejectsNaN =
        !name.starts_with("bit") && name != "gammaln" && name != "gcd";
    if (!onlyRejectsNaN ||
        llvm::any_of(operands, [](auto &x) { return x.fact.range.mayBeNaN; })) {
      if (isElement)
        return nullptr;
      CheckCallOp::create(
          builder, builder.kernel((name + "_is_valid").str(), *arguments), name,
          *arguments);
    }
  }
  if (result.isReal() || llvm::any_of(operands, isComplex) ||
      !findKernel((name + "_is_real").str(), ValueRange(*arguments).getTypes()))
    return builder.kernel(name, *arguments);
  // One complex power makes the runtime take all of them as complex.
  if (isElement && operands.size() > 1)
    return nullptr;
  return builder.chooseLazily(
      builder.kernel((name + "_is_real").str(), *arguments),
      getElementType(builder.getContext(), *result.classes.single(),
                     /*complex=*/true),
      [&] { return builder.kernel(name, *arguments); },
      [&]() -> Value {
        std::optional<Values> complex =
            adapt(builder, name, operands, /*asComplex=*/true);
        return complex ? builder.kernel(name, *complex) : nullptr;
      });
}

/// An operand that is stored as complex may be real, and then takes the real
/// form of the function, which can round or overflow differently.
static Value applyNarrowed(TypedBuilder &builder, StringRef name,
                           SmallVector<Operand, 2> operands, const Fact &result,
                           unsigned next = 0) {
  while (next < operands.size() && !isComplex(operands[next]))
    ++next;
  if (next == operands.size())
    return applyKernel(builder, name, operands, result, /*isElement=*/false);
  Value imaginary = builder.kernel("imag", operands[next].value);
  Value isReal =
      arith::CmpFOp::create(builder, arith::CmpFPredicate::OEQ, imaginary,
                            builder.number(imaginary.getType(), 0));
  return builder.chooseLazily(
      isReal,
      getElementType(builder.getContext(), *result.classes.single(),
                     !result.isReal()),
      [&] {
        SmallVector<Operand, 2> narrowed = operands;
        narrowed[next].value = builder.kernel("real", operands[next].value);
        return applyNarrowed(builder, name, narrowed, result, next + 1);
      },
      [&] { return applyNarrowed(builder, name, operands, result, next + 1); });
}

/// The kernel tests each imaginary part for zero, which is slow in a chain of
/// scalars, and matters only for the sign of a zero, or where zero has met
/// infinity.
static Value multiplyComplexScalars(TypedBuilder &builder, Value a, Value b) {
  auto term = [&](StringRef first, StringRef second) -> Value {
    return arith::MulFOp::create(builder, builder.kernel(first, a),
                                 builder.kernel(second, b));
  };
  Value real = arith::SubFOp::create(builder, term("real", "real"),
                                     term("imag", "imag")),
        imag = arith::AddFOp::create(builder, term("real", "imag"),
                                     term("imag", "real"));
  Value isInDoubt = builder.either(
      arith::CmpFOp::create(builder, arith::CmpFPredicate::UEQ, real,
                            builder.number(real.getType(), 0)),
      arith::CmpFOp::create(builder, arith::CmpFPredicate::UNO, imag, imag));
  return builder.chooseLazily(
      isInDoubt, a.getType(), [&] { return builder.kernel("times", {a, b}); },
      [&] { return builder.kernel("complex", {real, imag}); });
}

static Value applyComplex(TypedBuilder &builder, StringRef name,
                          ArrayRef<Operand> operands, const Fact &result,
                          bool isElement) {
  Value a = operands.front().value, b = operands.back().value;
  if (name == "times" && !isElement && a.getType() == b.getType())
    return multiplyComplexScalars(builder, a, b);
  bool isExactEitherWay =
      getComparison(name) ||
      llvm::is_contained({"plus",     "minus",  "times",  "rdivide", "uminus",
                          "uplus",    "conj",   "real",   "imag",    "abs",
                          "angle",    "double", "single", "isnan",   "isinf",
                          "isfinite", "exp",    "sin",    "cos",     "sinh",
                          "cosh",     "tanh",   "sqrt",   "log"},
                         name);
  if (isExactEitherWay)
    return applyKernel(builder, name, operands, result, isElement);
  // Only the runtime sees whether a whole array is real.
  return isElement ? nullptr
                   : applyNarrowed(builder, name, llvm::to_vector<2>(operands),
                                   result);
}

/// An integer with a double that its class is known to hold, both in that
/// class. The kernel would test that for every element.
static std::optional<SmallVector<Operand, 2>>
joinIntegerClass(TypedBuilder &builder, StringRef name,
                 ArrayRef<Operand> operands) {
  if (operands.size() != 2 ||
      !llvm::is_contained({"plus", "minus", "times"}, name))
    return std::nullopt;
  for (unsigned side : {0, 1}) {
    const Operand &integer = operands[side], &number = operands[1 - side];
    if (!integer.fact.classes.within(ClassSet::integers()) ||
        !number.value.getType().isSignlessInteger(64))
      continue;
    Interval held = Interval::ofClass(*integer.fact.classes.single());
    if (number.fact.range.low < held.low || number.fact.range.high > held.high)
      continue;
    auto alike = llvm::to_vector<2>(operands);
    alike[1 - side].value =
        builder.convert(number.value, integer.value.getType());
    return alike;
  }
  return std::nullopt;
}

Value unbox::applyScalar(TypedBuilder &builder, StringRef name,
                         ArrayRef<Operand> operands, const Fact &result,
                         bool isElement) {
  if (operands.empty() || operands.size() > 2)
    return nullptr;
  if (name == "logical" && operands[0].value.getType().isInteger(1))
    return operands[0].value;
  if (Value value = applyInteger(builder, name, operands, result))
    return result.is(Class::Double) && !result.range.isExactInteger()
               ? builder.convert(value, builder.getF64Type())
               : value;
  if (name == "power" && operands[1].fact.scalarValue() == 2 &&
      operands[1].fact.is(Class::Double) &&
      operands[0].fact.classes.within(ClassSet::floats()))
    return applyScalar(builder, "times", {operands[0], operands[0]}, result,
                       isElement);
  if (std::optional<SmallVector<Operand, 2>> alike =
          joinIntegerClass(builder, name, operands))
    return applyKernel(builder, name, *alike, result, isElement);
  if (llvm::any_of(operands, isComplex))
    return applyComplex(builder, name, operands, result, isElement);
  return applyKernel(builder, name, operands, result, isElement);
}
