// Checking the arguments of an exported function.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/ABI/Exports.h"

#include "MatDialect/Runtime/Dispatch.h"

using namespace mat;
using namespace mat::runtime;

bool abi::ArgumentType::accepts(const Value &value) const {
  if (isAny())
    return true;
  if (!value.is(cls) || (value.isComplex() && !isComplex) ||
      value.rank() > Array::inlineRank)
    return false;
  for (int dim = 0; dim < Array::inlineRank; ++dim)
    if (extents[dim] != anyExtent && extents[dim] != value.extent(dim))
      return false;
  return true;
}

static std::string spellClass(Class cls, bool isComplex) {
  return std::string(isComplex ? "complex " : "") +
         (cls == Class::Sparse ? "sparse" : className(cls));
}

std::string abi::ArgumentType::str() const {
  if (isAny())
    return "any";
  int rank = Array::inlineRank;
  while (rank > 0 && extents[rank - 1] == 1)
    --rank;
  std::string text = spellClass(cls, isComplex);
  if (rank == 0)
    return text;
  for (int dim = 0; dim < std::max(rank, 2); ++dim) {
    text += dim ? ',' : '(';
    text += extents[dim] == anyExtent ? ":" : std::to_string(extents[dim]);
  }
  return text + ')';
}

Status abi::checkArguments(Context &context, const char *function,
                           std::span<const ArgumentType> types,
                           std::span<const Value> args) {
  constexpr char identifier[] = "MatDialect:export:type";
  if (args.size() != types.size())
    return context.raise(
        identifier, "'%s' was exported with %d argument%s, not %d.", function,
        int(types.size()), types.size() == 1 ? "" : "s", int(args.size()));
  for (size_t k = 0; k < args.size(); ++k)
    if (!types[k].accepts(args[k]))
      return context.raise(
          identifier, "Argument %d of '%s' must be %s, not a %s %s.",
          int(k + 1), function, types[k].str().c_str(),
          args[k].shape().str().c_str(),
          spellClass(args[k].cls(), args[k].isComplex()).c_str());
  return Status::Ok;
}
