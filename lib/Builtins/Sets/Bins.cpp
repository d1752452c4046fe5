// Putting values into bins: histc and accumarray.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Arrays/Subscripts.h"
#include "Sets/Keys.h"

using namespace mat;
using namespace mat::runtime;

/// How many of the ascending `edges` are at most `x`, without a branch.
static int64_t countEdges(std::span<const double> edges, double x) {
  const double *base = edges.data();
  for (size_t length = edges.size(); length > 1; length -= length / 2)
    base += base[length / 2] <= x ? length / 2 : 0;
  return base - edges.data() + (*base <= x);
}

MAT_BUILTIN(histc, .arguments = {2, 3}, .results = 2, .classes = "double",
            .shape = "A, #* -> #, A", .range = "count",
            .summary = "Counts the values between edges, and gives each one's "
                       "bin.") {
  Context &context = call.context;
  Value x = MAT_TRY(toDoubles(context, "histc", call[0]));
  Value limits = MAT_TRY(toDoubles(context, "histc", call[1]));
  auto edges = limits.elements<double>();
  if (std::adjacent_find(edges.begin(), edges.end(), [](double a, double b) {
        return !(a <= b);
      }) != edges.end())
    return context.raise("MATLAB:histc:InvalidInput3",
                         "The edges must not decrease.");
  Shape shape = x.shape();
  int64_t dim = call.nargin() == 3 ? MAT_TRY(toDimension(context, call[2]))
                : x.isScalar()     ? 1
                                   : firstNonSingleton(x);
  Slices from(shape, dim), to = from;
  to.length = limits.numel();
  Value counts = MAT_TRY(
      Value::zeros(context, Class::Double,
                   MAT_TRY(withExtent(context, shape, dim, to.length))));
  Value bins = call.nargout == 2
                   ? MAT_TRY(Value::zeros(context, Class::Double, shape))
                   : Value();
  double *binOf = bins.isDefined() ? bins.mutableData<double>() : nullptr;
  const double *input = x.data<double>();
  for (int64_t slice = 0; !counts.isEmpty() && slice < from.count(); ++slice) {
    double *count = counts.mutableData<double>() + to.start(slice);
    for (int64_t k = 0, at = from.start(slice); k < from.length;
         ++k, at += from.stride) {
      int64_t bin = countEdges(edges, input[at]);
      if (bin == 0 || input[at] > edges.back())
        continue;
      ++count[(bin - 1) * to.stride];
      if (binOf)
        binOf[at] = double(bin);
    }
  }
  setResult(call, 1, std::move(bins));
  return call.result(std::move(counts));
}

namespace {
/// Where each value of `accumarray` goes.
struct Targets {
  Shape shape;
  /// A vector for each dimension.
  std::vector<Value> subscripts;
  std::vector<int64_t> positions = {};
};
} // namespace

/// One vector of subscripts for each dimension.
static Result<std::vector<Value>> splitColumns(Context &context,
                                               const Value &subscripts) {
  if (subscripts.is(Class::Cell))
    return std::vector(subscripts.data<Value>(),
                       subscripts.data<Value>() + subscripts.numel());
  MAT_TRY(requireReal(context, "accumarray", subscripts));
  MAT_TRY(requireMatrix(context, "accumarray", subscripts));
  if (subscripts.columns() <= 1)
    return std::vector{subscripts};
  std::vector<Value> columns;
  int64_t rows = subscripts.rows();
  while (int64_t(columns.size()) < subscripts.columns() &&
         columns.size() <= Shape::maxRank) {
    Value column = MAT_TRY(createAs(context, subscripts, {rows, 1}));
    copyElements(subscripts, rows * columns.size(), column, 0, rows);
    columns.push_back(std::move(column));
  }
  return columns;
}

