// Testing, counting and finding the elements that are not zero.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Masks.h"
#include "Reductions/Reduction.h"

MAT_USE_BUILTIN(ne);

using namespace mat;
using namespace mat::runtime;

Result<Value> mat::runtime::nonzeroMask(Context &context, const Value &value) {
  if (value.is(Class::Logical))
    return value;
  return callBuiltin(context, mat_builtin_ne, {value, Value::number(0)});
}

/// `any`, which looks for a true element, or `all`, for a false one.
static Status search(Call &call, const char *function, bool sought) {
  Context &context = call.context;
  if (call.nargin() == 1 && call[0].isScalar() && call[0].is(Class::Logical))
    return call.result(call[0]);
  Reduction reduction =
      MAT_TRY(readReduction(call, function, 1, Reduction::Dimensions));
  Value mask = MAT_TRY(nonzeroMask(
      context, sought ? MAT_TRY(replaceNan(context, reduction.input, 0))
                      : reduction.input));
  Value result = MAT_TRY(createOf<bool>(context, reduction.shape));
  auto [stride, length, pages] = reduction.slices;
  const auto *input = mask.data<uint8_t>();
  auto *answers = result.mutableData<uint8_t>();
  if (stride == 1 && length > 16)
    for (int64_t page = 0; page < pages; ++page)
      answers[page] =
          sought == bool(std::memchr(input + page * length, sought, length));
  else if (sought)
    foldSlices(input, answers, reduction.slices, uint8_t(0), std::bit_or());
  else
    foldSlices(input, answers, reduction.slices, uint8_t(1), std::bit_and());
  return call.result(std::move(result));
}

MAT_BUILTIN(any, .arguments = {1, 2}, .classes = "logical",
            .shape = MAT_REDUCED_SHAPE,
            .summary = "Whether any element is neither zero nor NaN.") {
  return search(call, "any", true);
}

MAT_BUILTIN(all, .arguments = {1, 2}, .classes = "logical",
            .shape = MAT_REDUCED_SHAPE,
            .summary = "Whether no element is zero.") {
  return search(call, "all", false);
}

MAT_BUILTIN(nnz, .arguments = {1, 1}, .classes = "double", .shape = "# -> $",
            .range = "count", .summary = "How many elements are not zero.") {
  MAT_TRY(requirePlain(call.context, "nnz", call[0]));
  Value mask = MAT_TRY(nonzeroMask(call.context, call[0]));
  return call.result(
      Value::number(double(countTrue(mask.data<bool>(), mask.numel()))));
}

namespace {
/// The true elements to list: `count` of them, from position `first` on.
struct Selection {
  int64_t first, count;
};
} // namespace

static Selection select(std::span<const bool> mask, int64_t limit, bool last) {
  auto length = int64_t(mask.size());
  if (limit >= length)
    return {0, countTrue(mask.data(), length)};
  int64_t count = 0;
  if (last) {
    for (; length > 0 && count < limit; --length)
      count += mask[length - 1];
    return {length, count};
  }
  constexpr int64_t blockLength = 256;
  for (int64_t k = 0; k < length && count < limit; k += blockLength)
    count += countTrue(&mask[k], std::min(blockLength, length - k));
  return {0, std::min(count, limit)};
}

static Shape foundShape(const Value &x, int64_t count) {
  if (count == 0 && (x.isScalar() || x.shape() == Shape(0, 0)))
    return {0, 0};
  return vectorShape(count, isRow(x));
}

MAT_BUILTIN(find, .arguments = {1, 3}, .results = 3,
            .classes = "double, double, same", .shape = "#* -> [?,?]",
            .range = "position, position, selected",
            .summary = "Where the elements are not zero.") {
  Context &context = call.context;
  const Value &x = call[0];
  MAT_TRY(requirePlain(context, "find", x));
  if (call.nargin() == 2 && call.nargout <= 1 && x.is(Class::Logical) &&
      call[1].is(Class::Double) && !call[1].isHeap() &&
      *call[1].data<double>() == 1)
    if (const void *first = std::memchr(x.data<bool>(), true, x.numel()))
      return call.result(Value::number(
          double(static_cast<const bool *>(first) - x.data<bool>() + 1)));
  double limit = call.nargin() > 1
                     ? MAT_TRY(toScalar(context, call[1], "The limit"))
                     : HUGE_VAL;
  if (limit < 1 || !kernels::isWhole(limit))
    return context.raise("MATLAB:find:NotScalarInt",
                         "The limit must be a positive whole number.");
  bool last = call.nargin() > 2 &&
              MAT_TRY(toOption(context, "find", call[2], {"first", "last"}));
  Value mask = MAT_TRY(nonzeroMask(context, x));
  auto truths = mask.elements<bool>();
  auto [first, count] = select(truths, kernels::convert<int64_t>(limit), last);
  Shape shape = foundShape(x, count);
  if (call.nargout <= 1) {
    Value indices = MAT_TRY(createOf<double>(context, shape));
    listTrue(truths, first, 1, std::span(indices.mutableData<double>(), count));
    return call.result(std::move(indices));
  }
  std::vector<int64_t> positions(count), columns(count);
  listTrue(truths, first, 0, std::span(positions));
  if (call.nargout == 3)
    call.outs[2] = MAT_TRY(gather(context, x, positions, shape));
  for (int64_t k = 0, rows = x.rows(); k < count; ++k) {
    columns[k] = positions[k] / rows;
    positions[k] -= columns[k] * rows;
  }
  call.outs[1] = MAT_TRY(makeIndices(context, columns, shape));
  return call.result(makeIndices(context, positions, shape));
}

MAT_BUILTIN(nonzeros, .arguments = {1, 1}, .classes = "same",
            .shape = "# -> [?,1]", .range = "selected",
            .summary = "The elements that are not zero, as a column.") {
  MAT_TRY(requirePlain(call.context, "nonzeros", call[0]));
  Value mask = MAT_TRY(nonzeroMask(call.context, call[0]));
  int64_t count = countTrue(mask.data<bool>(), mask.numel());
  std::vector<int64_t> positions(count);
  listTrue(mask.elements<bool>(), 0, 0, std::span(positions));
  return call.result(gather(call.context, call[0], positions, {count, 1}));
}
