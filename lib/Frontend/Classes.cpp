// Which of a program's classes' code is compiled.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Program.h"

#include "MatDialect/Syntax/SearchPath.h"

using namespace mat::frontend;
using namespace mat::syntax;

std::string mat::frontend::getOwnerName(const Function &function) {
  const File &file = *function.file;
  return file.classDef ? getQualifiedName(file) : getFolderClass(file);
}

const Function *mat::frontend::findConstructor(const File &file) {
  if (file.classDef)
    for (const Method &method : file.classDef->methods)
      if (method.function->name == file.classDef->name &&
          !method.function->outputs.empty())
        return method.function;
  return nullptr;
}

/// Whether the program can call `method` without making its name up. The
/// evaluator runs the others, should they be called after all.
bool Program::mayCall(const Function &method) const {
  llvm::StringRef name = method.name;
  return &method == findConstructor(*method.file) ||
         mentionedNames.contains(name.substr(name.find('.') + 1)) ||

         runtime::findBuiltin(name) || name == "end";
}

void Program::exportMethods() {
  // Only the evaluator gives every caller a frame to look into.
  if (llvm::any_of(prying, [&](const Function *function) {
        return methods.contains(function) && !askingNames.contains(function);
      }))
    return;
  for (const Function *method : methods)
    if (!isLibraryFile(*method->file) && !method->isScript &&
        !prying.contains(method) && mayCall(*method)) {
      exports.insert(method);
      compilesClasses = true;
    }
}