static Result<Targets> readTargets(Context &context, const Value &subscripts,
                                   const Value &size) {
  auto columns = MAT_TRY(splitColumns(context, subscripts));
  if (columns.empty() || columns.size() > Shape::maxRank)
    return context.raise("MATLAB:accumarray:subsColumns",
                         "There must be from 1 to 32 columns of subscripts.");
  Shape shape(isPlaceholder(subscripts) ? 0 : 1, !isPlaceholder(subscripts));
  if (!size.isEmpty())
    shape = MAT_TRY(toShape(context, std::span(&size, 1)));
  for (size_t dim = 0; dim < columns.size(); ++dim) {
    columns[dim] = MAT_TRY(toDoubles(context, "accumarray", columns[dim]));
    if (!size.isEmpty())
      continue;
    double most = 0;
    for (double subscript : columns[dim].elements<double>())
      most = std::max(most, subscript);
    shape.set(dim, kernels::convert<int64_t>(std::min(most, 0x1p48)));
  }
  if (columns.size() == 1 ? shape.rank() > 2 || (shape[0] > 1 && shape[1] > 1 &&
                                                 !subscripts.isEmpty())
                          : shape.rank() > int(columns.size()))
    return context.raise("MATLAB:accumarray:badSizeInputND",
                         "The size must have one extent for each subscript.");
  if (shape.numel() > maxElements)
    return raiseOutOfMemory(context);
  return Targets{shape, std::move(columns)};
}

/// Adds up doubles, which needs no groups.
static Result<Value> accumulateSums(Context &context, const Targets &targets,
                                    const Value &values) {
  Value sums = MAT_TRY(Value::zeros(context, Class::Double, targets.shape));
  double *sum = sums.mutableData<double>();
  const double *value = values.data<double>();
  for (int64_t step = !values.isScalar();
       int64_t position : targets.positions) {
    sum[position] += *value;
    value += step;
  }
  return sums;
}

/// The same in one pass, for one subscript. Undefined if any is out of range.
static Result<Value> accumulateBySubscript(Context &context,
                                           const Targets &targets,
                                           const Value &values) {
  Value sums = MAT_TRY(Value::zeros(context, Class::Double, targets.shape));
  double *sum = sums.mutableData<double>();
  const double *value = values.data<double>();
  int64_t step = !values.isScalar(), count = sums.numel();
  // A load waits for the address of the store before it, so those are worked
  // out ahead.
  int64_t positions[256];
  for (auto rest = targets.subscripts[0].elements<double>(); !rest.empty();) {
    auto block = rest.first(std::min(rest.size(), std::size(positions)));
    rest = rest.subspan(block.size());
    int64_t any = vectorized([&positions, block, count] {
      int64_t signs = 0;
      for (size_t k = 0; k < block.size(); ++k)
        signs |= positions[k] = toPosition(block[k], count);
      return signs;
    });
    if (any < 0)
      return Value();
    for (int64_t position : std::span(positions, block.size()))
      sum[position] += *std::exchange(value, value + step);
  }
  return sums;
}

/// Calls `function` on the values of each target. Gives the results, and leaves
/// the distinct targets in `positions`.
static Result<std::vector<Value>>
applyToGroups(Context &context, const Value &function, const Value &values,
              std::vector<int64_t> &positions) {
  Sorter sorter;
  auto sorted = sorter.sort(reinterpret_cast<uint64_t *>(positions.data()),
                            int64_t(positions.size()));
  positions.clear();
  std::vector<Value> results;
  std::vector<int64_t> members;
  for (size_t k = 0; k < sorted.size(); ++k) {
    members.push_back(values.isScalar() ? 0 : sorted[k].position);
    if (k + 1 < sorted.size() && sorted[k + 1].key == sorted[k].key)
      continue;
    Value group =
        MAT_TRY(gather(context, values, members, {int64_t(members.size()), 1}));
    results.push_back(
        MAT_TRY(callOne(context, function, std::span(&group, 1))));
    if (!results.back().isScalar())
      return context.raise("MATLAB:accumarray:nonScalarOutput",
                           "The function must return a scalar.");
    positions.push_back(int64_t(sorted[k].key));
    members.clear();
  }
  return results;
}

MAT_USE_BUILTIN(sparse);
MAT_USE_BUILTIN(sum);

