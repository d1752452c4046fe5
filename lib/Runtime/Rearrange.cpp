// Reshaping, gathering and copying the elements of any class.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Rearrange.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Loan.h"
#include "MatDialect/Runtime/Object.h"
#include "MatDialect/Runtime/SparseStorage.h"
#include "Selection.h"

namespace mat::runtime {

/// A copy of no more than this costs less than a view.
constexpr int64_t maxCopiedBytes = 416;

Result<Value> reshape(Context &context, Value value, const Shape &shape) {
  if (value.shape() == shape)
    return value;
  if (value.is(Class::Sparse))
    return sparseStorage(value).reshape(context, value, shape);
  if (countOf(shape) > maxElements)
    return raiseOutOfMemory(context);
  if (isPlain(value.cls()) && !value.array()->isUnique() &&
      value.numel() * int64_t(elementSize(value)) > maxCopiedBytes)
    value = makeView(std::move(value));
  else
    MAT_TRY(value.makeUnique(context));
  (void)value.data<char>();
  setShape(value.array(), shape);
  return value;
}

Result<Value> createLike(Context &context, const Value &model,
                         const Shape &shape) {
  Value result = MAT_TRY(allocateLike(context, model, shape, /*zeroed=*/true));
  if (result.is(Class::Object))
    MAT_TRY(objectClass(result).fillGaps(context, result));
  return preferInline(std::move(result));
}

Result<Value> elementAt(Context &context, const Value &value,
                        int64_t position) {
  if (value.isScalar() && !value.isComplex())
    return preferInline(value);
  if (isPlain(value.cls()))
    return visitElements(value, [&]<typename T>(T) {
      return Value::of(value.data<T>()[position]);
    });
  return indexElements(context, value, std::array{Value::number(position + 1)});
}

Result<Value> gather(Context &context, const Value &value,
                     std::span<const int64_t> positions, const Shape &shape) {
  if (value.is(Class::Function) && positions.size() == 1)
    return value;
  if (value.is(Class::Sparse)) {
    Value subscript = MAT_TRY(Value::create(context, Class::Double, shape));
    for (size_t k = 0; k < positions.size(); ++k)
      subscript.mutableData<double>()[k] = positions[k] + 1;
    return reshape(context,
                   MAT_TRY(indexElements(context, value, {&subscript, 1})),
                   shape);
  }
  Value result = MAT_TRY(allocateLike(context, value, shape));
  if (holdsValues(value.cls()))
    for (size_t k = 0; k < positions.size(); ++k)
      copyElements(value, positions[k], result, k, 1);
  else
    visitSize(elementSize(value), [&]<typename T>(T) {
      const T *source = value.data<T>();
      T *target = result.mutableData<T>();
      for (int64_t position : positions)
        *target++ = source[position];
    });
  result.narrowComplex();
  return preferInline(std::move(result));
}

void copyElements(const Value &source, int64_t from, Value &target, int64_t to,
                  int64_t count) {
  if (holdsValues(source.cls())) {
    int64_t width = unitsPerElement(source);
    std::copy_n(source.data<Value>() + from * width, count * width,
                target.mutableData<Value>() + to * width);
  } else if (count > 0) {
    size_t size = elementSize(source);
    memcpy(target.mutableData<char>() + to * size,
           source.data<char>() + from * size, count * size);
  }
}

} // namespace mat::runtime
