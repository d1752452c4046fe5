// Checking subscripts, and the elements that they select.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Calls.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Masks.h"
#include "MatDialect/Runtime/Object.h"
#include "Selection.h"

namespace mat::runtime {

/// The plain array that stands for any other subscript.
static Result<Value> toPlainSubscript(Context &context, const Value &value) {
  if (value.is(Class::Sparse))
    return makeFull(context, value);
  if (value.is(Class::Object)) {
    Value numbers = MAT_TRY(objectClass(value).underlying(context, value));
    if (numbers.isDefined())
      return numbers;
    if (auto *method =
            MAT_TRY(findOverload(context, "subsindex", {&value, 1}))) {
      numbers = MAT_TRY(callOne(context, *method, {&value, 1}));
      numbers = MAT_TRY(convert(context, numbers, Class::Double));
      MAT_TRY(numbers.makeUnique(context));
      for (int64_t k = 0; k < numbers.numel(); ++k)
        ++numbers.mutableData<double>()[k];
      return numbers;
    }
  }
  return context.raise("MATLAB:badsubscript",
                       "Unable to use a value of type %s as an index.",
                       className(value));
}

void Subscript::setRun(int64_t start, int64_t count) {
  first = start;
  length = count;
  end = count ? start + count : 0;
  colon = false;
  positions = nullptr;
}

Status Subscript::read(Context &context, const Value &value, int64_t extent,
                       int position, int count) {
  ++threadStatistics.boundsChecks;
  if (runtime::isColon(value)) {
    setRun(0, extent);
    colon = true;
    return Status::Ok;
  }
  if (!isPlain(value.cls()))
    return read(context, MAT_TRY(toPlainSubscript(context, value)), extent,
                position, count);
  if (value.isComplex())
    return raiseBadSubscript(context, position, count);

  auto allocatePositions = [&](int64_t size) -> Result<int64_t *> {
    buffer = MAT_TRY(Value::create(context, Class::Int64, Shape(size + 2, 1)));
    positions = buffer.data<int64_t>();
    return buffer.mutableData<int64_t>();
  };
  if (value.is(Class::Logical)) {
    auto mask = value.elements<bool>();
    setRun(0, countTrue(mask.data(), std::ssize(mask)));
    if (length == 0 || length == int64_t(mask.size()))
      return Status::Ok;
    listTrue(mask, 0, 0, std::span(MAT_TRY(allocatePositions(length)), length));
    end = positions[length - 1] + 1;
    return Status::Ok;
  }

  Value doubles = MAT_TRY(convert(context, value, Class::Double));
  auto numbers = doubles.elements<double>();
  int64_t size = numbers.size(), start = 0;
  if (size > 0 && !toPosition(numbers[0], start))
    return raiseBadSubscript(context, position, count);
  setRun(start, size);
  int64_t run = 1;
  while (run < size && numbers[run] == numbers[run - 1] + 1)
    ++run;
  if (run >= size)
    return Status::Ok;
  int64_t *list = MAT_TRY(allocatePositions(size));
  int64_t largest = 0;
  for (int64_t k = 0; k < size; ++k) {
    if (!toPosition(numbers[k], list[k]))
      return raiseBadSubscript(context, position, count);
    largest = std::max(largest, list[k]);
  }
  end = largest + 1;
  return Status::Ok;
}

int64_t subscriptExtent(const Value &base, int position, int count) {
  if (!base.isDefined())
    return position < 2 ? 0 : 1;
  if (count == 1)
    return base.numel();
  if (position + 1 < count || count >= base.rank())
    return base.extent(position);
  return base.shape().product(position);
}

/// The one dimension whose extent is not one, or -1.
static int soleDimension(const Shape &shape) {
  int found = -1;
  for (int dim = 0; dim < shape.rank(); ++dim)
    if (shape[dim] != 1 && std::exchange(found, dim) >= 0)
      return -1;
  return found;
}

Shape linearResultShape(const Value &base, const Value &subscript,
                        int64_t count) {
  if (isColon(subscript))
    return {count, 1};
  Shape shape = subscript.shape();
  if (subscript.is(Class::Logical) ||
      (subscript.is(Class::Sparse) && isa(subscript, "logical"))) {
    if (subscript.isScalar() || shape == Shape(0, 0))
      shape = {count, count};
    else
      shape = subscript.isVector() && shape[0] == 1 ? Shape(1, count)
                                                    : Shape(count, 1);
  } else if (shape.numel() != count) {
    shape = {1, count};
  }
  // A vector indexed by a vector keeps its own orientation.
  int along = soleDimension(base.shape());
  if (along >= 0 && soleDimension(shape) >= 0) {
    shape = {1, 1};
    shape.set(along, count);
  }
  return shape;
}

Status Selection::read(Context &context, const Value &base,
                       std::span<const Value> subscripts) {
  if (subscripts.size() > Shape::maxRank)
    return raiseTooManyDimensions(context);
  if (subscripts.size() > std::size(few))
    many.resize(subscripts.size());
  items = {many.empty() ? few : many.data(), subscripts.size()};
  for (int k = 0; k < rank(); ++k)
    MAT_TRY(items[k].read(context, subscripts[k],
                          subscriptExtent(base, k, rank()), k, rank()));
  return Status::Ok;
}

Status Selection::checkBounds(Context &context, const Value &base) const {
  for (int k = 0; k < rank(); ++k)
    if (int64_t extent = subscriptExtent(base, k, rank());
        items[k].limit() > extent)
      return raiseOutOfBounds(context, k, rank(), extent);
  return Status::Ok;
}

bool Selection::isWithin(const Value &base) const {
  for (int k = 0; k < rank(); ++k)
    if (items[k].limit() > subscriptExtent(base, k, rank()))
      return false;
  return true;
}

Shape Selection::shape() const {
  Shape result(1, 1);
  for (int k = 0; k < rank(); ++k)
    result.set(k, items[k].size());
  return result;
}

namespace {

/// Copies between the selected elements of one column and packed ones.
struct Mover {
  enum Direction { Gather, Scatter, Fill };

