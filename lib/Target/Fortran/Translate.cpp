// From a module to Fortran's modules, support module and main program.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Prepare.h"
#include "Procedure.h"

#include "MatDialect/IR/ExportAttributes.h"

#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mat;
using namespace mat::fortran;

namespace {
/// The procedures that will form one module.
struct Unit {
  std::string name, source, code = {};
  /// What it offers, and what it mentions.
  std::vector<std::string> procedures = {};
  llvm::StringSet<> mentions = {};
  bool hasTypedLoops = false;
};

class Translation {
public:
  Translation(ModuleOp module, Mode mode, const Options &options,
              Support support)
      : options(options), roots(getRoots(module, options.isLibrary)),
        support(std::move(support)), hotness(module),
        interfaces(module, roots, mode, options.isLibrary),
        program{mode, interfaces, this->support, names, hotness} {
    module.walk([&](ConstantOp op) {
      if (auto text = dyn_cast<StringAttr>(op.getValue()))
        program.isAscii &= llvm::isASCII(text.getValue());
    });
  }

  Project run() {
    program.summaries = summarize(
        llvm::map_to_vector(interfaces.all,
                            [](auto &entry) { return entry.second.function; }),
        program.mode);
    findUsual();
    claimNames();
    printProcedures();
    if (program.usesOpenMP) {
      spreadThreads();
      printProcedures();
    }
    mergeCycles();
    return assemble();
  }

  const auto &getRefusals() const { return program.refusals; }

private:
  /// Finds the functions that run while every guess is right.
  void findUsual() {
    for (func::FuncOp root : roots)
      usual.insert(&interfaces.get(root));
    for (size_t next = 0; next < usual.size(); ++next)
      usual[next]->function.walk([&](Operation *op) {
        auto name = op->getAttrOfType<FlatSymbolRefAttr>("callee");
        auto callee =
            name ? SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(op, name)
                 : nullptr;
        if (callee && callee->hasAttr(attr::continuation))
          resumers.insert(&interfaces.get(callee));
        else if (callee)
          usual.insert(&interfaces.get(callee));
      });
  }

  void claimNames() {
    for (StringRef name : support.getNames())
      names.reserve(name);
    names.reserve("here");
    names.reserve("assign_box");
    for (auto &[function, interface] : interfaces.all) {
      // Specializations add a number to the symbol, and exports `typed`.
      auto [stem, suffix] = interface.function.getSymName().rsplit('.');
      bool isCopy = suffix == "typed" || llvm::all_of(suffix, llvm::isDigit);
      std::string name =
          (isCopy ? stem : interface.function.getSymName()).str();
      if (function->hasAttr(attr::continuation))
        name = (stem.split('.').first +
                (suffix == "continue" ? "_continue" : "_resume"))
                   .str();
      else if (!usual.contains(&interface))
        name += "_boxed";
      interface.name = names.claim(name);
    }
    projectName = getStem(roots.front());
    supportName = names.claim(projectName + "_support");
    fallbackName = names.claim(projectName + "_fallback");
    for (auto &[function, interface] : interfaces.all) {
      function->walk([&](Operation *op) {
        if (isa<ClosureOp, CallOp>(op) && interfaces.getCallee(op))
          program.describe(*interfaces.getCallee(op));
      });
      if (StringRef file = getFile(function->getLoc());
          usual.contains(&interface) && !units.contains(file))
        units[file] = {names.claim(getStem(interface.function) + "_m"),
                       llvm::sys::path::filename(file).str()};
    }
  }

  /// The name of the file of `function`, as far as Fortran can spell it.
  static std::string getStem(func::FuncOp function) {
    StringRef stem = llvm::sys::path::stem(getFile(function.getLoc()));
    std::string name =
        Names().claim(stem.empty() || stem == "-e" ? "main" : stem);
    return StringRef(name).rtrim('_').str();
  }

  Unit &getUnit(Interface &interface) {
    return usual.contains(&interface)
               ? units[getFile(interface.function.getLoc())]
               : fallback;
  }

