// Sorting elements and rows.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Sets/Keys.h"

using namespace mat::runtime;

namespace {
struct SortOptions {
  std::optional<int64_t> dimension;
  bool descending = false;
  /// By default NaN counts as the largest.
  std::optional<bool> missingFirst;
  Comparison comparison = Comparison::Auto;
};
} // namespace

static Status readNameValues(const Call &call, const char *function, int first,
                             SortOptions &options) {
  Context &context = call.context;
  if (first >= call.nargin())
    return Status::Ok;
  auto given = MAT_TRY(toNameValues(context, function, call.args.subspan(first),
                                    {"MissingPlacement", "ComparisonMethod"}));
  if (given[0].isDefined())
    if (int placement = MAT_TRY(
            toOption(context, function, given[0], {"auto", "first", "last"})))
      options.missingFirst = placement == 1;
  if (given[1].isDefined())
    options.comparison = MAT_TRY(toComparison(context, function, given[1]));
  return Status::Ok;
}

/// Makes the missing among `keys` the smallest, if they belong at that end.
static void placeMissing(const Keys &all, std::span<uint64_t> keys,
                         bool descending, std::optional<bool> missingFirst) {
  // The largest key wraps around to zero.
  if (all.canBeMissing && missingFirst && *missingFirst != descending)
    for (uint64_t &key : keys)
      ++key;
}

/// Where each element of the result comes from. Working space is given up as
/// soon as it can be, since for a vector it is several times the input.
static std::vector<int64_t> findSources(std::vector<uint64_t> keys, Slices from,
                                        Slices to, uint64_t flip) {
  std::vector<int64_t> sources;
  std::vector<Entry> entries(keys.empty() ? 0 : from.length);
  Sorter sorter;
  for (int64_t slice = 0; to.length && slice < from.count(); ++slice) {
    int64_t start = from.start(slice), target = to.start(slice);
    for (int64_t k = 0, at = start; k < from.length; ++k, at += from.stride)
      entries[k] = {keys[at] ^ flip, at};
    bool isLast = slice + 1 == from.count();
    if (isLast)
      keys = std::vector<uint64_t>();
    sorter.sort(entries);
    if (isLast)
      sorter = Sorter();
    sources.resize(to.count() * to.length);
    for (int64_t k = 0; k < to.length; ++k, target += to.stride)
      sources[target] = entries[k].position;
  }
  return sources;
}

/// Gives the first `limit` of each slice in order, and where they came from.
static Status sortSlices(Call &call, const char *function,
                         const SortOptions &options, int64_t limit) {
  Context &context = call.context;
  const Value &x = call[0];
  int64_t dim = options.dimension.value_or(firstNonSingleton(x));
  Slices from(x.shape(), dim), to = from;
  to.length = std::min(limit, from.length);
  Shape shape = MAT_TRY(withExtent(context, x.shape(), dim, to.length));
  Keys keys = MAT_TRY(makeKeys(context, function, x, options.comparison));
  placeMissing(keys, keys.keys, options.descending, options.missingFirst);
  std::vector<int64_t> sources = findSources(
      std::move(keys.keys), from, to, options.descending ? ~uint64_t(0) : 0);
  if (call.nargout == 2) {
    call.outs[1] = MAT_TRY(createOf<double>(context, shape));
    double *order = call.outs[1].mutableData<double>();
    for (size_t k = 0; k < sources.size(); ++k)
      order[k] = double(1 + (from.count() == 1
                                 ? sources[k]
                                 : sources[k] / from.stride % from.length));
  }
  return call.result(gather(context, x, sources, shape));
}

/// Reads a dimension, if there is one at `next`.
static Status readDimension(const Call &call, int &next, SortOptions &options) {
  if (next < call.nargin() && !isText(call[next]))
    options.dimension = MAT_TRY(toDimension(call.context, call[next++]));
  return Status::Ok;
}

MAT_BUILTIN(sort, .arguments = {1, 7}, .results = 2, .classes = "same, double",
            .shape = "A, #* -> A", .range = "selected, position",
            .accepts = AcceptsStrings,
            .summary = "Sorts numbers or text, and gives the order.") {
  SortOptions options;
  int next = 1;
  MAT_TRY(readDimension(call, next, options));
  if ((call.nargin() - next) % 2 == 1)
    options.descending = MAT_TRY(
        toOption(call.context, "sort", call[next++], {"ascend", "descend"}));
  MAT_TRY(readNameValues(call, "sort", next, options));
  return sortSlices(call, "sort", options, maxElements);
}

static Status takeExtremes(Call &call, const char *function, bool largest) {
  MAT_TRY(requirePlain(call.context, function, call[0]));
  SortOptions options = {.descending = largest, .missingFirst = false};
  int next = 2;
  MAT_TRY(readDimension(call, next, options));
  MAT_TRY(readNameValues(call, function, next, options));
  return sortSlices(call, function, options,
                    MAT_TRY(toCount(call.context, call[1], "The count")));
}

