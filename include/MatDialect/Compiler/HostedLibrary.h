// Functions that are compiled into this process for a host to call.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_COMPILER_HOSTEDLIBRARY_H
#define MATDIALECT_COMPILER_HOSTEDLIBRARY_H

#include "MatDialect/Compiler/Driver.h"
#include "MatDialect/Runtime/Callable.h"

#include <functional>

namespace mat::driver {

struct Listener {
  std::function<void(const Message &)> receive;
  bool wantsRemarks = false;
};

/// Compiles the library that `options` name, or else the module in `ir`, and
/// gives a struct of handles to its exports. `code` receives what they point
/// into, which must outlast the context.
runtime::Result<runtime::Value>
hostLibrary(runtime::Context &context, Options options,
            std::optional<std::string_view> ir, Listener listener,
            std::unique_ptr<runtime::ContextState> &code);

/// The module in `ir` after the passes that `pipeline` lists.
runtime::Result<std::string> runPipeline(runtime::Context &context,
                                         std::string_view ir,
                                         std::string_view pipeline,
                                         Listener listener);

} // namespace mat::driver

#endif // MATDIALECT_COMPILER_HOSTEDLIBRARY_H
