// The functions that a library offers, and the types of their arguments.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_ABI_EXPORTS_H
#define MATDIALECT_ABI_EXPORTS_H

#include "MatDialect/ABI/ABI.h"

namespace mat::abi {

/// One type of `--export`. Libraries hold these as bytes, which read the same
/// on every target.
struct ArgumentType {
  static constexpr int64_t anyExtent = -1;

  /// Those past the stated ones are one, and there are no further dimensions.
  int64_t extents[runtime::Array::inlineRank] = {1, 1, 1, 1};
  /// Undefined stands for `any`, which takes every value of every size.
  runtime::Class cls = runtime::Class::Undefined;
  /// It takes real values too.
  bool isComplex = false;
  uint8_t padding[6] = {};

  bool isAny() const { return cls == runtime::Class::Undefined; }
  bool accepts(const runtime::Value &value) const;
  /// As `--export` spells it.
  std::string str() const;
};

/// Raises `MatDialect:export:type` unless `args` have exactly these types.
runtime::Status checkArguments(runtime::Context &context, const char *function,
                               std::span<const ArgumentType> types,
                               std::span<const runtime::Value> args);

/// With an export's name after it, the symbol of its CompiledFunction.
inline constexpr char exportPrefix[] = "mat_export_";

/// The export that must be called once in each context, before any other. Only
/// a library that needs the evaluator has it.
inline constexpr char initializerName[] = "_initialize";

/// What `mat_call_export` needs to know.
struct Export {
  const CompiledFunction *function;
  /// May be null.
  const CompiledFunction *initializer;
  /// Null if no types were stated.
  const ArgumentType *types;
  int32_t numTypes;
};

} // namespace mat::abi

#endif // MATDIALECT_ABI_EXPORTS_H