  template <typename T>
  void moveSimple(T *column, T *values) const {
    int64_t count = rows.size();
    if (rows.isRun()) {
      column += rows[0];
      if (direction == Fill)
        std::fill_n(column, count, *values);
      else if (direction == Gather)
        std::copy_n(column, count, values);
      else
        std::copy_n(values, count, column);
      return;
    }
    const int64_t *positions = rows.data();
    if (direction == Gather)
      for (int64_t k = 0; k < count; ++k)
        values[k] = column[positions[k]];
    else
      for (int64_t k = 0; k < count; ++k)
        column[positions[k]] = values[direction == Fill ? 0 : k];
  }

  /// A replaced Value is released only after the whole store, because its
  /// destructor may look at the array.
  void moveValues(Value *column, Value *values) {
    for (int64_t k = 0; k < rows.size(); ++k) {
      Value *inside = column + rows[k] * width;
      Value *outside = values + (direction == Fill ? 0 : k * width);
      if (direction == Gather) {
        std::copy_n(inside, width, outside);
        continue;
      }
      for (int64_t field = 0; field < width; ++field)
        if (Value old = std::exchange(inside[field], outside[field]);
            old.cls() > Class::String && old.array()->references == 1)
          replaced.push_back(std::move(old));
    }
  }

  const Subscript &rows;
  Direction direction;
  int64_t width;
  std::vector<Value> replaced = {};
};

/// Calls `action(offset)` for the start of each selected column.
template <typename Action>
void forEachColumn(const Selection &selection, const Value &array,
                   Action action) {
  int rank = selection.rank();
  if (rank == 1)
    return action(0);
  int64_t strides[Shape::maxRank], counters[Shape::maxRank];
  strides[1] = array.isHeap() ? array.array()->columnStride : 1;
  for (int dim = 2; dim < rank; ++dim) {
    strides[dim] = strides[dim - 1] * array.extent(dim - 1);
    counters[dim] = 0;
  }
  const Subscript &columns = selection[1];
  for (int carry = 0; carry < rank;) {
    int64_t page = 0;
    for (int dim = 2; dim < rank; ++dim)
      page += selection[dim][counters[dim]] * strides[dim];
    for (int64_t k = 0; k < columns.size(); ++k)
      action(page + columns[k] * strides[1]);
    for (carry = 2;
         carry < rank && ++counters[carry] == selection[carry].size(); ++carry)
      counters[carry] = 0;
  }
}

void transfer(const Selection &selection, const Value &array,
              const Value &packed, Mover::Direction direction) {
  if (selection.count() == 0)
    return;
  if (selection.rank() == 1)
    (void)array.data<char>();
  Mover mover{selection[0], direction, unitsPerElement(array)};
  int64_t step = direction == Mover::Fill ? 0 : selection[0].size();
  char *packedData = const_cast<char *>(packed.data<char>());
  if (holdsValues(array.cls())) {
    auto *values = reinterpret_cast<Value *>(packedData);
    auto *data = reinterpret_cast<Value *>(rawData(array));
    return forEachColumn(selection, array, [&](int64_t offset) {
      mover.moveValues(data + offset * mover.width, values);
      values += step * mover.width;
    });
  }
  visitSize(elementSize(array), [&]<typename T>(T) {
    auto *values = reinterpret_cast<T *>(packedData);
    auto *data = reinterpret_cast<T *>(rawData(array));
    if (selection[0].size() == 1 && direction == Mover::Gather)
      return forEachColumn(selection, array, [&](int64_t offset) {
        *values++ = data[offset + selection[0][0]];
      });
    forEachColumn(selection, array, [&](int64_t offset) {
      mover.moveSimple(data + offset, values);
      values += step;
    });
  });
}

} // namespace

Result<Value> Selection::gather(Context &context, const Value &base,
                                const Shape &shape) const {
  Value result = MAT_TRY(allocateLike(context, base, shape));
  transfer(*this, base, result, Mover::Gather);
  result.narrowComplex();
  return preferInline(std::move(result));
}

void Selection::scatter(Value &base, const Value &value) const {
  transfer(*this, base, value, value.isScalar() ? Mover::Fill : Mover::Scatter);
}

} // namespace mat::runtime
