// The boxed operations that follow a path.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Operands.h"

#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Dispatch.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Rearrange.h"
#include "MatDialect/Runtime/Struct.h"

using namespace mat;
using namespace mat::runtime;

namespace {
/// The steps that a path's description and its operands stand for.
class DecodedPath {
public:
  DecodedPath(const void *what, const Value *operands)
      : description(static_cast<const int32_t *>(what)), steps(description[1]) {
    for (int32_t index = 0; index < description[1]; ++index) {
      size_t count = description[3 + 2 * index];
      std::span subscripts(operands, count);
      operands += count;
      if (has(abi::ZeroBased) || abi::haveList(subscripts)) [[unlikely]] {
        storage.resize(description[1]);
        subscripts = abi::flatten(subscripts, storage[index]);
      }
      steps.data()[index] = {Step::Kind(description[2 + 2 * index]),
                             subscripts};
    }
  }

  bool has(abi::PathFlags flag) const { return description[0] & flag; }

  Result<Path> get(Context &context) {
    std::span<Step> path(steps.data(), description[1]);
    if (has(abi::ZeroBased)) [[unlikely]]
      for (size_t index = 0; index < path.size(); ++index)
        MAT_TRY(countFromOne(context, path[index], storage[index]));
    return path;
  }

private:
  static Status countFromOne(Context &context, Step &step,
                             std::vector<Value> &shifted) {
    shifted = std::vector(step.subscripts.begin(), step.subscripts.end());
    for (Value &subscript : shifted) {
      if (!isNumeric(subscript.cls()) || subscript.isComplex())
        continue;
      subscript = MAT_TRY(convert(context, subscript, Class::Double));
      MAT_TRY(subscript.makeUnique(context));
      for (double &index :
           std::span(subscript.mutableData<double>(), subscript.numel()))
        ++index;
    }
    step.subscripts = shifted;
    return Status::Ok;
  }

  const int32_t *description;
  abi::Scratch<Step, 4> steps;
  std::vector<std::vector<Value>> storage;
};
} // namespace

/// `s.name`, the commonest path, needs no decoding. Null for anything else.
static const Value *findPlainField(const int32_t *description,
                                   const Value *args) {
  bool isOneField = description[1] == 1 && description[2] == Step::Field;
  return isOneField && args[0].is(Class::Struct) && args[0].isScalar() &&
                 isCharRow(args[1])
             ? getField(args[0], textOf(args[1]))
             : nullptr;
}

MAT_BOXED_OPERATION(mat_index) {
  if (const Value *field =
          findPlainField(static_cast<const int32_t *>(what), args);
      field && nargout <= 1) {
    ++statistics().typeTests;
    return abi::give(outs, *field);
  }
  DecodedPath path(what, args + 1);
  int asked =
      path.has(abi::Counted) ? int(elementAsDouble(args[nargin - 1])) : nargout;
  Value list =
      MAT_TRY(index(context, args[0], MAT_TRY(path.get(context)), asked));
  if (path.has(abi::GivesList) || (nargout <= 1 && !list.is(Class::List)))
    return abi::give(outs, std::move(list));
  std::span<const Value> values = listElements(list);
  if (path.has(abi::OnlyOne) && values.size() > 1)
    return context.raise("MATLAB:maxrhs", "Too many input arguments.");
  if (path.has(abi::OnlyOne) && values.empty())
    return raiseNotEnoughInputs(context);
  if (values.size() < size_t(nargout))
    return context.raise("MATLAB:needMoreRhsOutputs",
                         "Insufficient number of outputs from right hand side "
                         "of equal sign to satisfy assignment.");
  for (size_t k = 0; k < size_t(std::max(nargout, 1)); ++k)
    new (outs + k) Value(k < values.size() ? values[k] : Value());
  return Status::Ok;
}

MAT_BOXED_OPERATION(mat_assign) {
  DecodedPath path(what, args + 1);
  Path steps = MAT_TRY(path.get(context));
  return abi::updateInPlace(args[0], outs, [&](Value &base) {
    return assign(context, base, steps, args[nargin - 1],
                  !path.has(abi::FixedSize));
  });
}

MAT_BOXED_OPERATION(mat_delete) {
  DecodedPath path(what, args + 1);
  Path steps = MAT_TRY(path.get(context));
  return abi::updateInPlace(
      args[0], outs, [&](Value &base) { return erase(context, base, steps); });
}

MAT_BOXED_OPERATION(mat_count_targets) {
  DecodedPath path(what, args + 1);
  return abi::give(outs, Value::number(MAT_TRY(countTargets(
                             context, args[0], MAT_TRY(path.get(context))))));
}

/// `what` holds the position and the count.
MAT_BOXED_OPERATION(mat_end) {
  const auto *place = static_cast<const int32_t *>(what);
  return abi::give(outs, endOf(context, args[0], place[0], place[1]));
}

/// `what` is `horzcat` or `vertcat`, to which objects and sparse arrays are
/// left.
MAT_BOXED_OPERATION(mat_append) {
  std::vector<Value> storage;
  std::span<const Value> rest =
      abi::flatten({args + 1, size_t(nargin - 1)}, storage);
  auto isSpecial = [](const Value &value) {
    return value.is(Class::Object) || value.is(Class::Sparse);
  };
  if (isSpecial(args[0]) || std::any_of(rest.begin(), rest.end(), isSpecial)) {
    MAT_TRY(mat_call(context, what, nargout, outs, nargin, args));
    args[0] = Value();
    return Status::Ok;
  }
  int dim =
      static_cast<const Callable *>(what)->name == std::string_view("horzcat");
  return abi::updateInPlace(args[0], outs, [&](Value &base) {
    return append(context, base, dim, rest);
  });
}