#define MAT_BUILTIN_TOP(NAME, LARGEST, SUMMARY)                                \
  MAT_BUILTIN(NAME, .arguments = {2, 5}, .results = 2,                         \
              .classes = "same, double", .shape = "[m,n], # -> [?,?]",         \
              .range = "selected, position", .summary = SUMMARY) {             \
    return takeExtremes(call, #NAME, LARGEST);                                 \
  }
MAT_BUILTIN_TOP(maxk, true, "The k largest elements.")
MAT_BUILTIN_TOP(mink, false, "The k smallest elements.")

static Result<std::vector<SortColumn>> readColumns(const Call &call,
                                                   int &next) {
  int64_t width = call[0].columns();
  std::vector<SortColumn> columns;
  if (next < call.nargin() && isNumeric(call[next].cls())) {
    for (int64_t number :
         MAT_TRY(toWholes(call.context, call[next++], "The columns"))) {
      if (number == 0 || std::abs(number) > width)
        return call.context.raise("MATLAB:sortrows:COLNotIntegerInRange",
                                  "A column to sort by is out of range.");
      columns.push_back({std::abs(number) - 1, number < 0});
    }
  } else if (!call[0].isEmpty()) {
    for (int64_t column = 0; column < width; ++column)
      columns.push_back({column});
  }
  if ((call.nargin() - next) % 2 == 0)
    return columns;
  auto directions = MAT_TRY(toTexts(call.context, call[next++], "A direction"));
  if (directions.size() != 1 && directions.size() != columns.size())
    return call.context.raise("MATLAB:sortrows:NumDirections",
                              "Give one direction, or one for each column.");
  for (size_t k = 0; k < columns.size(); ++k)
    columns[k].descending = MAT_TRY(toOption(
        call.context, "sortrows",
        Value::text(directions[k % directions.size()]), {"ascend", "descend"}));
  return columns;
}

/// The keys of one column. A cell array may hold a number in each of its cells.
static Result<Keys> columnKeys(Context &context, const Value &matrix,
                               int64_t column, Comparison comparison) {
  std::vector<int64_t> positions(matrix.rows());
  std::iota(positions.begin(), positions.end(), column * matrix.rows());
  Value elements =
      MAT_TRY(gather(context, matrix, positions, {matrix.rows(), 1}));
  if (elements.is(Class::Cell) && !isCellOfChars(elements) &&
      std::all_of(elements.data<Value>(),
                  elements.data<Value>() + matrix.rows(),
                  [](const Value &cell) { return cell.isScalar(); }))
    elements = MAT_TRY(concatenate(context, 0, elements.elements<Value>()));
  if (matrix.isComplex() && comparison == Comparison::Auto)
    comparison = Comparison::Magnitude;
  return makeKeys(context, "sortrows", elements, comparison);
}

MAT_BUILTIN(sortrows, .arguments = {1, 7}, .results = 2,
            .classes = "same, double", .shape = "[m,n], #* -> [m,n], [m,1]",
            .range = "selected, position", .accepts = AcceptsStrings,
            .summary = "Sorts the rows of a matrix, and gives the order.") {
  Context &context = call.context;
  const Value &x = call[0];
  MAT_TRY(requireMatrix(context, "sortrows", x));
  int next = 1;
  auto columns = MAT_TRY(readColumns(call, next));
  SortOptions options;
  MAT_TRY(readNameValues(call, "sortrows", next, options));
  Keys chosen;
  for (int64_t k = 0; auto &[column, descending] : columns) {
    Keys keys = MAT_TRY(
        columnKeys(context, x, std::exchange(column, k++), options.comparison));
    placeMissing(keys, keys.keys, descending, options.missingFirst);
    chosen.keys.insert(chosen.keys.end(), keys.keys.begin(), keys.keys.end());
  }
  Value order = MAT_TRY(createOf<int64_t>(context, {x.rows(), 1}));
  auto keys = makeRowKeys(chosen, x.rows(), columns);
  Sorter sorter;
  int64_t *position = order.mutableData<int64_t>();
  for (const Entry &entry : sorter.sort(keys.data(), x.rows()))
    *position++ = entry.position;
  auto positions = order.elements<int64_t>();
  if (call.nargout == 2)
    call.outs[1] = MAT_TRY(makeIndices(context, positions, order.shape()));
  return call.result(gatherRows(context, x, positions));
}

/// Whether each slice rises, or with `descending` falls.
static bool isMonotonic(const Keys &keys, Slices slices, bool descending,
                        bool strict) {
  for (int64_t slice = 0; !keys.keys.empty() && slice < slices.count();
       ++slice) {
    const uint64_t *key = &keys.keys[slices.start(slice)];
    for (int64_t k = 0; k < slices.length; ++k) {
      uint64_t here = key[k * slices.stride];
      if (strict && keys.isMissing(here))
        return false;
      if (k == 0)
        continue;
      uint64_t before = key[(k - 1) * slices.stride];
      if (here == before ? strict : (here < before) != descending)
        return false;
    }
  }
  return true;
}

MAT_BUILTIN(issorted, .arguments = {1, 3}, .classes = "!logical",
            .shape = "! #* -> $", .accepts = AcceptsStrings,
            .summary = "Whether elements or rows are in order.") {
  Context &context = call.context;
  const Value &x = call[0];
  if (call.nargin() == 2 && isOption(call[1], "rows")) {
    Keys keys = MAT_TRY(makeDistinctRowKeys(context, "issorted", x));
    return call.result(
        Value::of(std::is_sorted(keys.keys.begin(), keys.keys.end())));
  }
  SortOptions options;
  int next = 1;
  MAT_TRY(readDimension(call, next, options));
  int direction =
      next == call.nargin()
          ? 0
          : MAT_TRY(toOption(context, "issorted", call[next++],
                             {"ascend", "descend", "monotonic", "strictascend",
                              "strictdescend", "strictmonotonic"}));
  if (next < call.nargin())
    return raiseUnsupportedOption(context, "issorted", call[next]);
  Keys keys = MAT_TRY(makeKeys(context, "issorted", x));
  Slices slices(x.shape(), options.dimension.value_or(firstNonSingleton(x)));
  bool strict = direction >= 3;
  return call.result(Value::of(
      (direction % 3 != 1 && isMonotonic(keys, slices, false, strict)) ||
      (direction % 3 != 0 && isMonotonic(keys, slices, true, strict))));
}
