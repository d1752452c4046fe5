// Reading along a path.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Calls.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Object.h"
#include "MatDialect/Runtime/Rearrange.h"
#include "MatDialect/Runtime/SparseStorage.h"
#include "MatDialect/Runtime/Struct.h"
#include "MatDialect/Runtime/Unicode.h"
#include "Selection.h"

namespace mat::runtime {

Status raiseBadStep(Context &context, const Value &base, Step::Kind kind,
                    bool isStore) {
  bool isBrace = kind == Step::Brace;
  if (isStore)
    return context.raise(
        isBrace ? "MATLAB:cellAssToNonCell" : "MATLAB:structAssToNonStruct",
        "Unable to perform assignment because %s indexing is not supported for "
        "variables of type %s.",
        isBrace ? "brace" : "dot", className(base));
  return context.raise(
      isBrace ? "MATLAB:cellRefFromNonCell" : "MATLAB:structRefFromNonStruct",
      "%s indexing is not supported for variables of this type.",
      isBrace ? "Brace" : "Dot");
}

Status raiseListInPath(Context &context, int64_t count) {
  return context.raise("MATLAB:index:expected_one_output_from_intermediate_"
                       "indexing",
                       "Intermediate indexing produced a comma-separated list "
                       "with %lld values, but it must produce a single value "
                       "when followed by subsequent indexing operations.",
                       static_cast<long long>(count));
}

Result<std::u16string_view> fieldNameOf(Context &context, const Step &step) {
  if (step.subscripts.size() == 1 && isText(step.subscripts[0]))
    return textOf(step.subscripts[0]);
  return context.raise("MATLAB:mustBeFieldName",
                       "Argument to dynamic structure reference must evaluate "
                       "to a valid field name.");
}

Result<Value> cellToList(Context &context, Value cell) {
  if (cell.isScalar() || !cell.array()->isUnique())
    return makeList(context, cell.elements<Value>());
  (void)cell.data<Value>();
  Array *array = cell.array();
  setShape(array, Shape(1, array->numel));
  array->cls = Class::List;
  array->retain();
  return Value::adopt(array);
}

Value loadElement(const Value &base, int64_t offset) {
  if (isPlain(base.cls()))
    return visitElements(base, [&]<typename T>(T) {
      return Value::of(reinterpret_cast<const T *>(rawData(base))[offset]);
    });
  if (base.isScalar())
    return base;
  int64_t width = unitsPerElement(base);
  Array *element = allocate(base.cls(), false, width);
  element->extra = retain(base.array()->extra);
  std::uninitialized_copy_n(slotsAt(base, offset), width,
                            static_cast<Value *>(element->data));
  return Value::adopt(element);
}

Result<Value> indexElements(Context &context, const Value &base,
                            std::span<const Value> subscripts) {
  if (subscripts.empty())
    return base;
  if (base.is(Class::Sparse))
    return sparseStorage(base).index(context, base, subscripts);
  if (int64_t offset = locate(base, subscripts); offset >= 0)
    return loadElement(base, offset);

  Selection selection;
  MAT_TRY(selection.read(context, base, subscripts));
  MAT_TRY(selection.checkBounds(context, base));
  Shape shape = selection.rank() == 1
                    ? linearResultShape(base, subscripts[0], selection.count())
                    : selection.shape();
  bool isWhole = shape.numel() == base.numel() && !base.isComplex();
  for (int k = 0; k < selection.rank(); ++k)
    isWhole &= selection[k].isRun();
  return isWhole ? reshape(context, base, shape)
                 : selection.gather(context, base, shape);
}

static Result<Value> indexBraces(Context &context, const Value &base,
                                 std::span<const Value> subscripts) {
  if (!base.is(Class::Cell) && !base.is(Class::String))
    return raiseBadStep(context, base, Step::Brace, /*isStore=*/false);
  Value part = MAT_TRY(indexElements(context, base, subscripts));
  for (const Value &element : part.elements<Value>())
    if (!element.isDefined())
      return context.raise("MATLAB:string:MissingNotSupported",
                           "Conversion from <missing> to character vector is "
                           "not supported.");
  return cellToList(context, std::move(part));
}

static Result<int64_t> requireField(Context &context, const Value &structure,
                                    const Step &step) {
  std::u16string_view name = MAT_TRY(fieldNameOf(context, step));
  if (int64_t field = findField(structure, name); field >= 0)
    return field;
  return context.raise("MATLAB:nonExistentField",
                       "Unrecognized field name \"%s\".", toUtf8(name).c_str());
}

static Result<Value> indexField(Context &context, const Value &base,
                                const Step &step) {
  if (!base.is(Class::Struct))
    return raiseBadStep(context, base, Step::Field, /*isStore=*/false);
  int64_t field = MAT_TRY(requireField(context, base, step));
  Value list =
      MAT_TRY(Value::create(context, Class::List, Shape(1, base.numel())));
  for (int64_t element = 0; element < base.numel(); ++element)
    list.mutableData<Value>()[element] = fieldAt(base, field, element);
  return list;
}

/// Steps into a cell or a struct without making a Value, and drops the steps
/// taken from `path`. Gives null if the next step is of another sort.
static Result<const Value *> descend(Context &context, const Value &base,
                                     Path &path) {
  const Step *step = &path[0];
  if (base.is(Class::Cell) && step->kind == Step::Brace) {
    int64_t offset = locate(base, step->subscripts);
    if (offset < 0)
      return nullptr;
    path = path.subspan(1);
    return slotsAt(base, offset);
  }
  if (!base.is(Class::Struct))
    return nullptr;
  int64_t offset = -1;
  if (step->kind == Step::Field && base.isScalar())
    offset = 0;
  else if (step->kind == Step::Paren && path.size() > 1 &&
           path[1].kind == Step::Field)
    offset = locate(base, step++->subscripts);
  if (offset < 0)
    return nullptr;
  path = path.subspan(step + 1 - path.data());
  return slotsAt(base, offset) + MAT_TRY(requireField(context, base, *step));
}

static Result<Value> indexOnce(Context &context, const Value &base,
                               const Step &step, int nargout) {
  if (base.is(Class::List))
    return raiseListInPath(context, base.numel());
  if (!base.isDefined())
    return context.raise("MATLAB:UndefinedFunction",
                         "A variable is indexed before it is assigned.");
  if (step.kind == Step::Brace)
    return indexBraces(context, base, step.subscripts);
  if (step.kind == Step::Field)
    return indexField(context, base, step);
  if (base.is(Class::Function))
    return callForList(context, base, step.subscripts, nargout);
  return indexElements(context, base, step.subscripts);
}

Result<Value> index(Context &context, const Value &base, Path path,
                    int nargout) {
  const Value *current = base.is(Class::Reference) ? &referent(base) : &base;
  Value held;
  while (!path.empty()) {
    countTypeTests(path[0]);
    size_t numSteps = path.size();
    if (const Value *inner = MAT_TRY(descend(context, *current, path))) {
      threadStatistics.typeTests += numSteps - path.size() - 1;
      current = inner;
      continue;
    }
    if (current->is(Class::Object))
      return objectClass(*current).index(context, Value(*current), path,
                                         nargout);
    if (path.size() == 1)
      return indexOnce(context, *current, path[0], nargout);
    held = MAT_TRY(indexOnce(context, *current, path[0], 1));
    current = &held;
    path = path.subspan(1);
  }
  return *current;
}

Result<Value> endOf(Context &context, const Value &base, int position,
                    int count) {
  if (base.is(Class::Reference))
    return endOf(context, referent(base), position, count);
  ++threadStatistics.typeTests;
  if (base.is(Class::List))
    return raiseListInPath(context, base.numel());
  if (auto *method = MAT_TRY(findOverload(context, "end", {&base, 1}))) {
    Value args[] = {base, Value::number(position + 1), Value::number(count)};
    return callOne(context, *method, args);
  }
  if (auto *size = MAT_TRY(findOverload(context, "size", {&base, 1}))) {
    Value extents = MAT_TRY(convert(
        context, MAT_TRY(callOne(context, *size, {&base, 1})), Class::Double));
    double product = 1;
    for (int64_t dim = position;
         dim < extents.numel() && (dim == position || position + 1 == count);
         ++dim)
      product *= elementAsDouble(extents, dim);
    return Value::number(product);
  }
  return Value::number(subscriptExtent(base, position, count));
}

} // namespace mat::runtime
