// The entry points that hot code inlines, from their bitcode.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/ABI/ABI.h"
#include "MatDialect/ABI/ShortCuts.h"
#include "MatDialect/Runtime/Allocation.h"
#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/Control.h"
#include "MatDialect/Runtime/Kernels/Kernels.h"
#include "MatDialect/Runtime/Range.h"

using namespace mat;
using namespace mat::runtime;

MAT_BOXED_OPERATION(mat_end);
MAT_BOXED_OPERATION(mat_truth);
MAT_BOXED_OPERATION(mat_range_count);
MAT_BOXED_OPERATION(mat_range_element);
extern "C" {
[[gnu::cold, gnu::pure]] uint64_t mat_load_scalar(const Array *array);
[[gnu::cold]] Array *mat_allocate_scalar(Context &context, uint64_t tag,
                                         uint64_t payload, int32_t cls);
}

static Array *asArray(uint64_t payload) {
  return reinterpret_cast<Array *>(uintptr_t(payload));
}
static bool isDouble(const Value &value) {
  return value.is(Class::Double) && !value.isHeap();
}
static double asDouble(const Value &value) { return *value.data<double>(); }

template <typename T>
static Status give(Value *outs, T scalar) {
  new (outs) Value(Value::of(scalar));
  return Status::Ok;
}

#define QUICK(NAME, KERNEL)                                                    \
  MAT_BOXED_OPERATION(mat_quick_##NAME) {                                      \
    if (isDouble(args[0]) && isDouble(args[1])) [[likely]]                     \
      return give(outs, kernels::KERNEL##Kernel(asDouble(args[0]),             \
                                                asDouble(args[1])));           \
    return mat_call(context, what, nargout, outs, nargin, args);               \
  }
MAT_FOR_EACH_QUICK_BUILTIN(QUICK)

#define QUICK_IF(NAME, CONDITION, RESULT)                                      \
  MAT_BOXED_OPERATION(mat_quick_##NAME) {                                      \
    if (const Value &x = args[0]; CONDITION) [[likely]]                        \
      return give(outs, RESULT);                                               \
    return mat_call(context, what, nargout, outs, nargin, args);               \
  }

/// Whether no method takes a call on `x`, and no builtin converts it.
static bool isOrdinary(const Value &x) {
  return isPlain(x.cls()) || x.is(Class::Cell) || x.is(Class::Struct);
}

