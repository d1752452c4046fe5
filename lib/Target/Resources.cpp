// The files that are installed with the compiler.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Target/Resources.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>
#include <link.h>

using namespace llvm;

static std::string locateCompiler() {
  static const char anchor = 0;
  Dl_info symbol;
  link_map *object = nullptr;
  dladdr1(&anchor, &symbol, reinterpret_cast<void **>(&object),
          RTLD_DL_LINKMAP);
  // The loader has no name for the main executable.
  SmallString<128> path;
  if (!object || sys::fs::real_path(object->l_name, path) || path.empty())
    return sys::fs::getMainExecutable(nullptr, nullptr);
  return path.str().str();
}

const std::string &mat::getCompilerPath() {
  static const std::string path = locateCompiler();
  return path;
}

Expected<std::string> mat::findResource(const Twine &relativePath) {
  SmallString<128> path(
      sys::path::parent_path(sys::path::parent_path(getCompilerPath())));
  sys::path::append(path, relativePath);
  if (!sys::fs::exists(path))
    return createStringError("this installation of MatDialect lacks '" + path +
                             "'");
  return path.str().str();
}
