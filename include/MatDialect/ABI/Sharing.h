// What generated code calls to share a loop among threads.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_ABI_SHARING_H
#define MATDIALECT_ABI_SHARING_H

#include "MatDialect/Runtime/Context.h"

namespace mat::abi {

/// Does the steps of a loop from `first` up to `last`.
using Part = runtime::Status (*)(runtime::Context &context, void *operands,
                                 int64_t first, int64_t last);

} // namespace mat::abi

/// For a part that cannot fail, and uses no context. Little `work` stays here.
extern "C" void mat_share_elements(mat::runtime::Context &context,
                                   mat::abi::Part part, void *operands,
                                   int64_t first, int64_t last, int64_t work);

#endif // MATDIALECT_ABI_SHARING_H
