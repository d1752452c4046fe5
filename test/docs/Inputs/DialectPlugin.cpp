// The least dialect that a plugin can bring.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/IR/Dialect.h"

using namespace mlir;

namespace {
struct ExtraDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExtraDialect)
  explicit ExtraDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ExtraDialect>()) {
    allowUnknownOperations();
  }
  static StringRef getDialectNamespace() { return "extra"; }
};
} // namespace

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Extra", "1",
          [](DialectRegistry *registry) { registry->insert<ExtraDialect>(); }};
}
