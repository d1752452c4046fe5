// Arrays whose elements belong to another, or to the host.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_LOAN_H
#define MATDIALECT_RUNTIME_LOAN_H

#include "MatDialect/Runtime/Value.h"

namespace mat::runtime {

/// The `extra` of a Borrowed array. Those on the same elements form a ring.
struct Loan : Extra {
  ~Loan() override;

  Array *borrower = nullptr;
  /// The array that has the elements, or else the host's loan of them.
  Value lender;
  Extra *fromHost = nullptr;
  Loan *previous = this, *next = this;
};

/// Another header on the elements of a plain array.
Value makeView(Value value);

/// Moves all that still see the host's elements of `array` to a copy.
void endLoan(Array *array);

} // namespace mat::runtime

#endif // MATDIALECT_RUNTIME_LOAN_H
