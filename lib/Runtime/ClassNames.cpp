// The names of classes.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Dispatch.h"
#include "MatDialect/Runtime/Object.h"
#include "MatDialect/Runtime/SparseStorage.h"

namespace mat::runtime {

const char *className(Class cls) {
  switch (cls) {
#define MAT_NAME(CLASS, TYPE, NAME)                                            \
  case Class::CLASS:                                                           \
    return NAME;
    MAT_FOR_EACH_PLAIN_CLASS(MAT_NAME)
#undef MAT_NAME
  case Class::Sparse:
    return "sparse";
  case Class::String:
    return "string";
  case Class::Cell:
    return "cell";
  case Class::Struct:
    return "struct";
  case Class::Function:
    return "function_handle";
  case Class::Object:
    return "object";
  default:
    return "undefined";
  }
}

/// The class that programs see, to whom sparsity is an attribute.
static Class visibleClass(const Value &value) {
  if (!value.is(Class::Sparse))
    return value.cls();
  return sparseStorage(value).isLogical() ? Class::Logical : Class::Double;
}

const char *className(const Value &value) {
  return value.is(Class::Object) ? objectClass(value).name.c_str()
                                 : className(visibleClass(value));
}

Class classNamed(std::string_view name) {
  for (auto cls = Class::Double; cls <= Class::Function;
       cls = Class(unsigned(cls) + 1))
    if (cls != Class::Sparse && name == className(cls))
      return cls;
  return Class::Undefined;
}

static bool belongsTo(Class cls, std::string_view name) {
  return name == className(cls) || (name == "numeric" && isNumeric(cls)) ||
         (name == "float" && isFloat(cls)) ||
         (name == "integer" && isInteger(cls));
}

bool isa(const Value &value, std::string_view name) {
  if (!value.is(Class::Object))
    return belongsTo(visibleClass(value), name);
  if (objectClass(value).derivesFrom(name))
    return true;
  // Only an enumeration can derive from a class of numbers.
  if (objectClass(value).isEnumeration)
    for (const std::string &ancestor : objectClass(value).lineage)
      if (Class cls = classNamed(ancestor);
          isPlain(cls) && belongsTo(cls, name))
        return true;
  return false;
}

bool ObjectClass::derivesFrom(std::string_view ancestor) const {
  return std::find(lineage.begin(), lineage.end(), ancestor) != lineage.end();
}

} // namespace mat::runtime
