// The boxed operations that have entry points for their usual cases.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_ABI_SHORTCUTS_H
#define MATDIALECT_ABI_SHORTCUTS_H

// clang-format off

/// The paths, of one operand for each step, that `mat_index_NAME` and
/// `mat_assign_NAME` follow without decoding them.
#define MAT_FOR_EACH_SHORT_PATH(X)                                             \
  X(paren, Paren) X(brace, Brace) X(field, Field)                              \
  X(field_paren, Field, Paren) X(field_brace, Field, Brace)                    \
  X(field_field, Field, Field) X(paren_field, Paren, Field)                    \
  X(brace_field, Brace, Field) X(brace_paren, Brace, Paren)

/// The builtins of one argument that have a `mat_quick_NAME`: on any value but
/// an object or a sparse array, and on a double.
#define MAT_FOR_EACH_QUICK_QUERY(X)                                            \
  X(isempty, x.isEmpty()) X(isscalar, x.isScalar()) X(numel, double(x.numel())) \
  X(ischar, x.is(Class::Char)) X(iscell, x.is(Class::Cell))                    \
  X(isstruct, x.is(Class::Struct)) X(isnumeric, isNumeric(x.cls()))
#define MAT_FOR_EACH_QUICK_FUNCTION(X) X(uminus) X(abs) X(floor) X(ceil)

// clang-format on

#endif // MATDIALECT_ABI_SHORTCUTS_H
