// The strcmp family.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Text/TextArray.h"

using namespace mat::runtime;

namespace {

struct Comparison {
  Context &context;
  bool ignoresCase = false;
  /// How many characters count, or -1 for all.
  int64_t length = -1;

  bool operator()(const Value &a, const Value &b) const;
  bool haveSameText(TextView x, TextView y) const;
  void search(std::span<const Value> list, const Value &row, bool *same) const;
  Result<Value> apply(const Value &a, const Value &b) const;
};

} // namespace

static bool isList(const Value &value) {
  return value.is(Class::Cell) || value.is(Class::String);
}

/// Whether two characters are sure to differ, even when case is ignored.
static bool surelyDiffer(char16_t p, char16_t q) {
  constexpr int caseBit = 'a' ^ 'A';
  return (p | q) < 0x80 && (p | caseBit) != (q | caseBit);
}

bool Comparison::haveSameText(TextView x, TextView y) const {
  if (!ignoresCase)
    return x == y;
  return std::equal(
      x.begin(), x.end(), y.begin(), y.end(), [&](char16_t p, char16_t q) {
        return p == q || (!surelyDiffer(p, q) &&
                          toLower(context, p) == toLower(context, q));
      });
}

bool Comparison::operator()(const Value &a, const Value &b) const {
  if (!a.is(Class::Char) || !b.is(Class::Char))
    return false;
  TextView x = textOf(a), y = textOf(b);
  if (length >= 0) {
    x = x.substr(0, size_t(std::min(length, a.numel())));
    y = y.substr(0, size_t(std::min(length, b.numel())));
  } else if (a.rows() != b.rows() || a.columns() != b.columns() ||
             (a.rank() + b.rank() > 4 && !(a.shape() == b.shape()))) {
    return false;
  }
  return haveSameText(x, y);
}

static const Value &unwrapString(const Value &value) {
  return isStringScalar(value) ? *value.data<Value>() : value;
}

/// What element `position` of a list compares as. A string has no shape, so
/// next to one, every empty text is the same.
static const Value &listElement(const Value &list, int64_t position,
                                const Value *emptyText) {
  const Value &element = unwrapString(
      isList(list) ? list.data<Value>()[list.isScalar() ? 0 : position] : list);
  bool isEmptyText = element.is(Class::Char) && element.isEmpty();
  return emptyText && isEmptyText ? *emptyText : element;
}

/// Compares a list with a char `row` that is not empty. Most elements differ
/// from it in length or in their first character, and are ruled out in line.
void Comparison::search(std::span<const Value> list, const Value &row,
                        bool *same) const {
  int64_t wanted = row.numel();
  char16_t first = *row.data<char16_t>();
  bool comparesAll = length < 0;
  for (const Value &element : list) {
    bool differs =
        element.is(Class::Char) &&
        (element.isEmpty() || (comparesAll && element.numel() != wanted) ||
         surelyDiffer(*element.data<char16_t>(), first));
    *same++ = !differs && (*this)(unwrapString(element), row);
  }
}

Result<Value> Comparison::apply(const Value &a, const Value &b) const {
  if (!isList(a))
    return isList(b) ? apply(b, a) : Value::of((*this)(a, b));
  if (a.isScalar() && isList(b) && !b.isScalar())
    return apply(b, a);
  if (b.is(Class::Char) && b.rows() > 1) {
    std::vector<Text> rows = charRows(b);
    if (!a.isScalar() && a.numel() != std::ssize(rows))
      return Value::of(false);
    Shape shape = a.isScalar() ? Shape(b.rows(), 1) : a.shape();
    return apply(a, MAT_TRY(makeTexts(context, Class::Cell, shape, [&](auto i) {
                   return Value::text(rows[i]);
                 })));
  }
  if (isList(b) && !a.isScalar() && !b.isScalar() && !(a.shape() == b.shape()))
    return context.raise("MATLAB:strcmp:InputsSizeMismatch",
                         "Inputs must be the same size or either one can be a "
                         "scalar.");
  Value same = MAT_TRY(Value::create(context, Class::Logical, a.shape()));
  const Value &sought = unwrapString(b);
  if (sought.is(Class::Char) && !sought.isEmpty() && length != 0) {
    search(a.elements<Value>(), sought, same.mutableData<bool>());
    return same;
  }
  Value empty = Value::text("");
  const Value *emptyText =
      a.is(Class::String) || b.is(Class::String) ? &empty : nullptr;
  for (int64_t i = 0; i < same.numel(); ++i)
    same.mutableData<bool>()[i] =
        (*this)(listElement(a, i, emptyText), listElement(b, i, emptyText));
  return same;
}

static Status compare(Call &call, bool ignoresCase) {
  if (!ignoresCase && call.nargin() == 2 && isCharRow(call[0]) &&
      isCharRow(call[1]))
    return call.result(Value::of(call[0].rows() == call[1].rows() &&
                                 call[0].numel() == call[1].numel() &&
                                 textOf(call[0]) == textOf(call[1])));
  Comparison comparison{call.context, ignoresCase};
  if (call.nargin() > 2)
    comparison.length = std::max<int64_t>(
        MAT_TRY(toWhole(call.context, call[2], "The length")), 0);
  return call.result(comparison.apply(call[0], call[1]));
}

#define MAT_BUILTIN_COMPARISON(NAME, COUNT, IGNORES_CASE, SUMMARY)             \
  MAT_BUILTIN(NAME, .arguments = {COUNT, COUNT}, .classes = "logical",         \
              .shape = "#* -> $", .accepts = AcceptsStrings,                   \
              .summary = SUMMARY) {                                            \
    return compare(call, IGNORES_CASE);                                        \
  }

MAT_BUILTIN_COMPARISON(strcmp, 2, false, "Compares texts.")
MAT_BUILTIN_COMPARISON(strcmpi, 2, true, "Compares texts, in either case.")
MAT_BUILTIN_COMPARISON(strncmp, 3, false, "Compares the starts of texts.")
MAT_BUILTIN_COMPARISON(strncmpi, 3, true,
                       "Compares the starts of texts, in either case.")
