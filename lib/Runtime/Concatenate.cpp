// Joining arrays, and appending to one in place.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Allocation.h"
#include "MatDialect/Runtime/Calls.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Object.h"
#include "MatDialect/Runtime/Rearrange.h"
#include "MatDialect/Runtime/SparseStorage.h"
#include "MatDialect/Runtime/Strings.h"
#include "MatDialect/Runtime/Struct.h"
#include "Storage.h"

namespace mat::runtime {

/// The class of a concatenation is that of the first value of highest rank.
static int rankOf(const Value &value) {
  switch (value.cls()) {
  case Class::Logical:
    return 0;
  case Class::Double:
    return 1;
  case Class::Single:
    return 2;
  case Class::Char:
    return 4;
  case Class::Sparse:
    return 5;
  case Class::Function:
    return 6;
  case Class::Struct:
    return value.isEmpty() && fieldNames(value).empty() ? 7 : 8;
  case Class::Object:
    return 9;
  case Class::Cell:
    return 10;
  case Class::String:
    return 11;
  default:
    return 3;
  }
}

static const Value &findModel(std::span<const Value> values) {
  return *std::max_element(
      values.begin(), values.end(),
      [](const Value &a, const Value &b) { return rankOf(a) < rankOf(b); });
}

static bool isLike(const Value &value, const Value &model, bool complex) {
  return value.cls() == model.cls() && value.isComplex() == complex &&
         (!holdsValues(value.cls()) ||
          value.array()->extra == model.array()->extra);
}

/// `value` with the class and fields of `model`, or undefined if it drops out.
static Result<Value> conform(Context &context, const Value &value,
                             const Value &model, bool complex) {
  if (isLike(value, model, complex) ||
      (model.is(Class::Sparse) && rankOf(value) <= rankOf(model)))
    return value;
  if (isPlain(model.cls())) {
    Value converted = MAT_TRY(convert(context, value, model.cls()));
    if (complex && !isFloat(model.cls()))
      return converted;
    return complex ? makeComplex(context, converted) : converted;
  }
  if (model.is(Class::String))
    return convertToString(context, value);
  if (value.isEmpty() && rankOf(value) < rankOf(model))
    return Value();
  if (model.is(Class::Cell))
    return makeScalarCell(value);
  if (model.is(Class::Object))
    return objectClass(model).convertFrom(context, value);
  if (model.is(Class::Function))
    return raiseHandleArray(context);
  if (!value.is(Class::Struct))
    return raiseNoConversion(context, className(value), "struct");
  if (!haveSameFields(model, value))
    return context.raise("MATLAB:catenate:structFieldBad",
                         "Names of fields in structure arrays being "
                         "concatenated do not match.");
  return selectFields(context, value, fieldNames(model));
}

static bool fits(const Value &value, const Value &reference, int dim) {
  for (int other = std::max(value.rank(), reference.rank()) - 1; other >= 0;
       --other)
    if (other != dim && value.extent(other) != reference.extent(other))
      return false;
  return true;
}

static bool isZeroByZero(const Value &value) {
  return value.rows() == 0 && value.columns() == 0 && value.rank() == 2;
}

/// The value whose other extents the result has.
static const Value &findReference(std::span<const Value> values) {
  const Value *reference = &values[0];
  for (const Value &value : values) {
    if (!value.isEmpty())
      return value;
    if (isZeroByZero(*reference) ||
        (reference->isVector() && !value.isVector() && !isZeroByZero(value)))
      reference = &value;
  }
  return *reference;
}

/// Copies `part` into `result`, at `start` along `dim`. Where `result` has
/// spare rows, `dim` is zero.
static void place(const Value &part, Value &result, int dim, int64_t start) {
  int64_t inner = 1;
  for (int below = 0; below < dim; ++below)
    inner *= part.extent(below);
  int64_t block = inner * part.extent(dim);
  int64_t stride =
      dim == 0 ? result.array()->columnStride : inner * result.extent(dim);
  int64_t width = unitsPerElement(result), to = start * inner;
  auto copy = [&]<typename T>(const T *source, T *target) {
    const T *end = source + part.numel() * width;
    target += to * width;
    if (block * width == 1)
      for (; source != end; target += stride)
        *target = *source++;
    else
      for (; source != end; source += block * width, target += stride * width)
        std::copy_n(source, block * width, target);
  };
  if (holdsValues(result.cls()))
    return copy(part.data<Value>(), reinterpret_cast<Value *>(rawData(result)));
  visitSize(elementSize(result), [&]<typename T>(T) {
    copy(part.data<T>(), reinterpret_cast<T *>(rawData(result)));
  });
}

/// Joins values that are all like `model`, or sparse and plain ones.
static Result<Value> join(Context &context, int dim,
                          std::span<const Value> values, const Value &model,
                          bool strict) {
  const Value &reference = findReference(values);
  auto takesPart = [&](const Value &value) {
    return !isZeroByZero(value) && fits(value, reference, dim);
  };
  int64_t extent = 0, parts = 0;
  for (const Value &value : values) {
    if (takesPart(value)) {
      extent = std::min(extent + value.extent(dim), maxElements + 1);
      ++parts;
    } else if (!isZeroByZero(value) && (strict || !value.isEmpty())) {
      return context.raise("MATLAB:catenate:dimensionMismatch",
                           "Dimensions of arrays being concatenated are not "
                           "consistent.");
    }
  }
  if (parts <= 1 && reference.cls() == model.cls() && !model.isComplex())
    return reference;
  if (model.is(Class::Sparse)) {
    if (dim > 1 || reference.rank() > 2)
      return raiseUnsupported(context, "A sparse array of over two dimensions");
    std::vector<Value> kept;
    std::copy_if(
        values.begin(), values.end(), std::back_inserter(kept),
        [&](const Value &value) { return fits(value, reference, dim); });
    return sparseStorage(model).concatenate(context, dim, kept);
  }

  Shape shape = reference.shape();
  if (parts > 0)
    shape.set(dim, extent);
  Value result = MAT_TRY(allocateLike(context, model, shape));
  int64_t start = 0;
  for (const Value &value : values)
    if (!value.isEmpty()) {
      place(value, result, dim, start);
      start += value.extent(dim);
    }
  result.narrowComplex();
  return preferInline(std::move(result));
}

static bool areInlineDoubles(std::span<const Value> values) {
  return std::all_of(values.begin(), values.end(), [](const Value &value) {
    return value.is(Class::Double) && !value.isHeap();
  });
}

Result<Value> concatenate(Context &context, int dim,
                          std::span<const Value> values, bool strict) {
  if (values.size() <= 1)
    return values.empty() ? Value::empty() : values[0];
  if (dim >= Shape::maxRank)
    return raiseTooManyDimensions(context);

  if (dim < 2 && areInlineDoubles(values)) {
    int64_t count = values.size();
    Array *array = allocate(Class::Double, false, count);
    setMatrixShape(array, dim ? 1 : count, dim ? count : 1);
    for (int64_t k = 0; k < count; ++k)
      static_cast<double *>(array->data)[k] = *values[k].data<double>();
    return Value::adopt(array);
  }

  const Value &model = findModel(values);
  bool complex = isPlain(model.cls()) &&
                 std::any_of(values.begin(), values.end(),
                             [](auto &value) { return value.isComplex(); });
  if (std::all_of(values.begin(), values.end(),
                  [&](auto &value) { return isLike(value, model, complex); }))
    return join(context, dim, values, model, strict);
  std::vector<Value> parts;
  parts.reserve(values.size());
  for (const Value &value : values)
    if (Value part = MAT_TRY(conform(context, value, model, complex));
        part.isDefined())
      parts.push_back(std::move(part));
  return join(context, dim, parts, findModel(parts), strict);
}

/// `values` converted for `base`, if it can take them all without changing its
/// class or its other extents.
static Result<bool> prepareAppend(Context &context, const Value &base, int dim,
                                  std::span<const Value> values,
                                  std::span<Value> parts) {
  if (!base.isHeap() || !base.array()->isUnique() || base.isEmpty() ||
      base.rank() > 2 || dim > 1 || base.is(Class::Sparse) ||
      base.is(Class::Function) || (base.array()->flags & Array::KeepComplex))
    return false;
  for (size_t k = 0; k < values.size(); ++k) {
    const Value &value = values[k];
    if (&value == &base || rankOf(value) > rankOf(base) ||
        (isPlain(base.cls()) && value.isComplex() && !base.isComplex()))
      return false;
    Value part = MAT_TRY(conform(context, value, base, base.isComplex()));
    if (!part.isDefined() || part.isEmpty())
      continue;
    if (!fits(part, base, dim))
      return false;
    parts[k] = std::move(part);
  }
  return true;
}

/// The commonest cases, where there is room: a row gains a number, or a matrix
/// a row.
static bool appendDoubles(Value &base, int dim, const Value &part) {
  if (!base.isHeap() || !base.array()->isUnique() || !part.is(Class::Double) ||
      part.isComplex() || part.rank() != 2 || part.rows() != 1 ||
      &part == &base)
    return false;
  Array *array = base.array();
  int64_t rows = array->extents[0], columns = array->extents[1];
  if (part.columns() != (dim == 0 ? columns : 1) || dim > 1 ||
      array->numel == 0 ||
      !appendWithinCapacity(array, rows + 1 - dim, columns + dim, true))
    return false;
  double *place = static_cast<double *>(array->data) + (dim ? columns : rows);
  for (double element : part.elements<double>())
    *std::exchange(place, place + array->columnStride) = element;
  return true;
}

Status append(Context &context, Value &base, int dim,
              std::span<const Value> values) {
  if (base.is(Class::Reference))
    return append(context, referent(base), dim, values);
  threadStatistics.typeTests += 1 + values.size();
  if (values.size() == 1 && appendDoubles(base, dim, values[0]))
    return Status::Ok;

  Value buffer[4];
  std::span parts(buffer, std::min(values.size(), std::size(buffer)));
  std::vector<Value> all;
  if (parts.size() < values.size()) {
    all.resize(values.size());
    parts = all;
  }
  bool hasObject =
      base.is(Class::Object) ||
      std::any_of(values.begin(), values.end(),
                  [](const Value &value) { return value.is(Class::Object); });
  const Callable *method = nullptr;
  if (hasObject)
    method = MAT_TRY(findOverload(
        context, dim ? "horzcat" : "vertcat",
        base.is(Class::Object) ? std::span<const Value>(&base, 1) : values));
  if (method || !MAT_TRY(prepareAppend(context, base, dim, values, parts))) {
    all.assign(1, base);
    all.insert(all.end(), values.begin(), values.end());
    base = MAT_TRY(method ? callOne(context, *method, all)
                          : concatenate(context, dim, all));
    return Status::Ok;
  }

  Shape shape = base.shape();
  int64_t start = shape[dim];
  for (const Value &part : parts)
    if (part.isDefined())
      shape.set(dim, shape[dim] + part.extent(dim));
  MAT_TRY(growArray(context, base.array(), shape, /*spareRows=*/dim == 0));
  for (const Value &part : parts)
    if (part.isDefined()) {
      place(part, base, dim, start);
      start += part.extent(dim);
    }
  return Status::Ok;
}

} // namespace mat::runtime
