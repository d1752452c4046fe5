// Functions that an embedding program adds.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/Embedding.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Unicode.h"

using namespace mat::runtime;

MAT_BUILTIN(host_function_, .arguments = {1, 1}, .effects = Effects::Any,
            .summary = "A handle to what `matContextAddBuiltin` gave this "
                       "name.") {
  std::string name = isText(call[0]) ? toUtf8(textOf(call[0])) : "";
  const auto &functions = call.context.state<HostFunctions>().functions;
  auto found = functions.find(name);
  return found != functions.end() ? call.result(found->second.handle)
                                  : raiseUndefinedFunction(call.context, name);
}
