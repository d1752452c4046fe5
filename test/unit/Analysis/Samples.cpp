// Random values with true facts about them, for testing the transfer functions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Samples.h"

#include "MatDialect/Analysis/Holds.h"
#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Struct.h"
#include "MatDialect/Runtime/Unicode.h"

#include "llvm/Support/Format.h"

using namespace mat;
using namespace mat::test;
using runtime::Value;

Sampler::Sampler() { compiler.loadDialect<MatDialect>(); }

runtime::Shape Sampler::drawShape() {
  if (below(5) < 2)
    return {1, 1};
  llvm::SmallVector<int64_t> extents(pick({2, 2, 2, 2, 2, 2, 2, 3, 3, 4, 5}));
  for (int64_t &extent : extents)
    extent = pick({0, 1, 1, 1, 2, 2, 3});
  return runtime::Shape(extents);
}

double Sampler::drawNumber(Kind kind) {
  if (kind == Subscript)
    return pick({1, 1, 1, 2, 2, 3, 4, 5});
  if (kind == Extreme && below(4) == 0)
    return pick({1, -1}) * pick({0x1p31, 0x1p52 + 1, 0x1p53 - 1, 0x1p53, 0x1p63,
                                 1e308, 5e-324, 1e-200, 255.0, 0x1p24 + 1});
  if (below(4) == 0)
    return pick<double>({-0.0, 0.5, -0.25, 2.5, 0.1, 1 - 0x1p-53, -1.5, NAN,
                         INFINITY, -INFINITY});
  return pick({0, 0, 1, 1, 1, 2, 2, 3, 4, -1, -2, -3});
}

/// What the cells hold, or the one field `f` of each struct.
static std::span<const Value> contentsOf(const Value &value,
                                         llvm::StringRef member) {
  bool exists =
      member == Fact::cellContents
          ? value.is(Class::Cell)
          : value.is(Class::Struct) && runtime::fieldNames(value).size() == 1;
  return exists ? value.elements<Value>() : std::span<const Value>();
}

Value Sampler::drawContainer() {
  std::u16string field = u"f";
  Value container =
      below(2) ? *Value::create(context, Class::Cell, drawShape())
               : *runtime::makeStruct(context, {&field, 1}, drawShape());
  Value content = draw(below(4) ? Modest : Container);
  std::fill_n(container.mutableData<Value>(), container.numel(), content);
  return container;
}

Value Sampler::draw(Kind kind) {
  if (kind == Container ? below(3) : below(40) == 0)
    return drawContainer();
  if (kind == Subscript && below(4) == 0)
    return Value::text(":");
  // Four letters would be a size that is allowed, but takes long to fill.
  if (kind != Subscript && below(20) == 0)
    return Value::text(pick({"all", "single", "uint16", "omitnan", "native",
                             "descend", "stable", "\2", ""}));
  bool complex = kind != Subscript && below(10) == 0;
  Value value = *Value::create(context, Class::Double, drawShape(), complex);
  std::generate_n(value.mutableData<double>(), value.numel() << complex,
                  [&] { return drawNumber(kind); });
  if (complex && !value.isEmpty() && below(4) == 0)
    value.array()->flags |= runtime::Array::KeepComplex;
  value.narrowComplex();
  if (below(3))
    return value;
  Class cls = pick({Class::Single, Class::Single, Class::Logical,
                    Class::Logical, Class::Logical, Class::Char, Class::Int8,
                    Class::UInt8, Class::Int32, Class::Int64, Class::UInt64});
  // Infinity would saturate to a size that takes long to fill.
  if (kind == Subscript ? cls == Class::Logical
                        : kind != Extreme && !runtime::isFloat(cls))
    std::generate_n(value.mutableData<double>(), value.numel(),
                    [&] { return below(cls == Class::Logical ? 2 : 4); });
  runtime::Result<Value> converted = runtime::convert(context, value, cls);
  return converted ? *converted : value;
}

Fact Sampler::describeExactly(const Value &value) {
  if (!value.isDefined())
    return Fact::undefined();
  llvm::SmallVector<Extent> extents;
  for (int dim = 0; dim < value.rank(); ++dim)
    extents.push_back(Extent::of(value.extent(dim)));
  Fact fact{value.cls(), getComplexity(value), false, Shape::of(extents),
            Interval::none()};
  for (int64_t k = 0; fact.isPlain() && k < value.numel(); ++k) {
    double number = runtime::elementAsDouble(value, k);
    bool isExact =
        runtime::isFloat(value.cls()) || std::abs(number) < Interval::flintmax;
    fact.range = fact.range.join(isExact ? Interval::of(number) : Interval());
  }
  if (runtime::isCharRow(value) && value.isEmpty() == (value.rows() == 0) &&
      fact.range.high < 128)
    fact.constant = mlir::StringAttr::get(
        &compiler, runtime::toUtf8(runtime::textOf(value)));
  for (llvm::StringRef member : {Fact::cellContents, llvm::StringLiteral("f")})
    if (auto contents = contentsOf(value, member); !contents.empty())
      fact.setMember(&compiler, member, describeExactly(contents.front()));
  return fact.normalized();
}

Fact Sampler::describe(const Value &value, Kind kind) {
  Fact exact = describeExactly(value), fact = exact;
  while (below(2)) {
    Fact other = describeExactly(draw(kind));
    // Most often one property at a time is vague.
    if (below(4) && exact.isPlain() && other.isPlain()) {
      other.classes = exact.classes;
      other.complexity = exact.complexity;
      other.shape = below(2) ? exact.shape : other.shape;
      other.range = below(3) ? other.range : exact.range;
    }
    other = other.normalized();
    fact = below(3) ? fact.join(other) : fact.widen(other);
  }
  if (!value.isDefined() || below(2))
    return fact;
  for (auto [dim, extent] : llvm::enumerate(fact.shape.extents))
    extent.symbol = value.extent(dim) + 1;
  if (std::optional<double> number = exact.scalarValue();
      number && exact.range.isExactInteger() && *number < 100)
    fact.symbol = unsigned(std::max(*number, 0.0)) + 1;
  return fact.normalized();
}

bool test::holds(const Fact &fact, const Value &value) {
  return mat::holds(fact, value, [](unsigned symbol, int64_t extent) {
    return symbol == extent + 1;
  });
}

std::string test::show(Sampler &sampler, const Value &value, const Fact &fact) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "\n  " << spell(value.cls()) << " " << value.shape().str();
  int64_t count = runtime::isPlain(value.cls()) ? value.numel() : 0;
  for (int64_t k = 0; k < std::min<int64_t>(count, 6); ++k) {
    std::complex<double> number = runtime::elementAsComplex(value, k);
    out << llvm::format(value.isComplex() ? " %g%+gi" : " %.17g", number.real(),
                        number.imag());
  }
  out << " : " << BoxType::get(&sampler.compiler, fact);
  return text;
}
