// Applying a function to each cell, element or field.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Builtins/Arguments.h"
#include "MatDialect/Runtime/Indexing.h"
#include "MatDialect/Runtime/Rearrange.h"
#include "MatDialect/Runtime/Struct.h"

using namespace mat::runtime;

namespace {

/// Calls a function once for each element of a shape, and gathers the results.
class Mapper {
public:
  Mapper(Call &call, const char *name)
      : call(call), context(call.context), name(name),
        inputs(call.args.subspan(1)) {}

  /// Takes the name-value pairs off the end of `inputs`.
  Status readOptions() {
    while (inputs.size() > 2) {
      const Value &option = inputs[inputs.size() - 2];
      int found = isText(option) && textOf(option).size() > 1
                      ? findOption(option, {"UniformOutput", "ErrorHandler"})
                      : -1;
      if (found < 0)
        break;
      if (found == 0)
        isUniform = MAT_TRY(toFlag(context, inputs.back(), "UniformOutput"));
      else
        errorHandler = MAT_TRY(toHandle(context, inputs.back()));
      inputs = inputs.first(inputs.size() - 2);
    }
    return Status::Ok;
  }

  Status checkSizes() {
    for (const Value &input : inputs)
      if (input.shape() != inputs[0].shape())
        return raise("InputSizeMismatch", "All of the input arguments must be "
                                          "of the same size and shape.");
    return Status::Ok;
  }

  /// `fetch(input, k)` gives the argument of call `k`.
  Status run(const Shape &shape,
             Result<Value> (*fetch)(Context &, const Value &, int64_t)) {
    Value function = MAT_TRY(toHandle(context, call[0]));
    std::vector<Value> args(inputs.size()), results(std::max(call.nargout, 1));
    for (int64_t k = 0, count = shape.numel(); k < count; ++k) {
      for (size_t input = 0; input < inputs.size(); ++input)
        args[input] = MAT_TRY(fetch(context, inputs[input], k));
      Call inner{context, call.nargout, results.data(), args};
      if (failed(callValue(function, inner)))
        MAT_TRY(handleError(inner, k));
      for (size_t out = 0; out < results.size(); ++out)
        MAT_TRY(collect(call.outs[out], std::move(results[out]), shape, k));
    }
    for (size_t out = 0; out < results.size() && shape.numel() == 0; ++out)
      call.outs[out] = MAT_TRY(Value::create(
          context, isUniform ? Class::Double : Class::Cell, shape));
    return Status::Ok;
  }

  Status raise(const char *mnemonic, const std::string &message) {
    std::string identifier = std::string("MATLAB:") + name + ":" + mnemonic;
    return context.raise(identifier.c_str(), "%s", message.c_str());
  }

  /// The result of call `k`, if it can join the `earlier` ones.
  Result<Value> makeUniform(const Value &earlier, Value result, int64_t k) {
    if (!result.isScalar() || result.is(Class::Function))
      return raise("NotAScalarOutput",
                   "Non-scalar in Uniform output, at index " +
                       std::to_string(k + 1) +
                       ". Set 'UniformOutput' to false.");
    if (result.is(Class::Sparse))
      result = MAT_TRY(makeFull(context, result));
    if (k > 0 && result.cls() != earlier.cls())
      return raise("MismatchInOutputTypes",
                   "Mismatch in type of outputs, at index " +
                       std::to_string(k + 1) + " (" + className(earlier) +
                       " versus " + className(result) +
                       "). Set 'UniformOutput' to false.");
    return result;
  }

  Call &call;
  Context &context;
  const char *name;
  std::span<const Value> inputs;
  bool isUniform = true;

private:
  Status handleError(Call &failure, int64_t k) {
    if (!errorHandler.isDefined() || !context.error.catchable)
      return Status::Error;
    std::vector<Value> args = {MAT_TRY(makeStruct(
        context, {{u"identifier", Value::text(context.error.identifier)},
                  {u"message", Value::text(context.error.message)},
                  {u"index", Value::number(k + 1)}}))};
    args.insert(args.end(), failure.args.begin(), failure.args.end());
    std::fill_n(failure.outs, std::max(failure.nargout, 1), Value());
    Call retry{context, failure.nargout, failure.outs, args};
    return callValue(errorHandler, retry);
  }

