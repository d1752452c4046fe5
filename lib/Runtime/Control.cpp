// What conditions, switches and loops over arrays mean.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Control.h"
#include "MatDialect/Runtime/Calls.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Object.h"
#include "MatDialect/Runtime/Rearrange.h"
#include "Selection.h"

namespace mat::runtime {

static Result<Value> toMask(Context &context, const Value &value) {
  if (value.is(Class::Object)) {
    if (auto *method = MAT_TRY(findOverload(context, "logical", {&value, 1})))
      return convert(context, MAT_TRY(callOne(context, *method, {&value, 1})),
                     Class::Logical);
    if (Value numbers = MAT_TRY(objectClass(value).underlying(context, value));
        numbers.isDefined())
      return toMask(context, numbers);
  }
  if (!isPlain(value.cls()) || !value.isComplex())
    return convert(context, value, Class::Logical);
  Value magnitudes =
      MAT_TRY(Value::create(context, Class::Double, value.shape()));
  for (int64_t k = 0; k < value.numel(); ++k)
    magnitudes.mutableData<double>()[k] = std::abs(elementAsComplex(value, k));
  return toMask(context, magnitudes);
}

Result<bool> isTrue(Context &context, const Value &condition) {
  ++threadStatistics.typeTests;
  if (condition.is(Class::Logical) && !condition.isHeap())
    return *condition.data<bool>();
  Value mask = MAT_TRY(toMask(context, condition));
  return !mask.isEmpty() && !memchr(mask.data<bool>(), 0, mask.numel());
}

Result<bool> toLogicalScalar(Context &context, const Value &operand) {
  if (operand.isScalar())
    return isTrue(context, operand);
  return context.raise("MATLAB:nonLogicalConditional",
                       "Operands to the logical AND (&&) and OR (||) operators "
                       "must be convertible to logical scalar values.");
}

Result<bool> switchMatches(Context &context, const Value &subject,
                           const Value &label) {
  if (subject.is(Class::Char) && label.is(Class::Char))
    return subject.numel() == label.numel() && textOf(subject) == textOf(label);
  if (label.is(Class::Cell)) {
    MAT_TRY(context.poll());
    for (const Value &choice : label.elements<Value>())
      if (MAT_TRY(switchMatches(context, subject, choice)))
        return true;
    return false;
  }
  if (subject.is(Class::Object) || label.is(Class::Object)) {
    Value operands[] = {label, subject};
    if (auto *method = MAT_TRY(findOverload(context, "eq", operands)))
      return isTrue(context, MAT_TRY(callOne(context, *method, operands)));
    return raiseUndefinedFor(context, "eq",
                             label.is(Class::Object) ? label : subject);
  }
  if (subject.is(Class::Char) || isStringScalar(subject))
    return (label.is(Class::Char) || isStringScalar(label)) &&
           textOf(subject) == textOf(label);
  if (holdsValues(subject.cls()) || !subject.isScalar())
    return context.raise("MATLAB:badSwitchExpression",
                         "SWITCH expression must be a scalar or a character "
                         "vector.");
  if (label.is(Class::Char))
    return false;
  return isEqual(context, subject, label);
}

int64_t columnCount(const Value &values) {
  return subscriptExtent(values, 1, 2);
}

Result<Value> columnAt(Context &context, const Value &values, int64_t column) {
  if (values.rows() == 1)
    return elementAt(context, values, column);
  return indexElements(context, values,
                       std::array{Value::of(u':'), Value::number(column + 1)});
}

} // namespace mat::runtime
