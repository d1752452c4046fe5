// Loading classes, and reaching their members by name.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Activation.h"
#include "ClassReader.h"

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Runtime/DefinedClass.h"
#include "MatDialect/Runtime/Dispatch.h"
#include "MatDialect/Runtime/Object.h"
#include "MatDialect/Syntax/Walk.h"

using namespace mat;
using namespace mat::evaluator;

Result<const ObjectClass *> Engine::loadClass(const syntax::File &file) {
  MAT_TRY(checkSyntax(file));
  std::string name = getQualifiedName(file);
  if (auto [known, isNew] = classes.try_emplace(name); !isNew) {
    if (!known->second)
      return context.raise("MATLAB:class:RecursiveClassDefinition",
                           "The class '%s' is its own superclass.",
                           name.c_str());
    return known->second;
  }
  Result<const ObjectClass *> defined = defineFromFile(file, name);
  if (defined)
    classes[name] = *defined;
  else
    classes.erase(name);
  return defined;
}

Result<const ObjectClass *> Engine::defineFromFile(const syntax::File &file,
                                                   const std::string &name) {
  std::vector<const syntax::File *> methodFiles;
  if (!getFolderClass(file).empty())
    methodFiles = searchPath.findMethodFiles(name);
  for (const syntax::File *method : methodFiles)
    MAT_TRY(checkSyntax(*method));

  // The code is needed before the class that owns it exists.
  std::vector<Code *> members;
  auto prepare = [&](const syntax::Function &function) -> Code & {
    return *members.emplace_back(&getUnownedCode(function));
  };
  const ObjectClass *defined = MAT_TRY(defineClass(
      context, MAT_TRY(describeClass(context, file, methodFiles, prepare))));
  for (Code *member : members)
    member->owner = defined;
  return defined;
}

Result<const ObjectClass *> Engine::findOwner(const syntax::File &file) {
  if (file.classDef)
    return loadClass(file);
  std::string name = getFolderClass(file);
  if (name.empty())
    return nullptr;
  const ObjectClass *defined = MAT_TRY(findClass(context, name));
  return defined ? defined : &folderClass(context, name);
}

Result<const ObjectClass *> Engine::findClass(Context &,
                                              std::string_view name) {
  if (auto known = classes.find(std::string(name));
      known != classes.end() && known->second)
    return known->second;
  const syntax::File *file = findFile(std::string(name), nullptr);
  return file && file->classDef ? loadClass(*file) : nullptr;
}

Result<const Callable *> Engine::findFolderMethod(Context &,
                                                  std::string_view className,
                                                  std::string_view name) {
  auto [methods, isNew] = folderMethods.try_emplace(std::string(className));
  if (isNew)
    for (const syntax::File *file : searchPath.findMethodFiles(methods->first))
      methods->second.try_emplace(file->source.getStem(), file);
  auto found = methods->second.find(name);
  if (found == methods->second.end())
    return nullptr;
  return MAT_TRY(resolveFile(*found->second)).callee;
}

Result<Meaning> Engine::resolveClass(const ObjectClass &objectClass) {
  return Meaning{&constructorOf(objectClass), nullptr, &objectClass};
}

/// `double.empty(0, 3)` and its kin.
static Status makeEmpty(Class cls, Call &call) {
  Value zero = Value::number(0);
  Value shape =
      MAT_TRY(callOne(call.context, findBuiltin("false")->callable,
                      call.args.empty() ? std::span(&zero, 1) : call.args));
  if (!shape.isEmpty())
    return call.context.raise("MATLAB:class:emptyMustBeZero",
                              "At least one dimension must be zero.");
  return call.result(Value::create(call.context, cls, shape.shape()));
}

Status ClassMember::enter(const Callable &self, Call &call) {
  const auto &member = static_cast<const ClassMember &>(self);
  if (!member.owner)
    return makeEmpty(member.builtinClass, call);
  if (member.method)
    return member.method->entry(*member.method, call);
  Value field = Value::text(member.member);
  const Step path[] = {{Step::Field, {&field, 1}}, {Step::Paren, call.args}};
  Value list =
      MAT_TRY(indexClass(call.context, *member.owner,
                         Path(path, call.args.empty() ? 1 : 2), call.nargout));
  return deliverList(list, call);
}

Result<Meaning> Engine::resolveMember(const std::string &name,
                                      const syntax::Function *from) {
  size_t dot = name.rfind('.');
  if (dot == std::string::npos)
    return Meaning();
  std::string className = name.substr(0, dot), member = name.substr(dot + 1);
  const syntax::File *file = findFile(className, from);
  const ObjectClass *owner =
      MAT_TRY(file && file->classDef ? loadClass(*file)
                                     : runtime::findClass(context, className));
  Class builtinClass = classNamed(className);
  if (!owner && (member != "empty" ||
                 !(isPlain(builtinClass) || builtinClass == Class::Cell ||
                   builtinClass == Class::String)))
    return Meaning();

  std::unique_ptr<ClassMember> &entry = classMembers[{owner, name}];
  if (!entry) {
    entry.reset(new ClassMember{{nullptr, ClassMember::enter, -1, -1},
                                name,
                                member,
                                owner,
                                builtinClass});
    entry->name = entry->nameStorage.c_str();
    if (const Method *method =
            owner ? static_cast<const DefinedClass *>(owner)->lookUp(context,
                                                                     member)
                  : nullptr;
        method && method->isStatic && method->access.level == Access::Public &&
        method->access.friends.empty())
      entry->method = method->callable;
  }
  Meaning meaning{entry.get()};
  meaning.isConstant =
      file && file->classDef && hasProperty(*file->classDef, member);
  return meaning;
}

/// `object@Base(...)` in a constructor, or `method@Base(...)`.
Result<Value> Activation::callSuperclass(const syntax::SuperclassExpr &callee,
                                         Steps steps, int nargout) {
  Values args;
  if (!steps.empty() && steps[0].kind == syntax::IndexStep::Kind::Paren) {
    MAT_TRY(evaluateAll(steps[0].args, args));
    steps = steps.subspan(1);
  }
  if (!code.owner)
    return context.raise("MATLAB:class:invalidSuperClassCall",
                         "A superclass can only be called from a method.");
  if (Value &object = variable(*callee.member); object.isDefined()) {
    MAT_TRY(
        constructSuperclass(context, callee.className, object, args.span()));
    return nargout ? object : makeList(context, {});
  }
  const Callable &method = *MAT_TRY(
      findSuperclassMethod(context, callee.className, callee.member->name));
  if (steps.empty())
    return callForList(context, method, args.span(), nargout);
  return indexValue(MAT_TRY(callOne(context, method, args.span())), steps,
                    nargout);
}
