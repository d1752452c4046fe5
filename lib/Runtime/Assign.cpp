// Storing and deleting along a path.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A level that exists is updated in place. One that does not is built apart and
// then inserted, so that a failure further down leaves the base as it was.

#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Object.h"
#include "MatDialect/Runtime/Rearrange.h"
#include "MatDialect/Runtime/Struct.h"
#include "Selection.h"

namespace mat::runtime {

/// Undefined, or an empty array that a store may turn into any container.
static bool isVacant(const Value &value) {
  return !value.isDefined() || (isPlain(value.cls()) && value.isEmpty());
}

static Status raiseCountMismatch(Context &context, long long places,
                                 long long values) {
  return context.raise("MATLAB:index:assignmentCountMismatch",
                       "The left side of the assignment names %lld places, but "
                       "the right side has %lld values.",
                       places, values);
}

Result<Value> listToCell(Context &context, const Value &value, int64_t count) {
  std::span<const Value> values = listElements(value);
  if (int64_t(values.size()) != count)
    return raiseCountMismatch(context, count, values.size());
  return makeCellRow(context, values);
}

namespace {

class Updater {
public:
  Updater(Context &context, const Value *value, bool grow)
      : context(context), value(value), grow(grow) {}

  Status update(Value &base, Path path) {
    if (path.empty())
      return replace(base);
    countTypeTests(path[0]);
    MAT_TRY(context.poll());
    if (base.is(Class::Object))
      return objectClass(base).assign(context, base, path, value);
    if (path[0].kind == Step::Paren && path.size() == 1)
      return updateElements(base, path[0].subscripts);
    if (isVacant(base))
      return create(base, path);
    if (path[0].kind == Step::Brace)
      return updateBraces(base, path);
    if (path[0].kind == Step::Paren && path[1].kind == Step::Brace &&
        base.is(Class::Cell))
      return updatePart(base, path);
    const Step &step = path[path[0].kind == Step::Paren];
    if (step.kind == Step::Paren)
      return context.raise("MATLAB:index:parenAfterParen",
                           "Indexing with parentheses must come last, or be "
                           "followed by a field.");
    if (step.kind != Step::Field || !base.is(Class::Struct))
      return raiseBadStep(context, base, step.kind, /*isStore=*/true);
    if (path[0].kind == Step::Field)
      return updateFields(base, path);
    if (locate(base, path[0].subscripts) < 0)
      return updatePart(base, path);
    MAT_TRY(base.makeUnique(context));
    countTypeTests(path[1]);
    return updateField(base, locate(base, path[0].subscripts), path.subspan(1));
  }

private:
  /// Deleting a whole field or cell leaves `[]` in it.
  Status replace(Value &slot) {
    if (value && value->is(Class::List))
      return raiseCountMismatch(context, 1, value->numel());
    slot = value ? *value : Value::empty();
    return Status::Ok;
  }

  Status updateElements(Value &base, std::span<const Value> subscripts) {
    if (!value)
      return eraseElements(context, base, subscripts);
    if (value->is(Class::List))
      return replace(base);
    ++threadStatistics.typeTests;
    return assignElements(context, base, subscripts, *value, grow);
  }

  Status updateSlot(Value &slot, Path rest) {
    if (rest.empty() || !value || !isPadding(slot))
      return update(slot, rest);
    slot = MAT_TRY(build(rest));
    return Status::Ok;
  }

  Result<Value> build(Path path) {
    Value fresh;
    MAT_TRY(update(fresh, path));
    return fresh;
  }

  Status create(Value &base, Path path) {
    Value fresh = path[0].kind == Step::Brace ? Value::empty(Class::Cell)
                  : path[0].kind == Step::Paren
                      ? Value::empty(Class::Struct)
                      : MAT_TRY(makeStruct(context, {}));
    MAT_TRY(update(fresh, path));
    base = std::move(fresh);
    return Status::Ok;
  }

  /// The field of the element at `offset`, as `locate` gives it.
  Status updateField(Value &base, int64_t offset, Path path) {
    std::u16string_view name = MAT_TRY(fieldNameOf(context, path[0]));
    if (int64_t field = findField(base, name); field >= 0) {
      MAT_TRY(base.makeUnique(context));
      return updateSlot(slotsAt(base, offset)[field], path.subspan(1));
    }
    MAT_TRY(checkFieldName(context, name));
    const Array *array = base.array();
    int64_t element = offset / array->columnStride * array->extents[0] +
                      offset % array->columnStride;
    return setField(context, base, name, MAT_TRY(build(path.subspan(1))),
                    element);
  }