#define QUERY(NAME, RESULT) QUICK_IF(NAME, isOrdinary(x), RESULT)
MAT_FOR_EACH_QUICK_QUERY(QUERY)
#define FUNCTION(NAME)                                                         \
  QUICK_IF(NAME, isDouble(x), kernels::NAME##Kernel(asDouble(x)))
MAT_FOR_EACH_QUICK_FUNCTION(FUNCTION)

MAT_BOXED_OPERATION(mat_quick_not) {
  if (args[0].is(Class::Logical) && !args[0].isHeap()) [[likely]]
    return give(outs, !*args[0].data<bool>());
  return mat_call(context, what, nargout, outs, nargin, args);
}

/// Most texts that are compared differ in length or in their first character.
static bool differQuickly(const Value &a, const Value &b) {
  if (!a.is(Class::Char) || !b.is(Class::Char))
    return false;
  auto first = [](const Value &text) {
    return text.isHeap() ? *static_cast<const char16_t *>(text.array()->data)
                         : *text.data<char16_t>();
  };
  return a.numel() != b.numel() || (!a.isEmpty() && first(a) != first(b));
}
QUICK_IF(strcmp, differQuickly(x, args[1]), false)
QUICK_IF(switch_match_, differQuickly(x, args[1]), false)

MAT_BOXED_OPERATION(mat_quick_load_) {
  if (!args[0].is(Class::Reference)) [[unlikely]]
    return mat_call(context, what, nargout, outs, nargin, args);
  new (outs) Value(*static_cast<const Value *>(args[0].array()->data));
  return Status::Ok;
}

MAT_BOXED_OPERATION(mat_quick_end) {
  const auto *place = static_cast<const int32_t *>(what);
  if (place[1] == 1 && isOrdinary(args[0])) [[likely]]
    return give(outs, double(args[0].numel()));
  return mat_end(context, what, nargout, outs, nargin, args);
}

MAT_BOXED_OPERATION(mat_quick_truth) {
  if (args[0].is(Class::Logical) && !args[0].isHeap()) [[likely]]
    return give(outs, *args[0].data<bool>());
  return mat_truth(context, what, nargout, outs, nargin, args);
}

MAT_BOXED_OPERATION(mat_quick_range_count) {
  if (isDouble(args[0]) && isDouble(args[1]) && isDouble(args[2])) [[likely]]
    return give(
        outs, int64_t(std::min(rangeLength(asDouble(args[0]), asDouble(args[1]),
                                           asDouble(args[2])),
                               double(maxTrips))));
  return mat_range_count(context, what, nargout, outs, nargin, args);
}

MAT_BOXED_OPERATION(mat_quick_range_element) {
  if (isDouble(args[0]) && isDouble(args[1]) && isDouble(args[2])) [[likely]]
    return give(outs, rangeValue(asDouble(args[0]), asDouble(args[1]),
                                 asDouble(args[2]), asDouble(args[3])));
  return mat_range_element(context, what, nargout, outs, nargin, args);
}

extern "C" {

void mat_retain(uint64_t tag, uint64_t payload) {
  if (tag & Value::heapBit)
    asArray(payload)->retain();
}

void mat_release(uint64_t tag, uint64_t payload) {
  if (tag & Value::heapBit)
    asArray(payload)->release();
}

/// The bits of a real scalar.
uint64_t mat_unbox_scalar(uint64_t tag, uint64_t payload) {
  return tag & Value::heapBit ? mat_load_scalar(asArray(payload)) : payload;
}

/// Takes over a real value. One that is undefined is `[]` of class `cls`.
Array *mat_unbox_array(Context &context, uint64_t tag, uint64_t payload,
                       int32_t cls, int32_t padded) {
  if (!(tag & Value::heapBit))
    return mat_allocate_scalar(context, tag, payload, cls);
  if (!padded && asArray(payload)->hasSpareRows()) [[unlikely]]
    asArray(payload)->compact();
  return asArray(payload);
}

/// A copy of the header of `array` that is never released, for another thread
/// to count references in.
Array *mat_view(Array *room, const Array *array) {
  *room = *array;
  room->references = Array::immortal;
  room->flags &= ~Array::Borrowed;
  room->extra = nullptr;
  return room;
}

/// The same for the payload of a box.
uint64_t mat_view_box(Array *room, uint64_t tag, uint64_t payload) {
  return tag & Value::heapBit
             ? reinterpret_cast<uintptr_t>(mat_view(room, asArray(payload)))
             : payload;
}

int32_t mat_can_view(uint64_t tag, uint64_t payload) {
  return !(tag & Value::heapBit) ||
         (isPlain(asArray(payload)->cls) && !asArray(payload)->hasSpareRows());
}

int32_t mat_is_unique(const Array *array) { return array->isUnique(); }

const Value *mat_captures(const Array *handle) {
  return static_cast<const Value *>(handle->data);
}

/// Takes another reference to `array` if a result may be written over it.
int32_t mat_try_reuse(Array *array, int64_t rows, int64_t columns,
                      int64_t pages, int64_t volumes) {
  if (!array->isUnique() || array->flags & Array::KeepComplex ||
      array->extents[0] != rows || array->extents[1] != columns ||
      array->extents[2] != pages || array->extents[3] != volumes)
    return false;
  array->retain();
  return true;
}

int32_t mat_is(uint64_t tag, uint64_t payload, uint32_t classes, int32_t flags,
               int64_t leastRows, double low, double high) {
  if (!(classes >> (tag & 0xff) & 1) || tag == 0)
    return tag == 0 && (classes & 1);
  if (tag & Value::heapBit) {
    const Array *array = asArray(payload);
    if ((flags & abi::TestReal && array->flags & Array::Complex) ||
        (flags & abi::TestScalar && array->numel != 1) ||
        (flags & abi::TestMatrix && array->rank != 2) ||
        (flags & abi::TestColumn && array->extents[1] != 1) ||
        array->extents[0] < leastRows)
      return false;
  } else if (leastRows > 1) {
    return false;
  }
  if (!(flags & abi::TestRange))
    return true;
  // A range of another class is not worth testing; no is the safe answer.
  if (Class(tag & 0xff) != Class::Double)
    return false;
  uint64_t bits = mat_unbox_scalar(tag, payload);
  auto value = std::bit_cast<double>(bits);
  if (std::isnan(value))
    return !(flags & abi::TestNotNaN);
  return value >= low && value <= high &&
         !(flags & abi::TestWhole && value != std::floor(value)) &&
         !(flags & abi::TestNotNegativeZero && bits == uint64_t(1) << 63);
}

} // extern "C"
