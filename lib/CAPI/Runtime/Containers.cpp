// Text, cells and structs.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/CAPI/Host.h"
#include "MatDialect/Runtime/Struct.h"
#include "MatDialect/Runtime/Unicode.h"

using namespace mat::capi;
using namespace mat::runtime;

/// The value that `read` finds in `handle`.
template <typename Read>
static MatValue readFrom(MatValue handle, Read read) {
  if (!handle.ptr)
    return {};
  auto &[value, host] = unwrap(handle);
  return wrap(host, read(host, value));
}

/// Runs `action` on `handle`, where it may drop values.
template <typename Action>
static MatStatus actOn(MatValue handle, Action action) {
  if (!handle.ptr)
    return MatStatusError;
  auto &[value, host] = unwrap(handle);
  Scope scope(host);
  return wrap(action(host, value));
}

static Status checkElement(Host &host, const Value &array, bool hasRightClass,
                           int64_t position) {
  if (!hasRightClass)
    return refuse(host, "The array is not of the class that this call takes.");
  if (position < 0 || position >= array.numel())
    return refuse(host, "The position is outside of the array.");
  return Status::Ok;
}

static Status sendText(std::u16string_view text, MatTextCallback callback,
                       void *userData) {
  std::string bytes = toUtf8(text);
  callback(bytes.data(), bytes.size(), userData);
  return Status::Ok;
}

static MatValue createContainer(MatContext context, Class cls, intptr_t rank,
                                const int64_t *extents) {
  Host &host = unwrap(context);
  Result<Shape> shape = makeShape(host, rank, extents);
  return shape ? wrap(host, Value::create(*host.context, cls, *shape))
               : MatValue();
}

MatValue matCharsCreate(MatContext context, const char *text, size_t length) {
  return wrap(unwrap(context), Value::text(std::string_view(text, length)));
}

MatValue matStringsCreate(MatContext context, intptr_t rank,
                          const int64_t *extents) {
  return createContainer(context, Class::String, rank, extents);
}

MatStatus matTextGet(MatValue text, MatTextCallback callback, void *userData) {
  return actOn(text, [&](Host &host, Value &value) {
    return isText(value)
               ? sendText(textOf(value), callback, userData)
               : refuse(host, "The value is no char row or string scalar.");
  });
}

MatValue matCellCreate(MatContext context, intptr_t rank,
                       const int64_t *extents) {
  return createContainer(context, Class::Cell, rank, extents);
}

static bool hasElements(const Value &value) {
  return value.is(Class::Cell) || value.is(Class::String);
}

MatValue matElementGet(MatValue array, int64_t position) {
  return readFrom(array, [&](Host &host, Value &value) -> Result<Value> {
    MAT_TRY(checkElement(host, value, hasElements(value), position));
    const Value &element = value.data<Value>()[position];
    return element.isDefined() ? element : Value::empty();
  });
}

MatStatus matElementSet(MatValue array, int64_t position, MatValue element) {
  return actOn(array, [&](Host &host, Value &value) {
    MAT_TRY(checkElement(host, value, hasElements(value), position));
    Value stored = MAT_TRY(take(host, element));
    if (value.is(Class::String) && !isCharRow(stored))
      return refuse(host, "An element of a string array must be a char row.");
    MAT_TRY(value.makeUnique(*host.context));
    value.mutableData<Value>()[position] = std::move(stored);
    return Status::Ok;
  });
}

MatValue matStructCreate(MatContext context, intptr_t rank,
                         const int64_t *extents) {
  return createContainer(context, Class::Struct, rank, extents);
}

intptr_t matStructGetNumFields(MatValue structure) {
  const Value &value = getValue(structure);
  return value.is(Class::Struct) ? fieldNames(value).size() : 0;
}

static Status checkField(MatValue structure, intptr_t field) {
  return field >= 0 && field < matStructGetNumFields(structure)
             ? Status::Ok
             : refuse(unwrap(structure).host, "There is no such field.");
}

MatStatus matStructGetFieldName(MatValue structure, intptr_t field,
                                MatTextCallback callback, void *userData) {
  return actOn(structure, [&](Host &, Value &value) {
    MAT_TRY(checkField(structure, field));
    return sendText(fieldNames(value)[field], callback, userData);
  });
}

MatValue matStructGetFieldAt(MatValue structure, int64_t position,
                             intptr_t field) {
  return readFrom(structure, [&](Host &host, Value &value) -> Result<Value> {
    MAT_TRY(checkElement(host, value, value.is(Class::Struct), position));
    MAT_TRY(checkField(structure, field));
    return fieldAt(value, field, position);
  });
}

MatValue matStructGetField(MatValue structure, int64_t position,
                           const char *name) {
  const Value &value = getValue(structure);
  return matStructGetFieldAt(
      structure, position,
      value.is(Class::Struct) ? findField(value, toUtf16(name)) : -1);
}

MatStatus matStructSetField(MatValue structure, int64_t position,
                            const char *name, MatValue content) {
  return actOn(structure, [&](Host &host, Value &value) {
    MAT_TRY(checkElement(host, value, value.is(Class::Struct), position));
    Value stored = MAT_TRY(take(host, content));
    std::u16string field = toUtf16(name);
    MAT_TRY(checkFieldName(*host.context, field));
    return setField(*host.context, value, field, std::move(stored), position);
  });
}
