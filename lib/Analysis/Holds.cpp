// Whether a fact is true of a value.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Analysis/Holds.h"

#include "MatDialect/IR/MatOps.h"
#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Struct.h"
#include "MatDialect/Runtime/Unicode.h"

using namespace mat;
using runtime::Value;

static bool holdsOfNumber(const Interval &range, double number) {
  if (std::isnan(number))
    return range.mayBeNaN;
  if (!range.contains(number) ||
      (number == 0 && std::signbit(number) && !range.mayBeNegativeZero))
    return false;
  if (number != std::floor(number))
    return range.mayBeFraction;
  return std::isinf(number) ||
         (std::fmod(number, 2) == 0 ? range.mayBeEven : range.mayBeOdd);
}

static bool holdsOfElements(const Interval &range, const Value &value) {
  return range == Interval() || range == Interval::ofClass(value.cls()) ||
         llvm::all_of(llvm::seq(value.numel()), [&](int64_t position) {
           return holdsOfNumber(range,
                                runtime::elementAsDouble(value, position));
         });
}

static bool holdsOfShape(const Shape &shape, const Value &value,
                         SymbolTest agrees) {
  for (auto [dim, extent] : llvm::enumerate(shape.extents))
    if (!extent.mayBe(value.extent(dim)) ||
        (extent.symbol && agrees && !agrees(extent.symbol, value.extent(dim))))
      return false;
  return shape.open || value.rank() <= int(Shape::maxRank);
}

Fact::Complexity mat::getComplexity(const Value &value) {
  if (!value.isComplex() || !runtime::isPlain(value.cls()))
    return Fact::Real;
  for (int64_t k = 0; k < value.numel(); ++k)
    if (runtime::elementAsComplex(value, k).imag() != 0)
      return Fact::Complex;
  return value.isEmpty() ? Fact::Complex : Fact::Forced;
}

static bool holdsOfMember(llvm::StringRef name, const Fact &member,
                          const Value &value, SymbolTest agrees) {
  auto holdsOf = [&](const Value &part) { return holds(member, part, agrees); };
  size_t capture;
  if (name == Fact::cellContents)
    return !value.is(Class::Cell) ||
           llvm::all_of(value.elements<Value>(), holdsOf);
  if (!name.getAsInteger(10, capture))
    return !value.is(Class::Function) ||
           (capture < handleCaptures(value).size() &&
            holdsOf(handleCaptures(value)[capture]));
  if (!value.is(Class::Struct))
    return true;
  int64_t field = findField(value, runtime::toUtf16(name));
  return field >= 0 &&
         llvm::all_of(llvm::seq(value.numel()), [&](int64_t element) {
           return holdsOf(fieldAt(value, field, element));
         });
}

bool mat::holds(const Fact &fact, const Value &value, SymbolTest agrees) {
  if (!fact.mayBe(value.cls()) || !value.isDefined())
    return fact.mayBe(value.cls());
  if (getComplexity(value) > fact.complexity ||
      !holdsOfShape(fact.shape, value, agrees) ||
      (fact.text() && runtime::toUtf8(runtime::textOf(value)) != *fact.text()))
    return false;
  if (!runtime::isPlain(value.cls()))
    return !fact.members ||
           llvm::all_of(fact.members, [&](mlir::NamedAttribute member) {
             return holdsOfMember(member.getName(),
                                  fact.member(member.getName()), value, agrees);
           });
  return holdsOfElements(fact.range, value) &&
         (!fact.symbol || !agrees ||
          agrees(fact.symbol,
                 int64_t(std::max(runtime::elementAsDouble(value), 0.0))));
}