  Status collect(Value &output, Value result, const Shape &shape, int64_t k) {
    // Asked for nothing, the function decides by its first call.
    if (call.nargout == 0 &&
        (k == 0 ? !result.isDefined() : !output.isDefined()))
      return Status::Ok;
    if (!result.isDefined())
      return raiseTooManyOutputs(context);
    if (!isUniform) {
      if (k == 0)
        output = MAT_TRY(Value::create(context, Class::Cell, shape));
      output.mutableData<Value>()[k] = std::move(result);
      return Status::Ok;
    }
    if (!result.isHeap() && k > 0 && output.cls() == result.cls() &&
        output.is(Class::Double) && !output.isComplex()) {
      output.mutableData<double>()[k] = *result.data<double>();
      return Status::Ok;
    }
    return store(output, MAT_TRY(makeUniform(output, std::move(result), k)),
                 shape, k);
  }

  /// Objects are appended, so that no default ones are constructed.
  Status store(Value &output, const Value &result, const Shape &shape,
               int64_t k) {
    if (k == 0 && !result.is(Class::Object))
      output = MAT_TRY(createLike(context, result, shape));
    if (isPlain(result.cls()) && result.isComplex() && !output.isComplex())
      output = MAT_TRY(makeComplex(context, output));
    if (isPlain(result.cls())) {
      copyElements(output.isComplex() ? MAT_TRY(makeComplex(context, result))
                                      : result,
                   0, output, k, 1);
    } else {
      Value subscript = Value::number(k + 1);
      Step step{Step::Paren, {&subscript, 1}};
      MAT_TRY(assign(context, output, {&step, 1}, result));
    }
    if (k + 1 == shape.numel()) {
      output = MAT_TRY(reshape(context, std::move(output), shape));
      output.narrowComplex();
    }
    return Status::Ok;
  }

  Value errorHandler;
};

Result<Value> contentAt(Context &, const Value &container, int64_t k) {
  return container.data<Value>()[k];
}

} // namespace

MAT_USE_BUILTIN(isempty);
MAT_USE_BUILTIN(islogical);
MAT_USE_BUILTIN(isreal);
MAT_USE_BUILTIN(length);
MAT_USE_BUILTIN(ndims);
MAT_USE_BUILTIN(numel);
MAT_USE_BUILTIN(size);

/// The row behind a name that cellfun knows by itself, or null.
static const Builtin *findQuery(std::u16string_view name) {
  for (const Builtin *row :
       {&mat_builtin_isempty, &mat_builtin_islogical, &mat_builtin_isreal,
        &mat_builtin_length, &mat_builtin_ndims, &mat_builtin_numel,
        &mat_builtin_size})
    if (equalsAscii(name, row->callable.name))
      return row;
  return name == u"prodofsize" ? &mat_builtin_numel : nullptr;
}

/// `cellfun('isempty', c)` and its kin, which no method overloads. A null
/// `query` is 'isclass'.
static Status queryCells(Call &call, const Builtin *query) {
  Context &context = call.context;
  bool isCount =
      query && std::string_view(query->rules.classes).ends_with("double");
  Value answers = MAT_TRY(Value::create(
      context, isCount ? Class::Double : Class::Logical, call[1].shape()));
  std::vector<Value> args(call.args.begin() + 1, call.args.end());
  std::string wanted =
      query ? "" : MAT_TRY(toUtf8(context, call[2], "The class"));
  if (query == &mat_builtin_size)
    MAT_TRY(toDimension(context, call[2]));
  for (int64_t k = 0; k < answers.numel(); ++k) {
    args[0] = call[1].data<Value>()[k];
    Value answer;
    Call inner{context, 1, &answer, args};
    MAT_TRY(query ? query->body(inner)
                  : inner.result(Value::of(className(args[0]) == wanted)));
    copyElements(answer, 0, answers, k, 1);
  }
  return call.result(answers);
}

