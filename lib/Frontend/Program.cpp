// What a whole program calls, and what that asks of its functions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Program.h"

#include "Assignments.h"

#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Syntax/Walk.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mat::frontend;
using namespace mat::syntax;

static bool isOneOf(llvm::StringRef name,
                    std::initializer_list<llvm::StringRef> names) {
  return llvm::is_contained(names, name);
}

bool Routine::isParameter(Slot slot) const {
  return llvm::any_of(
      getInputs(), [&](const Parameter &input) { return input.slot == slot; });
}

/// Whether `exist` is asked about one literal name, or about no variable.
static bool isStaticExist(Arguments arguments) {
  if (arguments.empty() || arguments.size() > 2)
    return false;
  std::optional<std::string> kind =
      arguments.size() == 2 ? getLiteralText(*arguments[1]) : "var";
  return kind && (kind != "var" || getLiteralText(*arguments[0]));
}

FrameUse mat::frontend::getFrameUse(const Callee &callee) {
  Arguments arguments = getArguments(callee.steps);
  if (!callee.row || Clearing::match(callee.name, arguments))
    return FrameUse::None;
  if (isOneOf(callee.name,
              {"dbstack", "feval", "mfilename", "nargin", "narginchk",
               "nargout", "nargoutchk", "str2func"}) ||
      (callee.name == "exist" && isStaticExist(arguments)))
    return FrameUse::Identity;
  return callee.row->rules.effects == runtime::Effects::Frame
             ? FrameUse::Variables
             : FrameUse::None;
}

Program::Program(SearchPath &path, const Function &entry,
                 llvm::ArrayRef<const Function *> others)
    : path(path), entry(&entry) {
  reached.insert(&entry);
  reached.insert_range(others);
  followCalls();
  if (changesPath)
    anticipatePath();
  giveCallersFrames();
  exportMethods();
}

Program::Program(SearchPath &path, llvm::ArrayRef<const File *> files)
    : path(path) {
  for (const File *file : files) {
    scanFile(*file);
    if (!file->hasErrors())
      reached.insert_range(file->localFunctions);
  }
  followCalls();
}

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

Callee Program::find(const Function &from, const std::string &name) {
  Callee callee{name};
  if ((callee.function = findLocalFunction(from, name)))
    return callee;
  callee.file = path.findUserFile(name, &from);
  if (!callee.file && !isHiddenFrom(name, &from) &&
      (callee.row = runtime::findBuiltin(name)))
    return callee;
  if (!callee.file)
    callee.file = path.findLibraryFile(name, &from);
  // A file that is running was found, so its neighbours will be.
  if (!callee.file && anticipated.contains(from.file) &&
      (callee.file = path.load(from.file->folder + '/' + name + ".m")))
    anticipated.insert(callee.file);
  if (!callee.file)
    return callee;
  // Scripts and classes are left to the evaluator.
  const File &file = *callee.file;
  callee.name = getQualifiedName(file);
  if (!file.hasErrors() && file.main && !file.main->isScript &&
      getFolderClass(file).empty())
    callee.function = file.main;
  return callee;
}

static bool startsWithField(Steps steps) {
  return !steps.empty() && steps.front().kind == IndexStep::Kind::Field;
}

Callee Program::resolve(const Function &from, const std::string &name,
                        Steps steps) {
  auto takeField = [&] {
    return '.' + std::exchange(steps, steps.drop_front()).front().field;
  };
  Callee callee = find(from, name);
  while (!callee.isKnown() && startsWithField(steps))
    callee = find(from, callee.name + takeField());
  // A static member, or the `empty` of a built-in class.
  if (startsWithField(steps) && ((callee.file && callee.file->classDef) ||
                                 (callee.row && steps[0].field == "empty"))) {
    callee.isConstant =
        callee.file && hasProperty(*callee.file->classDef, steps[0].field);
    callee.name += takeField();
    callee.row = nullptr;
  }
  callee.steps = steps;
  return callee;
}

std::optional<Callee> Program::getNamedCallee(const Function &from,
                                              const Callee &callee) {
  Arguments arguments = getArguments(callee.steps);
  if (!callee.isRow("feval") || arguments.empty())
    return std::nullopt;
  std::optional<std::string> name = getLiteralText(*arguments.front());
  if (!name)
    return std::nullopt;
  Callee named = resolve(from, *name);
  return named.isKnown() ? std::optional(named) : std::nullopt;
}

Callee Program::getMapper() {
  // Its own name is hidden from all but the library.
  return find(*path.findLibraryFile("getfield", nullptr)->main, "mapped_");
}

std::vector<UnknownName> Program::getUnknownNames() const {
  std::vector<UnknownName> names;
  for (const UnknownName &unknown : unknownNames) {
    const Function &owner = *unknown.use.routine.function;
    bool sharesVariables =
        needsFrame({&owner}) || (owner.isScript && &owner != entry);
    bool mayBeVariable = sharesVariables &&
                         !runtime::whyUnsupported(unknown.name) &&
                         (entry || !unknown.hasArguments ||
                          scriptVariables.contains(unknown.name));
    if (!mayBeVariable && !isLibraryFile(*owner.file) &&
        !methodNames.contains(unknown.name))
      names.push_back(unknown);
  }
  return names;
}

