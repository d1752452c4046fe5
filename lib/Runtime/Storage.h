// The memory of arrays, for the runtime's own use.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_RUNTIME_STORAGE_H
#define MATDIALECT_LIB_RUNTIME_STORAGE_H

#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/Dispatch.h"
#include "MatDialect/Runtime/FieldLayout.h"

namespace mat::runtime {

extern constinit thread_local Statistics threadStatistics;

inline Extra *retain(Extra *extra) {
  if (extra)
    ++extra->references;
  return extra;
}
inline void release(Extra *extra) {
  if (extra && --extra->references == 0)
    delete extra;
}

/// Data and capacity are counted in units: plain elements, or Values.
inline size_t unitSize(const Array *array) {
  return elementSize(array->cls, array->flags & Array::Complex);
}
inline int64_t unitsPerElement(const Array *array) {
  if (array->cls != Class::Struct)
    return 1;
  return array->extra ? static_cast<FieldLayout *>(array->extra)->names.size()
                      : 0;
}
inline int64_t unitsPerElement(const Value &value) {
  return value.isHeap() ? unitsPerElement(value.array()) : 1;
}

/// A 1x1 array with room for `units`, or null.
Array *tryAllocate(Class cls, bool complex, int64_t units, bool zeroed = false);
/// For sizes already in memory, where nothing can be done about a failure.
Array *allocate(Class cls, bool complex, int64_t units);
/// Makes room for `units`, keeping the bytes of the first `used`.
bool reserve(Array *array, int64_t units, int64_t used);

/// The number of elements, or more than `maxElements` if that or any extent is
/// too large, even where another is zero.
inline int64_t countOf(const Shape &shape) {
  if (shape.rank() == 2 && uint64_t(shape[0] | shape[1]) <= INT32_MAX)
    return shape[0] * shape[1];
  for (int dim = 0; dim < shape.rank(); ++dim)
    if (uint64_t(shape[dim]) > uint64_t(maxElements))
      return maxElements + 1;
  return shape.numel();
}
void setShape(Array *array, const Shape &shape);
inline void setMatrixShape(Array *array, int64_t rows, int64_t columns) {
  array->extents[0] = array->columnStride = rows;
  array->extents[1] = columns;
  array->numel = rows * columns;
}
Shape shapeOf(const Array *array);

/// Every Value that the array keeps alive.
std::span<Value> heldValues(Array *array);

/// Constructs in raw memory `units` of what growth pads `cls` with.
void pad(Class cls, size_t unitSize, void *data, int64_t units);
/// The `[]` that pads cells and structs. A store into it chooses its class.
bool isPadding(const Value &value);

/// A heap array like `model`, with Values padded and plain elements unwritten
/// unless `zeroed`. Objects are left undefined.
Result<Value> allocateLike(Context &context, const Value &model,
                           const Shape &shape, bool zeroed = false);
/// Makes `value` a unique array on the heap, which may have spare rows.
Status makeUniqueArray(Context &context, Value &value);
/// Turns a real 1x1 array of a plain class into an inline scalar.
Value preferInline(Value value);

/// The data as it lies, spare rows included.
inline char *rawData(const Value &value) {
  return value.isHeap() ? static_cast<char *>(value.array()->data)
                        : const_cast<char *>(value.data<char>());
}
/// An inline scalar of the plain class `cls`, read from `bytes`.
inline Value loadScalar(Class cls, const void *bytes) {
  return visitPlain(cls, [&]<typename T>(T) {
    return Value::of(*static_cast<const T *>(bytes));
  });
}

[[gnu::cold]] Status raiseHandleArray(Context &context);
[[gnu::cold]] Status raiseTooManyDimensions(Context &context);

} // namespace mat::runtime

#endif // MATDIALECT_LIB_RUNTIME_STORAGE_H