  /// How the runtime calls a function, whose arguments are all boxes.
  std::string printEntry(Interface &callee, StringRef name) {
    Exprs arguments;
    for (auto [index, dummy] : llvm::enumerate(callee.parameters))
      if (dummy.storage.kind != Kind::None)
        arguments.emplace_back(
            "moved(arguments(" + std::to_string(index + 1) + "))", Kind::Box);
    for (auto [index, dummy] : llvm::enumerate(callee.results))
      if (dummy.storage.kind != Kind::None)
        arguments.emplace_back("results(" + std::to_string(index + 1) + ')',
                               Kind::Box);
    Writer writer;
    writer.depth = 1;
    writer.open("recursive integer(c_int) function " + name.str() +
                "(context, arguments, results) bind(c, name='')");
    writer.line("type(c_ptr), value :: context");
    writer.line("type(boxed), intent(inout) :: arguments(*), results(*)");
    writer.line("integer(c_int) :: suspended");
    writer.separate();
    writer.line("suspended = enter_from(context)");
    writer.line("call " + call(callee.name, arguments, Kind::None).text);
    writer.line(name.str() + " = leave_to(suspended)");
    writer.close("end function " + name.str());
    return writer.code;
  }

  void printProcedures() {
    program.refusals.clear();
    fallback = {fallbackName};
    fallbackInterfaces.clear();
    for (Unit &unit : llvm::make_second_range(units))
      unit.code.clear(), unit.procedures.clear();
    // Each file keeps the order of its functions.
    auto all = llvm::to_vector(
        llvm::make_pointer_range(llvm::make_second_range(interfaces.all)));
    llvm::stable_sort(all, [](Interface *a, Interface *b) {
      return getLine(a->function.getLoc()) < getLine(b->function.getLoc());
    });
    for (Interface *interface : all) {
      bool isResumer = resumers.contains(interface);
      bool hadTypedLoops = std::exchange(program.hasTypedLoops, false);
      Printed printed =
          Procedure(program, *interface).print(isResumer ? "module " : "");
      Unit &unit = getUnit(*interface);
      unit.hasTypedLoops |= program.hasTypedLoops;
      program.hasTypedLoops |= hadTypedLoops;
      unit.code += '\n' + printed.text;
      if (isResumer)
        fallbackInterfaces += printed.interface;
      if (isResumer || &unit != &fallback)
        unit.procedures.push_back(interface->name);
    }
    if (program.mode.usesRuntime && !options.isLibrary)
      program.describe(interfaces.get(roots.front()));
    for (auto &[callee, name] : program.entries) {
      getUnit(*callee).code += '\n' + printEntry(*callee, name);
      if (usual.contains(callee))
        getUnit(*callee).procedures.push_back(name);
    }
  }

  /// OpenMP is not for pure procedures, nor then for those that call one.
  void spreadThreads() {
    for (bool changed = true; changed;) {
      changed = false;
      for (auto &[function, interface] : interfaces.all)
        for (func::CallOp call : interface.function.getOps<func::CallOp>())
          if (interfaces.getCallee(call)->hasThreads)
            changed |= !std::exchange(interface.hasThreads, true);
    }
  }

  static std::vector<std::string> getImports(const Unit &user,
                                             const Unit &used) {
    std::vector<std::string> imports;
    for (const std::string &name : used.procedures)
      if (&user != &used && user.mentions.contains(StringRef(name).lower()))
        imports.push_back(name);
    return imports;
  }

  /// Orders the modules, and makes one of files that call each other, since
  /// Fortran's modules cannot.
  void mergeCycles() {
    auto all = llvm::to_vector(
        llvm::make_pointer_range(llvm::make_second_range(units)));
    for (Unit *unit : all)
      collectNames(unit->code, unit->mentions);
    collectNames(fallback.code, fallback.mentions);
    std::vector<llvm::BitVector> reaches(all.size(),
                                         llvm::BitVector(all.size()));
    for (auto [from, user] : llvm::enumerate(all))
      for (auto [to, used] : llvm::enumerate(all))
        reaches[from][to] = from == to || !getImports(*user, *used).empty();
    for (size_t via : llvm::seq(all.size()))
      for (llvm::BitVector &reached : reaches)
        if (reached[via])
          reached |= reaches[via];
    auto numbers = llvm::to_vector(llvm::seq(all.size()));
    llvm::stable_sort(numbers, [&](size_t a, size_t b) {
      return reaches[a].count() < reaches[b].count();
    });
    for (size_t number : numbers) {
      Unit &unit = *all[number],
           &first =
               *all[llvm::find(reaches, reaches[number]) - reaches.begin()];
      if (&first == &unit) {
        ordered.push_back(&unit);
        continue;
      }
      first.source += ", " + unit.source;
      first.code += unit.code;
      first.hasTypedLoops |= unit.hasTypedLoops;
      llvm::append_range(first.procedures, unit.procedures);
      collectNames(unit.code, first.mentions);
    }
  }

