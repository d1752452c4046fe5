// Expansion for functions that do not expand their own arguments.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Builtins/Expansion.h"
#include "Arrays/Strided.h"

using namespace mat::runtime;

static bool expandsItself(const Value &function) {
  const Callable &callee = handleCallee(function);
  return callee.entry == enterBuiltin &&
         expandsOperands(reinterpret_cast<const Builtin &>(callee));
}

/// Column `column` of `value` as expanded to `shape`, or a scalar that stands
/// for all of it.
static Result<Value> expandedColumn(Context &context, const Value &value,
                                    const Shape &shape, int64_t column) {
  int64_t start = 0, stride = value.rows();
  for (int dim = 1; dim < shape.rank(); ++dim) {
    start += value.extent(dim) == 1 ? 0 : column % shape[dim] * stride;
    column /= shape[dim];
    stride *= value.extent(dim);
  }
  StridedView view(start);
  view.addAxis(value.rows(), 1);
  return view.copy(context, value, {value.rows(), 1});
}

MAT_BUILTIN(bsxfun, .arguments = {3, 3}, .effects = Effects::Any,
            .summary = "Applies a function of two arguments with implicit "
                       "expansion.") {
  Context &context = call.context;
  const Value &function = call[0], &a = call[1], &b = call[2];
  if (!function.is(Class::Function))
    return context.raise("MATLAB:bsxfun:nonFunctionHandle",
                         "The first argument must be a function handle.");
  MAT_TRY(requirePlain(context, "bsxfun", a));
  MAT_TRY(requirePlain(context, "bsxfun", b));
  Shape shape = MAT_TRY(broadcastShape(context, a.shape(), b.shape()));
  if (expandsItself(function) || shape.numel() == 0)
    return call.result(callOne(context, function, call.args.subspan(1)));
  // MATLAB promises the function columns or scalars, so it need take no more.
  std::vector<Value> columns;
  for (int64_t column = 0; column < shape.product(1); ++column) {
    std::array operands = {MAT_TRY(expandedColumn(context, a, shape, column)),
                           MAT_TRY(expandedColumn(context, b, shape, column))};
    columns.push_back(MAT_TRY(callOne(context, function, operands)));
    if (!isPlain(columns.back().cls()) || columns.back().numel() != shape[0])
      return context.raise("MATLAB:bsxfun:invalidOutputDimensions",
                           "The function must work element by element.");
  }
  return call.result(
      reshape(context, MAT_TRY(concatenate(context, 1, columns)), shape));
}
