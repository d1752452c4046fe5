// How Fortran holds a value of which certain facts are known.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Storage.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

std::string fortran::spellKind(Kind kind) {
  static constexpr const char *names[] = {
      "", "lk", "", "int8", "int16", "", "ik", "sp", "dp", "sp", "dp", "", ""};
  return names[unsigned(kind)];
}

std::string fortran::spellType(Kind kind) {
  if (kind == Kind::Text || kind == Kind::Box)
    return kind == Kind::Text ? "character(:)" : "type(boxed)";
  std::string name = isLogical(kind)   ? "logical"
                     : isInteger(kind) ? "integer"
                     : isReal(kind)    ? "real"
                                       : "complex";
  return spellKind(kind).empty() ? name : name + '(' + spellKind(kind) + ')';
}

Kind fortran::getIntegerKind(double magnitude) {
  return magnitude <= INT8_MAX    ? Kind::Int8
         : magnitude <= INT16_MAX ? Kind::Int16
         : magnitude <= INT32_MAX ? Kind::Int32
                                  : Kind::Int64;
}

SmallVector<unsigned, 4> fortran::getMembers(Dims dims) {
  return llvm::filter_to_vector<4>(
      llvm::seq(Shape::maxRank), [&](unsigned dim) { return has(dims, dim); });
}

Dims fortran::getDims(const Fact &fact) {
  Dims dims = 0;
  for (unsigned dim : llvm::seq(Shape::maxRank))
    dims |= Dims(!fact.shape[dim].is(1)) << dim;
  return dims;
}

/// Fortran has no unsigned integers, so those take the next wider kind.
static Kind getKind(const Fact &fact, bool usesRuntime) {
  bool isScalar = fact.shape.isScalar();
  switch (*fact.classes.single()) {
  case Class::Double:
    if (!fact.isReal())
      return Kind::DoubleComplex;
    return isScalar && fact.range.isExactInteger() && !fact.range.empty()
               ? Kind::Int64
               : Kind::Double;
  case Class::Single:
    return fact.isReal() ? Kind::Single : Kind::SingleComplex;
  case Class::Int8:
    return Kind::Int8;
  case Class::UInt8:
  case Class::Int16:
    return Kind::Int16;
  case Class::UInt16:
  case Class::Int32:
    return Kind::Int32;
  case Class::UInt32:
    return Kind::Int64;
  case Class::Logical:
    return isScalar ? Kind::Logical : Kind::Flag;
  case Class::Char:
    return usesRuntime || fact.shape[0].most > 1 || fact.shape.rank() != 2u
               ? Kind::Box
               : Kind::Text;
  default:
    // Enough for the result of `tic`: no arithmetic takes it.
    return usesRuntime || !isScalar ? Kind::Box : Kind::Int64;
  }
}

Storage Storage::of(const Fact &given, bool usesRuntime) {
  if (given.classes.within(Class::Undefined))
    return {};
  Fact fact = usesRuntime ? given : given.restrictedTo(ClassSet::defined());
  Extent count = fact.shape.product();
  // What is empty or a scalar is cheaper in a box, which holds a scalar inline.
  if (!fact.classes.single() || !fact.isPlain() || fact.shape.open ||
      (usesRuntime && (fact.complexity == Fact::Forced ||
                       (count.least == 0 && count.most == 1))))
    return {Kind::Box};
  Storage storage{getKind(fact, usesRuntime)};
  storage.isOptional = !storage.isBox() && given.mayBe(Class::Undefined);
  if (storage.kind >= Kind::Text)
    return storage;
  storage.dims = getDims(fact);
  for (auto [extent, known] : llvm::zip(storage.extents, fact.shape.extents))
    extent = known.isConstant() ? known.least : unknown;
  return storage;
}

bool Storage::isFixed() const {
  // A larger array would crowd the stack.
  constexpr double maxElements = 2048;
  double count = 1;
  for (int64_t extent : extents)
    count *= extent == unknown ? INFINITY : std::max<double>(extent, 1);
  return count <= maxElements && !isOptional && !grows && kind != Kind::Text;
}

Storage Storage::join(const Storage &other) const {
  if (isBox() || other.isBox())
    return {Kind::Box};
  Storage joined{std::max(kind, other.kind), dims | other.dims, extents,
                 isOptional || other.isOptional, grows || other.grows};
  if (isLogical(joined.kind) && joined.dims)
    joined.kind = Kind::Flag;
  for (auto [extent, theirs] : llvm::zip(joined.extents, other.extents))
    if (extent != theirs)
      extent = unknown;
  return joined;
}

std::string Storage::spellShape() const {
  auto spell = [&](unsigned dim) {
    return isFixed() ? std::to_string(extents[dim]) : ":";
  };
  return dims ? '(' +
                    llvm::join(llvm::map_range(getMembers(dims), spell), ", ") +
                    ')'
              : "";
}