  void writeUses(Writer &writer, const Unit &user) {
    auto use = [&](StringRef module, ArrayRef<std::string> imports) {
      if (!imports.empty())
        writer.line("use " + module.str() +
                    ", only: " + llvm::join(imports, ", "));
    };
    std::vector<std::string> needed = support.require(user.code);
    // Nothing names the assignment of boxes, which counts their references.
    // gfortran 12 crashes unless its procedure is visible too.
    if (llvm::is_contained(needed, "boxed"))
      needed.insert(needed.end(), {"assign_box", "assignment(=)"});
    use(supportName, needed);
    for (Unit *used : ordered)
      use(used->name, getImports(user, *used));
    use(fallbackName, getImports(user, fallback));
    writer.line("implicit none");
  }

  SourceFile printModule(const Unit &unit, const Unit &main) {
    std::vector<std::string> offered;
    for (const std::string &name : unit.procedures) {
      auto isUsedBy = [&](const Unit *user) {
        return user != &unit &&
               user->mentions.contains(StringRef(name).lower());
      };
      if (llvm::any_of(ordered, isUsedBy) || isUsedBy(&fallback) ||
          isUsedBy(&main))
        offered.push_back(name);
    }
    Writer writer;
    writer.comment("Translated from " + unit.source + " by MatDialect.");
    writer.open("module " + unit.name);
    writeUses(writer, unit);
    writer.line("private");
    writer.line("public :: " + llvm::join(offered, ", "));
    return {unit.name + ".f90",
            writer.code + "\ncontains\n" + unit.code + "end module " +
                unit.name + '\n',
            unit.hasTypedLoops};
  }

  /// The interfaces come first and use no other module, so that all can call
  /// them, and the submodule last, so that it can call all.
  std::pair<SourceFile, SourceFile> printFallback() {
    Writer head, body;
    head.comment("Where a guess about a value proves wrong, these finish the "
                 "call on boxes.");
    head.open("module " + fallbackName);
    writeUses(head, Unit{.code = fallbackInterfaces});
    head.open("interface");
    head.code += fallbackInterfaces;
    head.close("end interface");
    head.close("end module " + fallbackName);
    std::string name = names.claim(fallbackName + "_code");
    body.open("submodule (" + fallbackName + ") " + name);
    writeUses(body, fallback);
    return {{fallbackName + ".f90", head.code, program.hasTypedLoops},
            {name + ".f90",
             body.code + "\ncontains\n" + fallback.code + "end submodule " +
                 name + '\n',
             /*isHot=*/false}};
  }

  /// The statements of the main program.
  std::string printStart() {
    Interface &entry = interfaces.get(roots.front());
    Writer writer;
    writer.depth = 1;
    if (program.mode.usesRuntime) {
      writer.line("call " + call("run_program",
                                 {program.describe(entry),
                                  boolean(options.printsStatistics)},
                                 Kind::None)
                                .text);
      return writer.code;
    }
    Exprs arguments;
    unsigned numWords = 0;
    for (auto [parameter, dummy] :
         llvm::zip(entry.function.getArguments(), entry.parameters)) {
      numWords += !factOf(parameter).is(Class::Undefined);
      Kind kind = dummy.storage.kind;
      if (kind == Kind::None)
        continue;
      if (dummy.storage.dims ||
          !factOf(parameter).mayBe(ClassSet(Class::Double) | Class::Char) ||
          isComplex(kind) || kind == Kind::Box)
        program.refusals.emplace_back(entry.function.getLoc(),
                                      "a command line cannot give '" +
                                          dummy.name + "' its type");
      arguments.push_back(call(kind == Kind::Text ? "text_argument"
                               : isInteger(kind)  ? "size_argument"
                                                  : "real_argument",
                               integer(numWords), kind));
    }
    writer.line("call expect_arguments(" + std::to_string(numWords) + ')');
    writer.line("call keep_freed_memory()");
    writer.line("call " + call(entry.name, arguments, Kind::None).text);
    return writer.code;
  }

