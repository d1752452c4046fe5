// How operations describe themselves to the runtime.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Conversion/Encoding.h"

#include "MatDialect/ABI/ABI.h"
#include "MatDialect/IR/Hints.h"

using namespace mlir;
using namespace mat;

int32_t mat::getTestFlags(const Fact &fact) {
  const Interval &range = fact.range;
  Fact anyElement = fact;
  anyElement.range = Interval();
  bool hasRange =
      fact.shape.isScalar() && range != anyElement.normalized().range;
  return fact.isReal() * abi::TestReal |
         fact.shape.isScalar() * abi::TestScalar |
         (fact.shape.rank() == 2u) * abi::TestMatrix |
         fact.shape.isColumn() * abi::TestColumn | hasRange * abi::TestRange |
         !range.mayBeFraction * abi::TestWhole |
         !range.mayBeNaN * abi::TestNotNaN |
         !range.mayBeNegativeZero * abi::TestNotNegativeZero;
}

int32_t mat::getPathFlags(Operation *op) {
  auto index = dyn_cast<IndexOp>(op);
  auto assign = dyn_cast<AssignOp>(op);
  return op->hasAttr("zero_based") * abi::ZeroBased |
         (assign && assign.getFixedSize()) * abi::FixedSize |
         (index && isa<ListType>(index.getType(0))) * abi::GivesList |
         (index && index.getNargout()) * abi::Counted |
         op->hasAttr(onlyOneAttribute) * abi::OnlyOne;
}
