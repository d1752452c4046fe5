// Facts from values that exist.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Analysis/Observe.h"

#include "MatDialect/Runtime/Struct.h"
#include "MatDialect/Runtime/Unicode.h"

using namespace mat;

static constexpr int64_t maxFixedExtent = 8;

/// The short side of a long array is a number of coordinates or of channels,
/// which other data will share.
static bool isFixed(int64_t extent, const runtime::Value &array) {
  constexpr int64_t maxShortSide = 16;
  return extent <= maxFixedExtent ||
         (extent <= maxShortSide && array.numel() >= 4 * extent * extent);
}

void SeenExtents::add(const runtime::Value &value) {
  // Inference numbers its own symbols from one.
  constexpr unsigned firstSymbol = 1 << 30;
  if (runtime::isPlain(value.cls()))
    for (int dim : llvm::seq(value.rank()))
      if (!isFixed(value.extent(dim), value))
        symbols.try_emplace(value.extent(dim), firstSymbol + symbols.size());
}

static Fact observe(mlir::MLIRContext *context, const runtime::Value &value,
                    unsigned depth, SeenExtents *seen) {
  constexpr int64_t maxFields = 64;
  if (seen)
    seen->add(value);
  auto getSymbol = [&](int64_t extent) {
    return seen ? seen->symbols.lookup(extent) : 0;
  };
  if (!value.isDefined())
    return Fact::undefined();
  Fact fact{value.cls(), value.isComplex() || value.is(Class::Sparse)
                             ? Fact::Forced
                             : Fact::Real};
  if (!fact.isPlain() && !value.is(Class::Struct) && !value.is(Class::Cell))
    return fact.normalized();
  if (value.isComplex() &&
      !(value.array()->flags & runtime::Array::KeepComplex))
    fact.complexity = Fact::Complex;
  fact.shape =
      Shape::of(llvm::map_to_vector(llvm::seq(value.rank()), [&](int dim) {
        int64_t extent = value.extent(dim);
        return isFixed(extent, value)
                   ? Extent::of(extent)
                   : Extent{maxFixedExtent + 1, runtime::maxElements,
                            getSymbol(extent)};
      }));
  if (value.is(Class::Double) && fact.isRealScalar())
    if (Interval number = Interval::of(*value.data<double>());
        number.isExactInteger() && number.magnitude() <= 0x1p31) {
      fact.range =
          Interval::whole(number.low < 0                ? -0x1p31
                          : number.low > maxFixedExtent ? maxFixedExtent + 1
                                                        : 0,
                          0x1p31);
      fact.symbol = getSymbol(int64_t(number.low));
    }

  auto summarize = [&](llvm::StringRef name, auto element) {
    Fact all = Fact::impossible();
    for (int64_t index : llvm::seq(value.numel()))
      all = all.join(observe(context, element(index), depth - 1,
                             value.isScalar() ? seen : nullptr));
    fact.setMember(context, name, all);
  };
  if (depth > 0 && !value.isEmpty() && value.is(Class::Cell))
    summarize(Fact::cellContents, [&](int64_t index) -> auto & {
      return value.data<runtime::Value>()[index];
    });
  if (depth > 0 && !value.isEmpty() && value.is(Class::Struct))
    for (int64_t field : llvm::seq(
             std::min<int64_t>(runtime::fieldNames(value).size(), maxFields)))
      summarize(runtime::toUtf8(runtime::fieldNames(value)[field]),
                [&](int64_t index) -> auto & {
                  return runtime::fieldAt(value, field, index);
                });
  return fact.normalized();
}

Fact mat::sharpen(mlir::MLIRContext *context, const Fact &known,
                  const runtime::Value &value, SeenExtents *extents) {
  Fact seen = observe(context, value, /*depth=*/2, extents),
       sharp = known.meet(seen);
  if (value.is(Class::Struct) || value.is(Class::Cell))
    sharp.members = seen.members;
  // Only inference can tell what a handle calls, or that an extent is constant.

  for (mlir::NamedAttribute member :
       known.members ? known.members.getValue()
                     : llvm::ArrayRef<mlir::NamedAttribute>())
    if (Fact before = known.member(member.getName());
        before.is(Class::Function) && !value.is(Class::Function))
      sharp.setMember(context, member.getName(), before);
    else if (before.isPlain() && seen.hasMember(member.getName()))
      sharp.setMember(context, member.getName(),
                      before.meet(seen.member(member.getName())));

  return sharp.normalized();
}
