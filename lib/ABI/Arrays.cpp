// The slow paths of typed code, and its errors.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Operands.h"

#include "MatDialect/Builtins/Assertions.h"
#include "MatDialect/Runtime/Allocation.h"
#include "MatDialect/Runtime/Control.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Dispatch.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Program.h"

using namespace mat;
using namespace mat::runtime;

static_assert(offsetof(Array, numel) == 16 && offsetof(Array, data) == 72 &&
                  offsetof(Context, stackLimit) == 0,
              "lib/Conversion/MatToLLVM mirrors these layouts");

/// Gives up the reference of `value`, on the heap even if it was inline.
static Array *toArray(Context &context, Value value) {
  if (value.isHeap()) {
    value.array()->retain();
    return value.array();
  }
  Array *array = allocateArray(context, value.cls(), false,
                               std::array<int64_t, 2>{1, 1}, false);
  if (array)
    std::memcpy(array->data, value.data<char>(), elementSize(value.cls()));
  return array;
}

/// `what` is not null for the test of `&&` and `||`.
MAT_BOXED_OPERATION(mat_truth) {
  return abi::give(outs,
                   Value::of(MAT_TRY(what ? toLogicalScalar(context, args[0])
                                          : isTrue(context, args[0]))));
}

MAT_BOXED_OPERATION(mat_range_count) {
  return abi::give(
      outs, Value::of(MAT_TRY(rangeCount(context, args[0], args[1], args[2]))));
}

MAT_BOXED_OPERATION(mat_range_element) {
  return abi::give(outs, rangeElement(args[0], args[1], args[2],
                                      int64_t(elementAsDouble(args[3]))));
}

/// Boxes a complex array, which it takes over.
MAT_BOXED_OPERATION(mat_narrow) {
  return abi::updateInPlace(args[0], outs, [&](Value &value) {
    if (value.array()->flags & Array::KeepComplex) {
      MAT_TRY(value.makeUnique(context));
      value.array()->flags &= ~Array::KeepComplex;
    }
    value.narrowComplex();
    return Status::Ok;
  });
}

/// Takes over a value, and gives it stored as complex. `what` holds the class.
MAT_BOXED_OPERATION(mat_widen) {
  return abi::updateInPlace(args[0], outs, [&](Value &value) {
    if (!value.isDefined())
      value = Value::empty(Class(*static_cast<const int32_t *>(what)));
    if (!value.isComplex())
      value = MAT_TRY(makeComplex(context, value));
    return Status::Ok;
  });
}

extern "C" {

uint64_t mat_load_scalar(const Array *array) {
  uint64_t bits = 0;
  std::memcpy(&bits, array->data, elementSize(array->cls));
  return bits;
}

Array *mat_allocate_scalar(Context &context, uint64_t tag, uint64_t payload,
                           int32_t cls) {
  Array *array =
      allocateArray(context, Class(cls), false,
                    std::array<int64_t, 2>{tag != 0, tag != 0}, false);
  if (!array)
    std::abort(); // Not even a header was to be had, so neither is an error.
  if (tag)
    std::memcpy(array->data, &payload, elementSize(Class(cls)));
  return array;
}

void mat_box_complex(Value *out, double real, double imaginary,
                     int32_t isSingle) {
  std::complex<double> number(real, imaginary);
  new (out) Value(isSingle ? Value::of(std::complex<float>(number))
                           : Value::of(number));
}

void mat_unbox_complex(const Value *value, std::complex<double> *out) {
  *out = elementAsComplex(*value);
}

// These give null after raising an error, and then take over nothing.

Array *mat_allocate(Context &context, int32_t cls, int32_t complex,
                    int32_t zeroed, int64_t rows, int64_t columns,
                    int64_t pages, int64_t volumes) {
  std::array extents{rows, columns, pages, volumes};
  return allocateArray(
      context, Class(cls), complex,
      std::span(extents).first(pages == 1 && volumes == 1 ? 2 : 4), zeroed);
}

/// Copies an array that is not unique.
Array *mat_refute_unique(Context &context, Array *) {
  (void)refute(context, "an array has no other reference");
  return nullptr;
}

Array *mat_unshare(Context &context, Array *array) {
  array->retain();
  Value copy = Value::adopt(array);
  Array *unique = failed(copy.makeUnique(context))
                      ? nullptr
                      : toArray(context, std::move(copy));
  if (unique)
    array->release();
  return unique;
}

/// Grows to at least the extents given, or if `columns` is negative to `rows`
/// elements.
Array *mat_grow(Context &context, Array *array, int32_t padded, int64_t rows,
                int64_t columns, int64_t pages, int64_t volumes) {
  std::array extents{rows, columns, pages, volumes};
  if (columns < 0) {
    bool isMatrix = array->rank == 2,
         isColumn = array->extents[1] == 1 && array->extents[0] > 1;
    if (!isMatrix || (!isColumn && array->extents[0] > 1)) {
      (void)context.raise("MATLAB:indexed_matrix_cannot_be_resized",
                          "Attempt to grow array along ambiguous dimension.");
      return nullptr;
    }
    extents = {isColumn ? rows : 1, isColumn ? 1 : rows, 1, 1};
  } else {
    for (size_t dim = 0; dim < extents.size(); ++dim)
      extents[dim] = std::max(extents[dim], array->extents[dim]);
  }
  if (array->isUnique() && extents[2] == 1 && extents[3] == 1 &&
      appendWithinCapacity(array, extents[0], extents[1], padded))
    return array;
  if (array->isUnique())
    return failed(growArray(context, array, Shape(extents), padded)) ? nullptr
                                                                     : array;
  array->retain();
  Array *copy = mat_unshare(context, array);
  if (!copy || failed(growArray(context, copy, Shape(extents), padded))) {
    (copy ? copy : array)->release();
    return nullptr;
  }
  array->release();
  return copy;
}

void mat_compact(Array *array) {
  if (array->hasSpareRows())
    array->compact();
}

[[gnu::cold]] void mat_raise(Context &context, const char *identifier,
                             const char *message) {
  (void)context.raise(identifier, "%s", message);
}

[[gnu::cold]] void mat_raise_index(Context &context, int64_t index,
                                   int64_t extent, int32_t position,
                                   int32_t count) {
  (void)(index < 0 ? raiseBadSubscript(context, position, count)
                   : raiseOutOfBounds(context, position, count, extent));
}

[[gnu::cold]] void mat_raise_undefined(Context &context, const char *name,
                                       int32_t isParameter) {
  (void)(isParameter ? raiseNotEnoughInputs(context)
                     : raiseUndefinedVariable(context, name));
}

[[gnu::cold]] void mat_raise_unassigned(Context &context, const char *name,
                                        const char *function) {
  Callable callee{function, nullptr, 0, 1};
  Value result, out;
  Call call{context, 1, &out, {}};
  (void)deliverResults(callee, &name, &result, call);
}

[[gnu::cold]] void mat_raise_stop(Context &context) {
  (void)context.checkStack();
}

[[gnu::cold]] void mat_trace(Context &context, const char *function,
                             const char *file, int32_t line) {
  addStackEntry(context, function, file, line);
}

void mat_count(int32_t event) {
  Statistics &counts = statistics();
  ++(event == abi::TypeTest      ? counts.typeTests
     : event == abi::BoundsCheck ? counts.boundsChecks
                                 : counts.boxes);
}

} // extern "C"
