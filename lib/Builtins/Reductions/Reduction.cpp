// Reads the dimensions and options of a reduction.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reductions/Reduction.h"
#include "Arrays/Strided.h"

namespace mat::runtime {

static Status readOption(const Call &call, const char *function,
                         const Value &option, unsigned allows,
                         Reduction &reduction) {
  auto find = [&](Reduction::Allows kind, Words words) {
    return allows & kind ? findOption(option, words) : -1;
  };
  if (int nan = find(Reduction::NanFlag, {"includenan", "omitnan",
                                          "includemissing", "omitmissing"});
      nan >= 0)
    reduction.omitNan = nan % 2;
  else if (int output =
               find(Reduction::OutputClass, {"default", "double", "native"});
           output >= 0)
    reduction.output = Reduction::Output(output);
  else if (int direction = find(Reduction::Direction, {"forward", "reverse"});
           direction >= 0)
    reduction.reverse = direction;
  else if (find(Reduction::Linear, {"linear"}) == 0)
    reduction.linear = true;
  else
    return raiseUnsupportedOption(call.context, function, option);
  return Status::Ok;
}

static Result<std::vector<int64_t>> readDimensions(Context &context,
                                                   const Value &value) {
  auto dimensions = MAT_TRY(toWholes(context, value, "The dimensions"));
  for (int64_t &dim : dimensions)
    --dim;
  std::sort(dimensions.begin(), dimensions.end());
  if (dimensions[0] < 0 ||
      std::adjacent_find(dimensions.begin(), dimensions.end()) !=
          dimensions.end())
    return context.raise("MATLAB:getdimarg:invalidDim",
                         "The dimensions must be distinct positive integers.");
  return dimensions;
}

Result<Value> Reduction::arrange(Context &context, const Value &value) const {
  if (dimensions.empty())
    return value;
  std::vector<int64_t> order = dimensions;
  for (int64_t dim = 0; dim < value.rank(); ++dim)
    if (!std::binary_search(dimensions.begin(), dimensions.end(), dim))
      order.push_back(dim);
  return permute(context, value, order);
}

Result<Reduction> readReduction(const Call &call, const char *function,
                                int first, unsigned allows) {
  Context &context = call.context;
  const Value &x = call[0];
  MAT_TRY(requirePlain(context, function, x));
  bool several = allows & Reduction::Dimensions;
  Reduction reduction;
  int next = first;
  if (next >= call.nargin() && x.isVector() && !x.isScalar()) {
    reduction.input = x;
    reduction.slices.length = x.numel();
    reduction.shape = {1, 1};
    reduction.dimension = x.rows() == 1;
    return reduction;
  }
  bool isGiven = next < call.nargin() && !call[next].is(Class::Char);
  if (isGiven && several && call[next].numel() > 1)
    reduction.dimensions = MAT_TRY(readDimensions(context, call[next++]));
  else if (isGiven)
    reduction.dimension = MAT_TRY(toDimension(context, call[next++]));
  else if (several && next < call.nargin() && isOption(call[next], "all"))
    ++next;
  else if (!several || x.rank() > 2 || x.rows() != 0 || x.columns() != 0)
    reduction.dimension = firstNonSingleton(x);
  for (; next < call.nargin(); ++next)
    MAT_TRY(readOption(call, function, call[next], allows, reduction));

  Shape shape = x.shape();
  reduction.input = MAT_TRY(reduction.arrange(context, x));
  if (reduction.dimension) {
    reduction.shape =
        MAT_TRY(withExtent(context, shape, *reduction.dimension, 1));
    reduction.slices = Slices(shape, *reduction.dimension);
    return reduction;
  }
  reduction.shape = reduction.dimensions.empty() ? Shape(1, 1) : shape;
  for (int64_t dim : reduction.dimensions)
    reduction.shape = MAT_TRY(withExtent(context, reduction.shape, dim, 1));
  reduction.slices.pages = reduction.shape.numel();
  reduction.slices.length =
      x.numel() / std::max<int64_t>(reduction.slices.pages, 1);
  return reduction;
}

Result<Value> replaceNan(Context &context, const Value &value, double number) {
  if (!isFloat(value.cls()))
    return value;
  Value result = MAT_TRY(createAs(context, value, value.shape()));
  visitFloat(value, [&]<typename T>(T) {
    std::replace_copy_if(value.data<T>(), value.data<T>() + value.numel(),
                         result.mutableData<T>(), kernels::isnanKernel<T>,
                         kernels::convert<T>(number));
  });
  return result;
}

} // namespace mat::runtime
