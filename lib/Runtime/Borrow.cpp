// Arrays over the host's memory.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Embedding.h"
#include "MatDialect/Runtime/Errors.h"
#include "Storage.h"

using namespace mat::runtime;

Result<Value> mat::runtime::borrowArray(Context &context, Class cls,
                                        bool complex, const Shape &shape,
                                        const void *data, Extra *owner) {
  Array *array =
      countOf(shape) <= maxElements ? tryAllocate(cls, complex, 0) : nullptr;
  if (!array) {
    release(owner);
    return raiseOutOfMemory(context);
  }
  setShape(array, shape);
  if (array->numel > 0)
    array->data = const_cast<void *>(data);
  array->capacity = array->numel;
  array->flags |= Array::Borrowed;
  array->extra = owner;
  return Value::adopt(array);
}
