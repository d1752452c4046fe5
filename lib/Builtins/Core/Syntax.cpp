// The functions behind brackets, colons and statements.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Builtins/Arguments.h"
#include "MatDialect/Runtime/Control.h"
#include "MatDialect/Runtime/Exceptions.h"
#include "MatDialect/Runtime/NameCache.h"
#include "MatDialect/Runtime/Rearrange.h"
#include "MatDialect/Runtime/Unicode.h"

using namespace mat::runtime;

constexpr unsigned anyArray = AcceptsSparse | AcceptsStrings;

MAT_BUILTIN(horzcat, .arguments = {0, many}, .classes = "concatenation",
            .shape = "#* -> concatenate(2)", .accepts = anyArray,
            .summary = "Arrays side by side: `[a, b]`.") {
  return call.result(concatenate(call.context, 1, call.args));
}

MAT_BUILTIN(vertcat, .arguments = {0, many}, .classes = "concatenation",
            .shape = "#* -> concatenate(1)", .accepts = anyArray,
            .summary = "Arrays one above the other: `[a; b]`.") {
  return call.result(concatenate(call.context, 0, call.args));
}

MAT_BUILTIN(cat, .arguments = {1, many}, .accepts = anyArray,
            .summary = "Arrays joined along a dimension.") {
  int64_t dim = MAT_TRY(toDimension(call.context, call[0]));
  return call.result(concatenate(call.context,
                                 std::min<int64_t>(dim, Shape::maxRank),
                                 call.args.subspan(1), /*strict=*/dim > 1));
}

MAT_BUILTIN(colon, .arguments = {2, 3}, .shape = "#* -> [1,?]",
            .summary = "A range: `a:b` or `a:step:b`.") {
  return call.result(makeRange(call.context, call[0],
                               call.nargin() == 3 ? call[1] : Value::number(1),
                               call.args.back()));
}

MAT_BUILTIN(deal, .arguments = {1, many}, .results = many,
            .accepts = AcceptsAll,
            .summary = "Its arguments as results, or one argument as each.") {
  int count = std::max(call.nargout, 1);
  if (call.nargin() != 1 && call.nargin() != count)
    return call.context.raise("MATLAB:deal:narginNargoutMismatch",
                              "The number of outputs should match the number "
                              "of inputs.");
  for (int k = 0; k < count; ++k)
    call.outs[k] = call[call.nargin() == 1 ? 0 : k];
  return Status::Ok;
}

MAT_BUILTIN(cell_row_, .arguments = {0, many}, .classes = "! cell",
            .accepts = AcceptsAll,
            .summary = "One row of `{a, b}`, or `{}` with no arguments.") {
  if (call.args.empty())
    return call.result(Value::empty(Class::Cell));
  return call.result(makeCellRow(call.context, call.args));
}

MAT_BUILTIN(switch_match_, .arguments = {2, 2}, .classes = "! logical",
            .shape = "! #, # -> $", .accepts = AcceptsAll,
            .summary = "Whether the subject of a switch matches a case.") {
  return call.result(
      Value::of(MAT_TRY(switchMatches(call.context, call[0], call[1]))));
}

MAT_BUILTIN(column_count_, .arguments = {1, 1}, .classes = "! double",
            .shape = "! # -> $", .range = "! count", .accepts = AcceptsAll,
            .summary = "The trips of a for loop over an array.") {
  return call.result(Value::number(columnCount(call[0])));
}

MAT_BUILTIN(column_, .arguments = {2, 2}, .classes = "same",
            .shape = "[1,n], # -> $ || [m,n], # -> [m,1]", .range = "selected",
            .accepts = AcceptsAll,
            .summary = "The variable of a for loop over an array, on a trip "
                       "counted from one.") {
  int64_t column = MAT_TRY(toDimension(call.context, call[1]));
  if (column >= columnCount(call[0]))
    return raiseOutOfBounds(call.context, 1, 2, columnCount(call[0]));
  return call.result(columnAt(call.context, call[0], column));
}

MAT_BUILTIN(
    catch_, .effects = Effects::Any,
    .summary = "Ends the error being raised, and gives its MException.") {
  return call.result(catchError(call.context));
}

/// A function asks on each call, and a variable keeps its Reference for good.
template <Value (*find)(Context &, std::string_view)>
static Result<Value> findReference(Call &call) {
  struct Known final : ContextState {
    void releaseValues() override { references.clear(); }
    NameCache<Value> references;
  };
  std::u16string_view name = MAT_TRY(toText(call.context, call[0], "The name"));
  Value &reference = call.context.state<Known>().references.find(name);
  if (!reference.isDefined())
    reference = find(call.context, toUtf8(name));
  return reference;
}

MAT_BUILTIN(global_, .arguments = {1, 1}, .effects = Effects::Any,
            .summary = "The reference of a global variable.") {
  return call.result(findReference<globalReference>(call));
}

MAT_BUILTIN(persistent_, .arguments = {1, 1}, .effects = Effects::Any,
            .summary = "The reference of a persistent variable.") {
  return call.result(findReference<persistentReference>(call));
}

MAT_BUILTIN(reference_, .effects = Effects::Any,
            .summary = "A new reference, which holds no value.") {
  return call.result(makeReference());
}

static Result<Value *> toReferent(Call &call) {
  if (!call[0].is(Class::Reference))
    return raiseNoConversion(call.context, className(call[0]), "reference");
  return &referent(call[0]);
}

MAT_BUILTIN(load_, .arguments = {1, 1}, .effects = Effects::Any,
            .accepts = AcceptsAll,
            .summary = "What a reference holds. Ask for no result, as there "
                       "may be none.") {
  return call.result(*MAT_TRY(toReferent(call)));
}

MAT_BUILTIN(store_, .arguments = {2, 2}, .results = 0, .effects = Effects::Any,
            .accepts = AcceptsAll, .summary = "Sets what a reference holds.") {
  *MAT_TRY(toReferent(call)) = call[1];
  return Status::Ok;
}
