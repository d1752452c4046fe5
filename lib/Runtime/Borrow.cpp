// Arrays over another's memory, or the host's.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Embedding.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Loan.h"
#include "Storage.h"

using namespace mat::runtime;

Result<Value> mat::runtime::borrowArray(Context &context, Class cls,
                                        bool complex, const Shape &shape,
                                        const void *data, Loan *owner) {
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
  owner->borrower = array;
  return Value::adopt(array);
}

Loan::~Loan() {
  previous->next = next;
  next->previous = previous;
  release(fromHost);
}

Value mat::runtime::makeView(Value value) {
  Array *view = allocate(value.cls(), value.isComplex(), 0);
  view->data = value.mutableData<char>();
  view->capacity = value.numel();
  view->flags = value.array()->flags | Array::Borrowed;
  auto *loan = new Loan;
  view->extra = loan;
  loan->borrower = view;
  if (value.array()->flags & Array::Borrowed) {
    auto *first = static_cast<Loan *>(value.array()->extra);
    loan->lender = first->lender;
    if (!first->lender.isDefined())
      loan->fromHost = retain(first->fromHost ? first->fromHost : first);
    loan->previous = first;
    loan->next = std::exchange(first->next, loan);
    loan->next->previous = loan;
  } else {
    loan->lender = std::move(value);
  }
  return Value::adopt(view);
}

void mat::runtime::endLoan(Array *array) {
  auto *first = static_cast<Loan *>(array->extra);
  if (array->references == 1 && first->next == first)
    return;
  bool isComplex = array->flags & Array::Complex;
  Value copy = Value::adopt(allocate(array->cls, isComplex, array->numel));
  memcpy(copy.array()->data, array->data,
         array->numel * elementSize(array->cls, isComplex));
  Loan *loan = first;
  do {
    loan->borrower->data = copy.array()->data;
    loan->lender = copy;
    loan = loan->next;
  } while (loan != first);
}
