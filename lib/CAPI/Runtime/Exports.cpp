// What the functions of a built library call.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/ABI/Exports.h"
#include "MatDialect/CAPI/Host.h"

using namespace mat;
using namespace mat::capi;
using namespace mat::runtime;

static Status enterExport(const void *description, Host &host, Call &call) {
  const auto &[function, initializer, types, numTypes] =
      *static_cast<const abi::Export *>(description);
  if (initializer && !std::ranges::count(host.initialized, initializer)) {
    MAT_TRY(abi::callForEffect(call.context, *initializer, {}));
    host.initialized.push_back(initializer);
  }
  const Callable &callable = function->callable;
  if (types)
    MAT_TRY(abi::checkArguments(call.context, callable.name,
                                {types, size_t(numTypes)}, call.args));
  return callable.entry(callable, call);
}

extern "C" MatStatus mat_call_export(MatContext context, intptr_t numResults,
                                     MatValue *results, intptr_t numArguments,
                                     const MatValue *arguments,
                                     const abi::Export *description) {
  return callFromC(unwrap(context), enterExport, description, numResults,
                   results, numArguments, arguments);
}
