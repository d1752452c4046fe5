// Handles to values, and plain arrays.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/CAPI/Host.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Dispatch.h"

#include <cmath>

using namespace mat;
using namespace mat::capi;
using namespace mat::runtime;

static_assert(int(MatClassChar) == int(Class::Char) &&
              int(MatClassObject) == int(Class::Object) &&
              int(MatStatusError) == int(Status::Error));

const Value &capi::getValue(MatValue value) {
  [[clang::no_destroy]] static constinit const Value undefined;
  return value.ptr ? unwrap(value).value : undefined;
}

MatValue capi::wrap(Host &host, Result<Value> value) {
  if (!value || !value->isDefined())
    return {};
  host.retain();
  Handle *handle = host.numSpare ? host.spare[--host.numSpare].release()
                                 : new Handle{{}, host};
  handle->value = std::move(*value);
  return {handle};
}

Result<Value> capi::take(Host &host, MatValue value) {
  if (!value.ptr)
    return refuse(host, "A value is null.");
  if (&unwrap(value).host != &host)
    return refuse(host, "A value belongs to another context.");
  return unwrap(value).value;
}

Result<Shape> capi::makeShape(Host &host, intptr_t rank,
                              const int64_t *extents) {
  if (rank < 0 || rank > Shape::maxRank)
    return refuse(host, "An array has from 0 to 32 dimensions.");
  std::span all(extents, rank);
  if (std::ranges::any_of(all, [](int64_t extent) { return extent < 0; }))
    return refuse(host, "An extent is negative.");
  return rank == 0 ? Shape(1, 1) : Shape(all);
}

MatValue matValueCopy(MatValue value) {
  return value.ptr ? wrap(unwrap(value).host, getValue(value)) : value;
}

void matValueDestroy(MatValue value) {
  if (!value.ptr)
    return;
  Handle &handle = unwrap(value);
  Host &host = handle.host;
  {
    std::optional<Scope> scope;
    if (holdsValues(handle.value.cls()))
      scope.emplace(host);
    handle.value = Value();
  }
  if (host.numSpare < std::size(host.spare))
    host.spare[host.numSpare++].reset(&handle);
  else
    delete &handle;
  host.release();
}

MatClass matValueGetClass(MatValue value) {
  return MatClass(getValue(value).cls());
}

const char *matValueGetClassName(MatValue value) {
  return value.ptr ? className(getValue(value)) : "";
}

bool matValueIsComplex(MatValue value) { return getValue(value).isComplex(); }

intptr_t matValueGetRank(MatValue value) { return getValue(value).rank(); }

int64_t matValueGetExtent(MatValue value, intptr_t dimension) {
  return value.ptr && dimension >= 0 ? getValue(value).extent(dimension) : 0;
}

int64_t matValueGetNumElements(MatValue value) {
  return value.ptr ? getValue(value).numel() : 0;
}

MatValue matDoubleCreate(MatContext context, double number) {
  return wrap(unwrap(context), Value::number(number));
}

MatValue matLogicalCreate(MatContext context, bool truth) {
  return wrap(unwrap(context), Value::of(truth));
}

static Status checkPlain(Host &host, MatClass cls, bool isComplex) {
  if (cls < MatClassDouble || cls > MatClassChar)
    return refuse(host, "The class of an array's elements must be plain.");
  if (isComplex && !isFloat(Class(cls)))
    return refuse(host, "Only doubles and singles may be complex.");
  return Status::Ok;
}

/// Nothing says that any imaginary part of the host's is other than zero.
static Value keepComplex(Value value) {
  if (value.isComplex())
    value.array()->flags |= Array::KeepComplex;
  return value;
}

MatValue matArrayCreate(MatContext context, MatClass cls, bool isComplex,
                        intptr_t rank, const int64_t *extents,
                        const void *data) {
  Host &host = unwrap(context);
  return wrap(host, [&]() -> Result<Value> {
    MAT_TRY(checkPlain(host, cls, isComplex));
    Shape shape = MAT_TRY(makeShape(host, rank, extents));
    Value array = MAT_TRY((data ? Value::create : Value::zeros)(
        *host.context, Class(cls), shape, isComplex));
    if (data && !array.isEmpty())
      memcpy(array.mutableData<char>(), data,
             array.numel() * elementSize(array));
    return keepComplex(std::move(array));
  }());
}

MatValue matArrayBorrow(MatContext context, MatClass cls, bool isComplex,
                        intptr_t rank, const int64_t *extents, const void *data,
                        MatDeleter deleter, void *userData) {
  Host &host = unwrap(context);
  auto owner = std::make_unique<UserData>(deleter, userData);
  return wrap(host, [&]() -> Result<Value> {
    MAT_TRY(checkPlain(host, cls, isComplex));
    Shape shape = MAT_TRY(makeShape(host, rank, extents));
    if (shape.numel() > 0 &&
        (!data || reinterpret_cast<uintptr_t>(data) % elementSize(Class(cls))))
      return refuse(host, "The elements are missing, or not aligned.");
    return keepComplex(MAT_TRY(borrowArray(*host.context, Class(cls), isComplex,
                                           shape, data, owner.release())));
  }());
}

void matArrayEndBorrow(MatValue array) {
  const Value &value = getValue(array);
  if (value.isHeap() && value.array()->flags & Array::Borrowed)
    endLoan(value.array());
}

const void *matArrayGetData(MatValue array) {
  const Value &value = getValue(array);
  return isPlain(value.cls()) ? value.data<char>() : nullptr;
}

void *matArrayGetMutableData(MatValue array) {
  if (!isPlain(getValue(array).cls()))
    return nullptr;
  auto &[value, host] = unwrap(array);
  if (failed(value.makeUnique(*host.context)))
    return nullptr;
  value = keepComplex(std::move(value));
  return value.mutableData<char>();
}

double matArrayGetDouble(MatValue array, int64_t position) {
  const Value &value = getValue(array);
  return isPlain(value.cls()) && position >= 0 && position < value.numel()
             ? elementAsDouble(value, position)
             : NAN;
}