static bool isSum(const Value &function) {
  return function.isEmpty() ||
         (function.is(Class::Function) &&
          &handleCallee(function) == &mat_builtin_sum.callable);
}

static Result<Value> accumulateSparse(Context &context, Targets targets,
                                      Value values, const Value &function) {
  auto &[shape, subscripts, positions] = targets;
  if (!isSum(function))
    values = MAT_TRY(concatenate(
        context, 0,
        MAT_TRY(applyToGroups(context, function, values, positions))));
  std::vector<int64_t> columns;
  for (int64_t &position : positions) {
    columns.push_back(position / shape[0]);
    position %= shape[0];
  }
  Shape list(int64_t(positions.size()), 1);
  return callBuiltin(context, mat_builtin_sparse,
                     {MAT_TRY(makeIndices(context, positions, list)),
                      MAT_TRY(makeIndices(context, columns, list)), values,
                      Value::number(double(shape[0])),
                      Value::number(double(shape[1]))});
}

static Result<Value> accumulate(Context &context, Targets targets,
                                const Value &values, Value function,
                                Value fill) {
  bool sums = isSum(function);
  if (sums && !values.isComplex() && !values.is(Class::Single) &&
      !isInteger(values.cls()) &&
      (fill.isEmpty() || elementAsComplex(fill) == 0.0))
    return accumulateSums(context, targets,
                          MAT_TRY(convert(context, values, Class::Double)));
  if (sums)
    function = MAT_TRY(makeHandle(context, mat_builtin_sum.callable));
  auto results =
      MAT_TRY(applyToGroups(context, function, values, targets.positions));
  Value all = MAT_TRY(concatenate(context, 0, results));
  Value unused = MAT_TRY(createLike(context, all, {1, 1}));
  if (!fill.isEmpty() && isPlain(all.cls()))
    unused = MAT_TRY(convert(context, fill, all.cls()));
  all = MAT_TRY(concatenate(context, 0, std::array{unused, all}));
  Value sources = MAT_TRY(Value::zeros(context, Class::Int64, targets.shape));
  for (int64_t k = 0; int64_t position : targets.positions)
    sources.mutableData<int64_t>()[position] = ++k;
  return gather(context, all, sources.elements<int64_t>(), targets.shape);
}

MAT_BUILTIN(accumarray, .arguments = {2, 6}, .effects = Effects::Any,
            .summary = "Sums, or otherwise combines, the values that share a "
                       "subscript.") {
  Context &context = call.context;
  auto optional = [&](int k) {
    return k < call.nargin() ? call[k] : Value::empty();
  };
  const Value &values = call[1];
  Value fill = optional(4);
  MAT_TRY(requirePlain(context, "accumarray", values));
  MAT_TRY(requirePlain(context, "accumarray", fill));
  Targets targets = MAT_TRY(readTargets(context, call[0], optional(2)));
  if (call.nargin() <= 3 && targets.subscripts.size() == 1 &&
      values.is(Class::Double) && !values.isComplex() &&
      (values.isScalar() || values.numel() == targets.subscripts[0].numel()))
    if (Value sums = MAT_TRY(accumulateBySubscript(context, targets, values));
        sums.isDefined())
      return call.result(std::move(sums));
  targets.positions =
      MAT_TRY(linearPositions(context, targets.shape, targets.subscripts));
  if (fill.numel() > 1 || (!values.isScalar() &&
                           values.numel() != int64_t(targets.positions.size())))
    return context.raise("MATLAB:accumarray:valSizeMismatch",
                         "Give one value, or one for each row of subscripts, "
                         "and at most one fill value.");
  if (optional(5).isEmpty() || !MAT_TRY(toFlag(context, call[5])))
    return call.result(
        accumulate(context, std::move(targets), values, optional(3), fill));
  if (targets.shape.rank() > 2 ||
      (!fill.isEmpty() && elementAsComplex(fill) != 0.0))
    return context.raise(
        "MATLAB:accumarray:sparseFillVal",
        "A sparse result is a matrix that is filled with zeros.");
  return call.result(
      accumulateSparse(context, std::move(targets), values, optional(3)));
}
