// What JavaScript needs beside the C API, since it can pass no C callbacks.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect-c/Runtime.h"

#include <utility>

[[clang::import_module("host"), clang::import_name("write")]] void
writeToHost(const char *text, size_t length, bool isError);

extern "C" {

/// A context whose output goes to the import `host.write`.
MatContext matWasmCreateContext() {
  MatContext context = matContextCreate();
  matContextSetOutput(
      context,
      [](const char *text, size_t length, void *) {
        writeToHost(text, length, /*isError=*/false);
      },
      [](const char *text, size_t length, void *) {
        writeToHost(text, length, /*isError=*/true);
      },
      nullptr);
  return context;
}

/// Room for 256 arguments and as many results, or for a description.
void *matWasmGetScratch() {
  alignas(double) static MatValue scratch[2 * 256];
  return scratch;
}

/// Writes the class, whether `value` is complex, its number of elements, its
/// rank and its extents. One call costs less than several that give BigInts.
void matWasmDescribe(MatValue value, double *description) {
  intptr_t rank = matValueGetRank(value);
  *description++ = matValueGetClass(value);
  *description++ = matValueIsComplex(value);
  *description++ = double(matValueGetNumElements(value));
  *description++ = rank;
  for (intptr_t dim = 0; dim < rank; ++dim)
    *description++ = double(matValueGetExtent(value, dim));
}

/// The name of a field, as a char row.
MatValue matWasmGetFieldName(MatContext context, MatValue structure,
                             intptr_t field) {
  std::pair<MatContext, MatValue> name{context, {}};
  auto receive = [](const char *text, size_t length, void *userData) {
    auto &[context, value] = *static_cast<decltype(name) *>(userData);
    value = matCharsCreate(context, text, length);
  };
  matStructGetFieldName(structure, field, receive, &name);
  return name.second;
}

} // extern "C"
