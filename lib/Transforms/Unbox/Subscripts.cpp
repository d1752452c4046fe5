// sub2ind and ind2sub, for one element of a matrix.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Unboxer.h"

using namespace mlir;
using namespace mat;
using namespace mat::unbox;

using Predicate = TypedBuilder::Predicate;

Values Unboxer::lowerSubscripts(BuiltinOp op) {
  bool joins = op.getName() == "sub2ind" && op.getNumOperands() == 3 &&
               op.getNumResults() == 1;
  if (!joins && (op.getName() != "ind2sub" || op.getNumOperands() != 2 ||
                 op.getNumResults() != 2))
    return {};
  // The number of elements must not overflow.
  Interval range = getFact(op.getOperand(0)).range;
  auto measure = stripCasts(op.getOperand(0)).getDefiningOp<BuiltinOp>();
  bool isOfArray = measure && measure.getName() == "size";
  Values size = getIntegers(op.getOperand(0)), offsets;
  if (size.size() != 2 || range.low < 0 || (!isOfArray && range.high > 0x1p31))
    return {};
  Value one = builder.integer(1), count = builder.product(size);
  Value isValid = builder.compare(Predicate::ult, builder.subtract(count, one),
                                  builder.integer(runtime::maxElements));
  for (auto [subscript, extent] :
       llvm::zip(op.getArguments().drop_front(), size)) {
    Value index = getInteger(subscript);
    if (!index)
      return {};
    offsets.push_back(builder.subtract(index, one));
    isValid = builder.both(
        isValid, builder.compare(
                     Predicate::ult, offsets.back(),
                     joins ? extent : builder.integer(runtime::maxElements)));
  }
  CheckOp::create(builder, isValid, "MATLAB:sub2ind:IndexOutOfRange",
                  "Out of range subscript.");
  if (joins)
    return {builder.add(builder.linearize(offsets, size), one)};
  Value rows = builder.maximum(size.front(), one);
  return {
      builder.add(builder.createOrFold<arith::RemUIOp>(offsets.front(), rows),
                  one),
      builder.add(builder.createOrFold<arith::DivUIOp>(offsets.front(), rows),
                  one)};
}
