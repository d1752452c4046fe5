// Sharing a loop among threads.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/ABI/Sharing.h"

#include "MatDialect/Runtime/Threads.h"

using namespace mat;
using namespace mat::runtime;

void mat_share_elements(Context &context, abi::Part part, void *operands,
                        int64_t first, int64_t last, int64_t work) {
  if (work < minParallelWork)
    return (void)part(context, operands, first, last);
  shareRange(last - first, work, [&](int64_t from, int64_t to) {
    (void)part(context, operands, first + from, first + to);
  });
}
