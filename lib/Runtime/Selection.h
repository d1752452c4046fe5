// Parenthesized subscripts applied to one array.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_RUNTIME_SELECTION_H
#define MATDIALECT_LIB_RUNTIME_SELECTION_H

#include "MatDialect/Runtime/Indexing.h"
#include "MatDialect/Runtime/Subscript.h"
#include "Storage.h"

namespace mat::runtime {

/// Makes a positive whole `number` zero-based. One too large for any array
/// becomes `maxElements`.
inline bool toPosition(double number, int64_t &position) {
  if (number >= 1 && number <= double(maxElements)) {
    position = int64_t(number) - 1;
    return double(position + 1) == number;
  }
  position = maxElements;
  return number > 1 && number < INFINITY;
}

/// The zero-based position that an inline number gives, or -1.
inline int64_t scalarPosition(const Value &subscript) {
  if (subscript.isHeap() || !isNumeric(subscript.cls()))
    return -1;
  double number = subscript.is(Class::Double)
                      ? *subscript.data<double>()
                      : visitPlain(subscript.cls(), [&]<typename T>(T) {
                          return double(*subscript.data<T>());
                        });
  int64_t position;
  return toPosition(number, position) ? position : -1;
}

/// Where in `rawData(base)` the element lies that scalar `subscripts` name, or
/// -1 if they are anything else or out of range.
inline int64_t locate(const Value &base, std::span<const Value> subscripts) {
  if (!base.isHeap() || subscripts.empty() || subscripts.size() > 3)
    return -1;
  const Array *array = base.array();
  threadStatistics.boundsChecks += subscripts.size();
  int64_t row = scalarPosition(subscripts[0]);
  if (subscripts.size() == 1) {
    if (uint64_t(row) >= uint64_t(array->numel))
      return -1;
    if (!array->hasSpareRows())
      return row;
    return row / array->extents[0] * array->columnStride +
           row % array->extents[0];
  }
  int64_t column = scalarPosition(subscripts[1]);
  int64_t page = subscripts.size() == 3 ? scalarPosition(subscripts[2]) : 0;
  if (uint64_t(row) >= uint64_t(array->extents[0]) ||
      uint64_t(column) >= uint64_t(array->extents[1]) ||
      uint64_t(page) >= uint64_t(array->extents[2]) || array->numel == 0)
    return -1;
  return row + (column + page * array->extents[1]) * array->columnStride;
}

/// The Values of the element at an offset that `locate` gave.
inline Value *slotsAt(const Value &base, int64_t offset) {
  return static_cast<Value *>(base.array()->data) +
         offset * unitsPerElement(base.array());
}

/// That element, as a 1x1 array.
Value loadElement(const Value &base, int64_t offset);

/// The elements that one or more subscripts select.
class Selection {
public:
  Selection() = default;
  Selection(const Selection &) = delete;

  /// `base` may be undefined. The subscripts may pass its extents.
  Status read(Context &context, const Value &base,
              std::span<const Value> subscripts);
  Status checkBounds(Context &context, const Value &base) const;
  bool isWithin(const Value &base) const;

  int rank() const { return items.size(); }
  Subscript &operator[](int position) const { return items[position]; }
  /// One extent for each subscript.
  Shape shape() const;
  int64_t count() const {
    return rank() == 1 ? items[0].size() : shape().numel();
  }

  /// These two need a selection within a full `base`. A store needs that to be
  /// unique, and `value` to be like it, with one element or `count()`.
  Result<Value> gather(Context &context, const Value &base,
                       const Shape &shape) const;
  void scatter(Value &base, const Value &value) const;

private:
  std::span<Subscript> items;
  Subscript few[3];
  std::vector<Subscript> many;
};

/// Makes `base` unique, and large enough for `selection`.
Status growToHold(Context &context, Value &base, const Selection &selection);

// These three take objects as arrays, ignoring any overloads.

Result<Value> indexElements(Context &context, const Value &base,
                            std::span<const Value> subscripts);
Status assignElements(Context &context, Value &base,
                      std::span<const Value> subscripts, const Value &value,
                      bool grow);
Status eraseElements(Context &context, Value &base,
                     std::span<const Value> subscripts);

/// `assign`, or with a null `value`, `erase`. Nothing in `base` may be `value`.
Status update(Context &context, Value &base, Path path, const Value *value,
              bool grow = true);

/// The name in a Field step.
Result<std::u16string_view> fieldNameOf(Context &context, const Step &step);

/// A comma list of the elements of a cell array.
Result<Value> cellToList(Context &context, Value cell);
/// `value` as a cell row of `count` Values: a list, or one value.
Result<Value> listToCell(Context &context, const Value &value, int64_t count);

/// Raises the error for indexing `base` with a brace or a dot that it lacks.
[[gnu::cold]] Status raiseBadStep(Context &context, const Value &base,
                                  Step::Kind kind, bool isStore);
/// A step in the middle of a path gave `count` values and not one.
[[gnu::cold]] Status raiseListInPath(Context &context, int64_t count);

/// A step examines its base and each of its subscripts.
inline void countTypeTests(const Step &step) {
  threadStatistics.typeTests +=
      1 + (step.kind == Step::Field ? 0 : step.subscripts.size());
}

} // namespace mat::runtime

#endif // MATDIALECT_LIB_RUNTIME_SELECTION_H