  Status updateFields(Value &base, Path path) {
    if (base.isScalar())
      return updateField(base, 0, path);
    if (base.isEmpty() && fieldNames(base).empty() && value &&
        !value->is(Class::List))
      return create(base, path);
    if (path.size() > 1)
      return raiseListInPath(context, base.numel());
    if (!value || !value->is(Class::List))
      return context.raise("MATLAB:scalarStrucRequired",
                           "Scalar structure required for this assignment.");
    Value values = MAT_TRY(listToCell(context, *value, base.numel()));
    std::u16string_view name = MAT_TRY(fieldNameOf(context, path[0]));
    MAT_TRY(checkFieldName(context, name));
    MAT_TRY(addField(context, base, name));
    for (int64_t element = 0; element < base.numel(); ++element)
      MAT_TRY(setField(context, base, name, values.data<Value>()[element],
                       element));
    return Status::Ok;
  }

  /// A copy of what `subscripts` select, with padding where they pass the end.
  Result<Value> takePart(const Value &base, std::span<const Value> subscripts) {
    Selection selection;
    MAT_TRY(selection.read(context, base, subscripts));
    if (selection.isWithin(base) && selection.rank() > 0)
      return selection.gather(context, base, selection.shape());
    if (!grow || !value)
      MAT_TRY(selection.checkBounds(context, base));
    if (selection.count() == 1)
      return allocateLike(context, base, Shape(1, 1));
    Value grown = base;
    MAT_TRY(growToHold(context, grown, selection));
    return selection.gather(context, grown, selection.shape());
  }

  /// `base(subscripts).field... = value`, by way of a copy of those elements.
  Status updatePart(Value &base, Path path) {
    Value part = MAT_TRY(takePart(base, path[0].subscripts));
    MAT_TRY(update(part, path.subspan(1)));
    if (!base.is(Class::Struct) || haveSameFields(base, part))
      return assignElements(context, base, path[0].subscripts, part, grow);
    Value widened = MAT_TRY(selectFields(context, base, fieldNames(part)));
    MAT_TRY(assignElements(context, widened, path[0].subscripts, part, grow));
    base = std::move(widened);
    return Status::Ok;
  }

  Status updateBraces(Value &base, Path path) {
    std::span<const Value> subscripts = path[0].subscripts;
    if (base.is(Class::Cell)) {
      if (locate(base, subscripts) >= 0) {
        MAT_TRY(base.makeUnique(context));
        return updateSlot(*slotsAt(base, locate(base, subscripts)),
                          path.subspan(1));
      }
      if (path.size() == 1 && value && !value->is(Class::List) &&
          std::all_of(subscripts.begin(), subscripts.end(),
                      [](auto &item) { return scalarPosition(item) >= 0; }))
        return assignElements(context, base, subscripts, makeScalarCell(*value),
                              grow);
    } else if (!base.is(Class::String)) {
      return raiseBadStep(context, base, Step::Brace, /*isStore=*/true);
    }

    Value part = MAT_TRY(takePart(base, subscripts));
    if (part.isScalar()) {
      MAT_TRY(updateSlot(*part.mutableData<Value>(), path.subspan(1)));
    } else if (path.size() > 1 || !value) {
      return raiseListInPath(context, part.numel());
    } else {
      Value values = MAT_TRY(listToCell(context, *value, part.numel()));
      copyElements(values, 0, part, 0, part.numel());
    }
    if (base.is(Class::String))
      for (const Value &element : part.elements<Value>())
        if (!isCharRow(element))
          return raiseNoConversion(context, className(element), "char");
    return assignElements(context, base, subscripts, part, grow);
  }

  Context &context;
  const Value *value;
  bool grow;
};

} // namespace

Status update(Context &context, Value &base, Path path, const Value *value,
              bool grow) {
  Updater updater(context, value, grow);
  return updater.update(base.is(Class::Reference) ? referent(base) : base,
                        path);
}

Status assign(Context &context, Value &base, Path path, const Value &value,
              bool grow) {
  // With a reference of its own, a value that is part of `base` stays intact.
  Value held = value;
  return update(context, base, path, &held, grow);
}

Status erase(Context &context, Value &base, Path path) {
  return update(context, base, path, nullptr);
}

static Result<int64_t> countSelected(Context &context, const Value &base,
                                     const Step &step) {
  Selection selection;
  MAT_TRY(selection.read(context, base, step.subscripts));
  return selection.count();
}

Result<int64_t> countTargets(Context &context, const Value &base, Path path) {
  if (path.empty() || path.back().kind == Step::Paren)
    return 1;
  Value current = base.is(Class::Reference) ? referent(base) : base;
  for (;; path = path.subspan(1)) {
    if (current.is(Class::Object))
      return objectClass(current).countTargets(context, current, path);
    const Step &step = path[0];
    if (path.size() == 1 && step.kind == Step::Field)
      return current.is(Class::Struct) ? current.numel() : 1;
    if (path.size() == 1 || (path.size() == 2 && step.kind == Step::Paren &&
                             path[1].kind == Step::Field))
      return countSelected(context, current, step);
    // What cannot be read is yet to be made, or makes the store fail.
    Result<Value> inner = Value();
    if (current.cls() >= Class::String && !current.is(Class::Function))
      inner = index(context, current, path.first(1));
    current = inner && !inner->is(Class::List) ? *inner : Value();
  }
}

} // namespace mat::runtime
