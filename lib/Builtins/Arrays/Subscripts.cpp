// Converting between subscripts and linear indices.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Arrays/Subscripts.h"

using namespace mat;
using namespace mat::runtime;

Result<std::vector<int64_t>>
mat::runtime::linearPositions(Context &context, const Shape &shape,
                              std::span<const Value> subscripts) {
  int64_t count = subscripts[0].numel();
  for (const Value &subscript : subscripts)
    count = subscript.isScalar() ? count : subscript.numel();
  std::vector<int64_t> positions(count);
  for (int64_t dim = 0; const Value &subscript : subscripts) {
    if (subscript.numel() != count && !subscript.isScalar())
      return context.raise("MATLAB:sub2ind:SubscriptVectorSize",
                           "The subscripts must all have the same size.");
    int64_t stride = shape.product(0, dim);
    int64_t extent =
        &subscript == &subscripts.back() ? shape.product(dim) : shape[dim];
    const double *next = subscript.data<double>();
    for (int64_t step = !subscript.isScalar(); int64_t &position : positions) {
      int64_t along = toPosition(*next, extent);
      if (along < 0)
        return context.raise("MATLAB:sub2ind:IndexOutOfRange",
                             "Out of range subscript.");
      position += along * stride;
      next += step;
    }
    ++dim;
  }
  return positions;
}

static Result<Shape> readSize(Context &context, const Value &size) {
  if (size.isScalar())
    return Shape(MAT_TRY(toCount(context, size, "The size")), 1);
  Shape shape = MAT_TRY(toShape(context, std::span(&size, 1)));
  if (shape.numel() > maxElements)
    return raiseOutOfMemory(context);
  return shape;
}

MAT_BUILTIN(sub2ind, .arguments = {2, many}, .classes = "double",
            .shape = "#, A, A -> A || #, A, A, A -> A", .range = "position",
            .summary = "The linear indices of subscripts.") {
  Context &context = call.context;
  Shape shape = call[1].shape();
  std::vector<Value> subscripts;
  for (const Value &subscript : call.args.subspan(1)) {
    subscripts.push_back(MAT_TRY(toDoubles(context, "sub2ind", subscript)));
    if (shape.numel() == 1)
      shape = subscript.shape();
    if (!subscript.isScalar() && subscript.shape() != shape)
      return context.raise("MATLAB:sub2ind:SubscriptVectorSize",
                           "The subscripts must all have the same size.");
  }
  auto positions = MAT_TRY(linearPositions(
      context, MAT_TRY(readSize(context, call[0])), subscripts));
  return call.result(makeIndices(context, positions, shape));
}

MAT_BUILTIN(ind2sub, .arguments = {2, 2}, .results = many, .classes = "double",
            .shape = "#, A -> A", .range = "position",
            .summary = "The subscripts of linear indices.") {
  Context &context = call.context;
  Shape size = MAT_TRY(readSize(context, call[0]));
  Value indices = MAT_TRY(toDoubles(context, "ind2sub", call[1]));
  Shape shape = indices.shape();
  // As in MATLAB, the last subscript may lie beyond its extent.
  auto rest =
      MAT_TRY(linearPositions(context, {size.numel() == 0 ? 0 : maxElements, 1},
                              std::span(&indices, 1)));
  int last = std::max(call.nargout, 1) - 1;
  for (int dim = 0; dim < last; ++dim) {
    call.outs[dim] = MAT_TRY(createOf<double>(context, shape));
    double *subscript = call.outs[dim].mutableData<double>();
    for (int64_t extent = size[dim]; int64_t &position : rest) {
      *subscript++ = double(position % extent + 1);
      position /= extent;
    }
  }
  call.outs[last] = MAT_TRY(makeIndices(context, rest, shape));
  return Status::Ok;
}