MAT_BUILTIN(cellfun, .arguments = {2, many}, .results = many,
            .effects = Effects::Any, .accepts = AcceptsAll,
            .summary = "Applies a function to the contents of each cell.") {
  if (isText(call[0]) && call[1].is(Class::Cell)) {
    const Builtin *query = findQuery(textOf(call[0]));
    if ((query || textOf(call[0]) == u"isclass") &&
        call.nargin() == (!query || query == &mat_builtin_size ? 3 : 2))
      return queryCells(call, query);
  }
  Mapper mapper(call, "cellfun");
  MAT_TRY(mapper.readOptions());
  for (const Value &input : mapper.inputs)
    if (!input.is(Class::Cell) &&
        !(input.is(Class::String) &&
          std::all_of(input.data<Value>(), input.data<Value>() + input.numel(),
                      [](const Value &text) { return text.isDefined(); })))
      return mapper.raise("NotACell", std::string("Input expected to be a cell "
                                                  "array, was ") +
                                          className(input) + " instead.");
  MAT_TRY(mapper.checkSizes());
  return mapper.run(call[1].shape(), contentAt);
}

MAT_BUILTIN(arrayfun, .arguments = {2, many}, .results = many,
            .effects = Effects::Any, .accepts = AcceptsAll,
            .summary = "Applies a function to each element of an array.") {
  Mapper mapper(call, "arrayfun");
  MAT_TRY(mapper.readOptions());
  MAT_TRY(mapper.checkSizes());
  return mapper.run(call[1].shape(), elementAt);
}

MAT_BUILTIN(structfun, .arguments = {2, many}, .results = many,
            .effects = Effects::Any, .accepts = AcceptsAll,
            .summary = "Applies a function to each field of a scalar struct.") {
  Mapper mapper(call, "structfun");
  MAT_TRY(mapper.readOptions());
  if (mapper.inputs.size() > 1 || !call[1].is(Class::Struct) ||
      !call[1].isScalar())
    return mapper.raise("NotAScalarStruct",
                        "Inputs to structfun must be one scalar structure.");
  MAT_TRY(mapper.run(Shape(fieldNames(call[1]).size(), 1), contentAt));
  for (Value &output : std::span(call.outs, std::max(call.nargout, 1))) {
    if (mapper.isUniform || !output.isDefined())
      break;
    Value fields = MAT_TRY(createLike(call.context, call[1], Shape(1, 1)));
    std::copy_n(output.data<Value>(), output.numel(),
                fields.mutableData<Value>());
    output = fields;
  }
  return Status::Ok;
}

//===----------------------------------------------------------------------===//
// The parts of mapped_.m
//===----------------------------------------------------------------------===//

MAT_BUILTIN(worth_mapping_, .arguments = {3, 3}, .classes = "! logical",
            .shape = "! #* -> $", .accepts = AcceptsAll,
            .summary = "False, unless inference finds that a function should "
                       "be applied to an array by mapped_.") {
  return call.result(Value::of(false));
}

MAT_BUILTIN(
    is_uniform_, .arguments = {2, 2}, .classes = "! logical",
    .shape = "! #* -> $", .accepts = AcceptsAll,
    .summary = "Whether a result needs no make_uniform_ to join the first.") {
  return call.result(
      Value::of((isPlain(call[0].cls()) || call[0].is(Class::Struct)) &&
                call[0].cls() == call[1].cls() && call[1].isScalar()));
}

MAT_BUILTIN(make_uniform_, .arguments = {4, 4}, .accepts = AcceptsAll,
            .summary = "Checks a result, given the first, itself, its position "
                       "and whether it is cellfun's.") {
  Mapper mapper(call, elementAsDouble(call[3]) ? "cellfun" : "arrayfun");
  return call.result(mapper.makeUniform(call[0], call[1],
                                        int64_t(elementAsDouble(call[2])) - 1));
}

MAT_USE_BUILTIN(repmat);

MAT_BUILTIN(spread_, .arguments = {2, 2}, .accepts = AcceptsAll,
            .summary = "A scalar repeated to the size of an array.") {
  Value size = MAT_TRY(callBuiltin(call.context, mat_builtin_size, {call[1]}));
  return call.result(
      callBuiltin(call.context, mat_builtin_repmat, {call[0], size}));
}