std::vector<const File *> Program::getUserFiles() const {
  llvm::SetVector<const File *> files;
  for (const Function *function : reached)
    files.insert(function->file);
  files.insert_range(scannedFiles);
  files.remove_if([](const File *file) {
    return file->folder.empty() || file->hasErrors() || isLibraryFile(*file);
  });
  return {files.begin(), files.end()};
}

bool Program::isRepeated(const Function &function) const {
  llvm::SetVector<const Function *> found;
  found.insert(&function);
  for (size_t next = 0; next < found.size(); ++next)
    for (const Use &use : callers.lookup(found[next])) {
      const Function *caller = use.routine.function;
      if (!isLibraryFile(*caller->file) &&
          (use.isInLoop || escaping.contains(caller) ||
           methods.contains(caller)))
        return true;
      found.insert(caller);
    }
  return false;
}

bool Program::needsFrame(Routine routine) const {
  return framesAll || framed.contains(&routine.getScope());
}

//===----------------------------------------------------------------------===//
// Following calls
//===----------------------------------------------------------------------===//

void Program::reach(const Function &function) {
  if (!reached.insert(&function))
    return;
  followCalls();
  giveCallersFrames();
}

void Program::followCalls() {
  while (numScanned < reached.size()) {
    const Function &function = *reached[numScanned++];
    findUnassignedUses(function, unassignedUses);
    scan({&function}, function);
    for (const Symbol &symbol : function.scope.symbols)
      if (function.isScript && symbol.isVariable)
        scriptVariables.insert(symbol.name);
  }
}

/// Compiles the files that unknown names will probably come to mean. The calls
/// still go through the evaluator, which runs the compiled code if it finds the
/// same file, so a wrong guess costs only speed.
void Program::anticipatePath() {
  for (size_t next = 0; next < unknownNames.size(); ++next) {
    UnknownName unknown = unknownNames[next];
    std::string found = folderGuess.find(entry->file->folder, unknown.name);
    const File *file = found.empty() ? nullptr : path.load(found);
    if (file && !file->hasErrors()) {
      anticipated.insert(file);
      scanFile(*file);
      if (file->main && !file->main->isScript)
        exports.insert(file->main);
      followCalls();
    }
    // It may be a script.
    if (!unknown.hasArguments &&
        (!file || (file->main && file->main->isScript)))
      giveFrame(unknown.use);
  }
}

void Program::giveFrame(Use use) {
  framed.insert(&use.routine.getScope());
  frameUses.insert(use.expr);
}

void Program::scan(Routine routine, const Node &node) {
  llvm::SaveAndRestore inLoop(
      isInLoop, isInLoop || llvm::isa<ForStmt, WhileStmt, AnonymousExpr>(node));
  if (const auto *anonymous = node.getIf<AnonymousExpr>())
    return scan({routine.function, anonymous}, *anonymous->body);
  if (const auto *handle = node.getIf<HandleExpr>())
    return scanUse(routine, *handle, handle->slot, handle->name, {});
  if (node.getIf<MetaclassExpr>())
    usesEvaluator = true;

  // The variable that a statement assigns is no call.
  llvm::SmallVector<const Node *> targets;
  if (const auto *assign = node.getIf<AssignStmt>())
    targets.assign(assign->targets.begin(), assign->targets.end());
  auto scanSubscripts = [&](Chain chain) {
    for (const IndexStep &step : chain.steps) {
      mentionedNames.insert(step.field);
      for (const Expr *argument : step.args)
        scan(routine, *argument);
    }
  };
  const auto *expr = node.getIf<Expr>();
  if (auto chain = expr ? Chain::match(*expr) : std::nullopt) {
    const NameExpr &head = *chain->head;
    scanUse(routine, head, head.slot, head.name, chain->steps);
    return scanSubscripts(*chain);
  }
  forEachChild(node, [&](Node &child) {
    if (!llvm::is_contained(targets, &child))
      scan(routine, child);
    else if (auto chain = Chain::match(child.as<Expr>()))
      scanSubscripts(*chain);
  });
}

void Program::scanUse(Routine routine, const Expr &use, Slot slot,
                      const std::string &name, Steps steps) {
  mentionedNames.insert(llvm::StringRef(name).substr(name.rfind('.') + 1));
  bool isHandle = use.getIf<HandleExpr>();
  // `@name` is never a variable, but `@object.method` starts with one.
  bool isVariable = routine.getScope().symbols[slot].isVariable &&
                    !(isHandle && name.find('.') == std::string::npos);
  usesEvaluator |= isHandle && isVariable;
  if (isVariable && (!mayBeUnassigned(use) || routine.isParameter(slot)))
    return;
  Callee callee = resolve(*routine.function, name, steps);
  if (!callee.isKnown() && isVariable)
    return;
  // `@Class.method`.
  if (size_t dot = name.rfind('.'); !callee.isKnown() && dot != name.npos) {
    usesEvaluator = true;
    if (Callee owner = find(*routine.function, name.substr(0, dot));
        owner.isKnown())
      callee = owner;
  }
  if (!callee.isKnown())
    unknownNames.push_back(
        {callee.name, {routine, &use}, !getArguments(callee.steps).empty()});
  if (isHandle && callee.function)
    escaping.insert(callee.function);
  scanCall({routine, &use, isInLoop},
           getNamedCallee(*routine.function, callee).value_or(callee));
}