  Project assemble() {
    Project project{.name = projectName,
                    .isLibrary = options.isLibrary,
                    .usesRuntime = program.mode.usesRuntime,
                    .usesOpenMP = program.usesOpenMP};
    Unit main{.code = options.isLibrary ? "" : printStart()};
    collectNames(main.code, main.mentions);
    for (func::FuncOp root : roots)
      if (options.isLibrary)
        main.mentions.insert(StringRef(interfaces.get(root).name).lower());
    std::optional<std::pair<SourceFile, SourceFile>> rare;
    if (!resumers.empty())
      project.files.push_back(rare.emplace(printFallback()).first);
    for (Unit *unit : ordered) {
      project.files.push_back(printModule(*unit, main));
      project.modules.push_back(unit->name);
    }
    if (!options.isLibrary) {
      Writer writer;
      std::string name = names.claim(projectName + "_main");
      writer.open("program " + name);
      writeUses(writer, main);
      project.files.push_back(
          {name + ".f90",
           writer.code + '\n' + main.code + "end program " + name + '\n',
           program.hasTypedLoops});
    }
    if (rare)
      project.files.push_back(rare->second);
    project.files.insert(
        project.files.begin(),
        {supportName + ".f90",
         support.print(
             supportName,
             "What the translated code needs beyond Fortran's intrinsics."),
         program.hasTypedLoops});
    project.modules.push_back(supportName);
    project.usesBlas = support.usesBlas();
    return project;
  }

  const Options &options;
  SmallVector<func::FuncOp> roots;
  Support support;
  Hotness hotness;
  Interfaces interfaces;
  Names names;
  Program program;
  llvm::SetVector<Interface *> usual, resumers;
  /// By source file.
  llvm::MapVector<StringRef, Unit> units;
  std::vector<Unit *> ordered;
  Unit fallback;
  std::string projectName, supportName, fallbackName, fallbackInterfaces;
};
} // namespace

std::string Project::join() const {
  return llvm::join(llvm::map_range(files, std::mem_fn(&SourceFile::text)),
                    "\n");
}

/// Whether anything could catch an error, or must run while one leaves.
static bool mayCatch(ModuleOp module) {
  return module->hasAttr(attr::needsEvaluator) ||
         module
             .walk([](Operation *op) {
               auto builtin = dyn_cast<BuiltinOp>(op);
               bool exits = builtin && (builtin.getName() == "exit" ||
                                        builtin.getName() == "quit");
               return exits || isa<TryOp, ClosureOp, KeepOp>(op)
                          ? WalkResult::interrupt()
                          : WalkResult::advance();
             })
             .wasInterrupted();
}

using Refusals = std::vector<std::pair<Location, std::string>>;

static FailureOr<Project> translateIn(Mode mode, ModuleOp module,
                                      const Options &options,
                                      Refusals &refusals) {
  OwningOpRef<ModuleOp> prepared = prepare(module, mode, options);
  llvm::Expected<Support> support = Support::load(mode);
  if (!support)
    return module.emitError(llvm::toString(support.takeError()));
  if (!prepared)
    return failure();
  Translation translation(*prepared, mode, options, std::move(*support));
  Project project = translation.run();
  refusals = translation.getRefusals();
  return project;
}

/// One error for each line, with the first reason.
static void report(Refusals refusals, StringRef prefix) {
  auto getKey = [](auto &refusal) {
    return std::pair(getFile(refusal.first), getLine(refusal.first));
  };
  llvm::stable_sort(refusals,
                    [&](auto &a, auto &b) { return getKey(a) < getKey(b); });
  refusals.erase(
      llvm::unique(refusals,
                   [&](auto &a, auto &b) { return getKey(a) == getKey(b); }),
      refusals.end());
  for (auto &[loc, why] : refusals)
    emitError(loc) << prefix << why;
}

FailureOr<Project> fortran::translate(ModuleOp module, const Options &options) {
  SmallVector<func::FuncOp> roots = getRoots(module, options.isLibrary);
  if (roots.empty() || !roots.front())
    return module.emitError("there is no function to start in");
  for (func::FuncOp function : module.getOps<func::FuncOp>())
    if (function.isExternal())
      return function.emitError(
          "a function without a body has no Fortran form");
  Refusals refusals;
  bool unwinds = mayCatch(module);
  // A program that needs neither a box nor a guess does without the runtime.
  if (options.isStandalone ||
      (options.optimizes && !unwinds && !options.printsStatistics)) {
    FailureOr<Project> project =
        translateIn({.stopsOnGuess = options.isStandalone,
                     .omitsChecks = options.omitsChecks},
                    module, options, refusals);
    if (failed(project) || refusals.empty())
      return project;
    if (options.isStandalone)
      return report(refusals, "this needs the runtime, because "), failure();
  }
  FailureOr<Project> project = translateIn({.usesRuntime = true,
                                            .unwinds = unwinds,
                                            .omitsChecks = options.omitsChecks},
                                           module, options, refusals);
  if (succeeded(project) && !refusals.empty())
    return report(refusals, ""), failure();
  return project;
}
