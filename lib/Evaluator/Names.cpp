// What a name means, in MATLAB's order of precedence.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Activation.h"

#include "MatDialect/Builtins/Overloads.h"
#include "MatDialect/Runtime/Embedding.h"

#include <algorithm>

using namespace mat;
using namespace mat::evaluator;

Code &Engine::getUnownedCode(const syntax::Function &function) {
  std::unique_ptr<Code> &code = functions[&function];
  if (!code)
    code = prepareFunction(*this, function);
  return *code;
}

Result<Code *> Engine::getCode(const syntax::Function &function) {
  if (auto found = functions.find(&function); found != functions.end())
    return found->second.get();
  const ObjectClass *owner = MAT_TRY(findOwner(*function.file));
  Code &code = getUnownedCode(function);
  code.owner = owner;
  return &code;
}

Result<const Callable *> Engine::getCallable(const syntax::Function &function) {
  return MAT_TRY(getCode(function));
}

Result<Meaning> Engine::resolveFile(const syntax::File &file) {
  MAT_TRY(checkSyntax(file));
  if (file.classDef)
    return resolveClass(*MAT_TRY(loadClass(file)));
  Meaning meaning{MAT_TRY(getCallable(*file.main))};
  meaning.yieldsToMethods = !file.folder.ends_with("/private") &&
                            syntax::getFolderClass(file).empty();
  return meaning;
}

static const Builtin *findVisibleBuiltin(std::string_view name,
                                         const syntax::Function *from) {
  return syntax::isHiddenFrom(name, from) ? nullptr : findBuiltin(name);
}

const syntax::File *Engine::findFile(const std::string &name,
                                     const syntax::Function *from) {
  if (const syntax::File *file = searchPath.findUserFile(name, from))
    return file;
  return findVisibleBuiltin(name, from)
             ? nullptr
             : searchPath.findLibraryFile(name, from);
}

Result<Meaning> Engine::resolve(const std::string &name,
                                const syntax::Function *from) {
  if (const syntax::Function *local =
          from ? findLocalFunction(*from, name) : nullptr)
    return Meaning{MAT_TRY(getCallable(*local)),
                   local->parent ? local : nullptr};
  if (const syntax::File *file = findFile(name, from))
    return resolveFile(*file);
  if (const Builtin *row = findVisibleBuiltin(name, from))
    return Meaning{&row->callable};
  auto &added = context.state<HostFunctions>().functions;
  if (auto found = added.find(name); found != added.end())
    return Meaning{&found->second};
  if (from)
    for (const std::string &imported : expandImports(*from, name))
      if (Meaning meaning = MAT_TRY(resolve(imported, nullptr)))
        return meaning;
  return resolveMember(name, from);
}

Result<const Callable *> Engine::dispatch(const Meaning &meaning,
                                          const std::string &name,
                                          std::span<const Value> args) {
  if (!meaning || meaning.yieldsToMethods)
    if (const Callable *method = MAT_TRY(findOverload(context, name, args)))
      return method;
  if (!meaning)
    return raiseUndefinedFunction(context, name);
  return meaning.callee;
}

Status LateFunction::enter(const Callable &self, Call &call) {
  auto &late =
      const_cast<LateFunction &>(static_cast<const LateFunction &>(self));
  if (!late.meaning)
    late.meaning = MAT_TRY(late.engine.resolve(late.nameStorage, nullptr));
  const Callable *callee =
      MAT_TRY(late.engine.dispatch(late.meaning, late.nameStorage, call.args));
  return callee->entry(*callee, call);
}

Meaning Engine::forHandle(const Meaning &meaning, const std::string &name) {
  if (meaning && !meaning.yieldsToMethods)
    return meaning;
  std::unique_ptr<LateFunction> &late = lateFunctions[{meaning.callee, name}];
  if (!late) {
    late.reset(new LateFunction{
        {nullptr, LateFunction::enter, -1, -1}, *this, name, meaning});
    late->name = meaning ? meaning.callee->name : late->nameStorage.c_str();
    if (meaning) {
      late->numParameters = meaning.callee->numParameters;
      late->numResults = meaning.callee->numResults;
    }
  }
  return {late.get()};
}

Result<Value> Engine::makeHandleInFrame(const Meaning &meaning) {
  if (!meaning.nested)
    return makeHandle(context, *meaning.callee);
  Frame &frame = *frames.current;
  Code nothing(*this, "", emptyFile->main->scope, getScopeOf(frame));
  return Activation(nothing, frame).makeHandleTo(meaning);
}

Result<Value> Engine::findFunction(Context &, std::string_view text) {
  std::string name(text);
  // The library calls back by names that its callers chose.
  Frame *frame = frames.current;
  Meaning meaning = MAT_TRY(resolve(name, &getScopeOf(*frame)));
  if (isLibraryFile(*getScopeOf(*frame).file) &&
      !syntax::isHiddenFrom(name, nullptr)) {
    while (frame->caller && isLibraryFile(*getScopeOf(*frame).file))
      frame = frame->caller;
    if (Meaning outer = MAT_TRY(resolve(name, &getScopeOf(*frame)));
        outer && !outer.nested)
      meaning = outer;
  }
  return meaning ? makeHandleInFrame(forHandle(meaning, name)) : Value();
}

Result<Value> Engine::findBuiltinFunction(std::string_view name) {
  if (const Builtin *row = findVisibleBuiltin(name, nullptr)) {
    BareBuiltin &bare = bareBuiltins[row] = {row->callable, row};
    bare.entry = [](const Callable &self, Call &call) {
      return enterWithoutMethods(*static_cast<const BareBuiltin &>(self).row,
                                 call);
    };
    return makeHandle(context, bare);
  }
  const syntax::File *file =
      searchPath.findLibraryFile(std::string(name), nullptr);
  return file ? makeHandle(context, *MAT_TRY(resolveFile(*file)).callee)
              : Value();
}

Interpreter::Origin Engine::findOrigin(std::string_view text) {
  std::string name(text);
  const syntax::Function &scope = getScopeOf(*frames.current);
  auto pathOf = [](const syntax::File &file) {
    return file.folder + '/' + file.source.getStem() + ".m";
  };
  if (findLocalFunction(scope, name))
    return {Origin::Local, pathOf(*scope.file)};
  if (const syntax::File *file = findFile(name, &scope))
    return {file->classDef ? Origin::ClassFile : Origin::File, pathOf(*file)};
  if (findVisibleBuiltin(name, nullptr))
    return {Origin::Builtin, {}};
  return {searchPath.isPackage(name) ? Origin::Package : Origin::None, {}};
}