void Program::scanCall(Use use, const Callee &callee) {
  Routine routine = use.routine;
  if (callee.name == "onCleanup") {
    makesDestructors |= !isLibraryFile(*routine.function->file);
    cleaningUp.insert(routine.function);
  }
  if (callee.row)
    return scanRow(use, callee);
  if (callee.function) {
    reached.insert(callee.function);
    callers[callee.function].push_back(use);
    // Code that the evaluator runs may lead back to compiled code.
    const File &file = *routine.function->file;
    if (callee.file && !isLibraryFile(*callee.file) &&
        (file.classDef || !getFolderClass(file).empty() ||
         (routine.function->isScript && routine.function != entry)))
      exports.insert(callee.function);
    return;
  }
  usesEvaluator = true;
  if (!callee.file)
    return;
  scanFile(*callee.file);
  if (callee.file->main && callee.file->main->isScript)
    giveFrame(use);
}

void Program::scanRow(Use use, const Callee &callee) {
  Routine routine = use.routine;
  const std::string &name = callee.name;
  Arguments arguments = getArguments(callee.steps);
  std::optional<std::string> firstWord =
      arguments.empty() ? std::nullopt : getLiteralText(*arguments.front());
  FrameUse need = getFrameUse(callee);
  if (need == FrameUse::Variables)
    giveFrame(use);
  // These need no frame, but use one that is there.
  if (isClear(name) || name == "exist")
    frameUses.insert(use.expr);
  if (isOneOf(name, {"evalin", "assignin", "inputname"})) {
    if (firstWord != "base")
      prying.insert(routine.function);
    if (firstWord != "caller" && name != "inputname" && entry &&
        entry->isScript) {
      framed.insert(&entry->scope);
      reachesBase = true;
    }
  }
  if (isOneOf(name, {"arrayfun", "cellfun"}))
    reached.insert(getMapper().function);
  if (name == "inputname")
    askingNames.insert(routine.function);
  if (isOneOf(name, {"addpath", "cd", "path"})) {
    changesPath = true;
    for (const Expr *argument : arguments)
      folderGuess.addHints(*argument);
  }

  bool isSelfContained =
      Clearing::match(name, arguments) ||
      isOneOf(name, {"narginchk", "nargoutchk", "mfilename"}) ||
      (isOneOf(name, {"nargin", "nargout"}) && arguments.empty()) ||
      (name == "exist" && need == FrameUse::Identity && arguments.size() == 2 &&
       getLiteralText(*arguments[1]) == "var");
  bool mayNameFunction =
      (isOneOf(name,
               {"accumarray", "arrayfun", "bsxfun", "cellfun", "structfun"}) &&
       !llvm::any_of(arguments, llvm::IsaPred<HandleExpr, AnonymousExpr>)) ||
      (name == "regexprep" && arguments.size() > 2 &&
       getLiteralText(*arguments[2]).value_or("${").find("${") !=
           std::string::npos);
  usesEvaluator |=
      changesPath || mayNameFunction ||
      (!isSelfContained &&
       (need != FrameUse::None ||
        llvm::StringRef(callee.row->file).contains("/Workspace/")));
}

void Program::scanFile(const File &file) {
  if (!scannedFiles.insert(&file))
    return;
  if (file.hasErrors()) {
    brokenFiles.insert(&file);
    return;
  }
  if (file.main)
    reached.insert(file.main);
  if (file.main && !getFolderClass(file).empty())
    methods.insert(file.main);
  if (file.classDef)
    scanClass(file);
  for (const File *method : path.findMethodFiles(getFolderClass(file)))
    if (method->main && !method->hasErrors())
      scanMethod(*method->main);
}

void Program::scanClass(const File &file) {
  for (const std::string &name : file.classDef->superclasses) {
    const File *base = path.findUserFile(name, nullptr);
    if (base || (base = path.findLibraryFile(name, nullptr)))
      scanFile(*base);
  }
  for (const Method &method : file.classDef->methods) {
    scanMethod(*method.function);
    if (method.isDeclaration)
      methods.remove(method.function);
  }
  for (const Property &property : file.classDef->properties)
    if (property.initializer)
      reached.insert(property.initializer);
}

void Program::scanMethod(const Function &method) {
  methodNames.insert(method.name);
  makesDestructors |= method.name == "delete";
  reached.insert(&method);
  methods.insert(&method);
}

void Program::giveCallersFrames() {
  for (const Function *function : prying) {
    framesAll |= escaping.contains(function);
    for (Use use : callers.lookup(function))
      giveFrame(use);
  }
}
