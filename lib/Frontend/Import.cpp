// From MATLAB source to the mat dialect.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Frontend/Import.h"

#include "Emitter.h"

#include "MatDialect/IR/ExportAttributes.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Transforms/Exports.h"

#include "llvm/Support/Path.h"

using namespace mat;
using namespace mat::frontend;
using namespace mat::syntax;

/// Emits a diagnostic that quotes its source line.
static void report(mlir::MLIRContext &context, const File &file,
                   const Diagnostic &diagnostic, bool isError) {
  std::string formatted = file.source.format({diagnostic.loc, ""});
  llvm::StringRef quotation = llvm::StringRef(formatted).split('\n').second;
  mlir::Location loc = getLocation(&context, file, diagnostic.loc);
  (isError ? mlir::emitError(loc) : mlir::emitWarning(loc))
      << diagnostic.message << "\n"
      << quotation.rtrim('\n').str();
}

/// These are errors only if the program reaches them.
static void warnOfMissingCode(mlir::MLIRContext &context,
                              const Program &program,
                              const ImportOptions &options) {
  for (const File *file : program.getBrokenFiles())
    report(context, *file, file->errors.front(), /*isError=*/false);
  if (program.mayChangePath())
    return;
  llvm::StringSet<> reported(llvm::from_range, options.hostFunctions);
  for (const UnknownName &unknown : program.getUnknownNames()) {
    if (!reported.insert(unknown.name).second)
      continue;
    const char *reason = runtime::whyUnsupported(unknown.name);
    std::string quoted = "'" + unknown.name + "'";
    report(context, *unknown.use.routine.function->file,
           {unknown.use.expr->loc,
            reason ? quoted + ' ' + reason
                   : "unknown function or variable " + quoted},
           /*isError=*/false);
  }
}

static bool isValid(mlir::MLIRContext &context, const File &file) {
  for (const Diagnostic &error : file.errors)
    report(context, file, error, /*isError=*/true);
  return !file.hasErrors();
}

static const File *readProgram(mlir::MLIRContext &context,
                               SearchPath &searchPath, llvm::StringRef path) {
  const File *file = searchPath.loadProgram(path.str());
  if (!file)
    mlir::emitError(mlir::UnknownLoc::get(&context))
        << "cannot read '" << path << "'";
  return file;
}

/// Emits `entry`, which installs the evaluator for `file` if that is needed,
/// then `others`, then all that they call.
static mlir::OwningOpRef<mlir::ModuleOp>
emitModule(mlir::MLIRContext &context, SearchPath &searchPath, const File &file,
           Program &program, const Function &entry,
           llvm::ArrayRef<const Function *> others,
           const ImportOptions &options) {
  warnOfMissingCode(context, program, options);
  context.loadDialect<MatDialect>();
  mlir::OwningOpRef<mlir::ModuleOp> module =
      mlir::ModuleOp::create(getLocation(&context, file, {1, 1}));
  std::vector<std::string> evaluatorOptions;
  if (program.needsEvaluator()) {
    (*module)->setAttr(needsEvaluatorAttr, mlir::UnitAttr::get(&context));
    evaluatorOptions = {frontend::getAbsolutePath(file), options.encoding};
    llvm::append_range(evaluatorOptions, searchPath.getFolders());
    // What was found in the current folder must be found from any other.
    std::string current = syntax::getAbsolutePath(".");
    if (current != file.folder &&
        llvm::any_of(program.getUserFiles(), [&](const File *used) {
          llvm::StringRef rest = used->folder;
          return rest.consume_front(current) &&
                 (rest.empty() || rest.starts_with("/+") ||
                  rest.starts_with("/@"));
        }))
      evaluatorOptions.insert(evaluatorOptions.begin() + 2, current);
  }
  ModuleEmitter emitter(*module, program);
  emitter.getSymbol(entry);
  for (const Function *other : others)
    emitter.getSymbol(*other);
  emitter.emit(entry, evaluatorOptions);
  return module;
}

static mlir::OwningOpRef<mlir::ModuleOp>
importProgram(mlir::MLIRContext &context, SearchPath &searchPath,
              const File &file, const ImportOptions &options) {
  if (!isValid(context, file))
    return {};
  // To run a class is to call its constructor.
  std::unique_ptr<File> caller =
      file.main ? nullptr
                : parse(file.source.getPath(), getQualifiedName(file) + ';');
  const Function &entry = *(caller ? caller->main : file.main);
  Program program(searchPath, entry);
  return emitModule(context, searchPath, file, program, entry, {}, options);
}

mlir::OwningOpRef<mlir::ModuleOp>
mat::importFile(mlir::MLIRContext &context, llvm::StringRef path,
                const ImportOptions &options) {
  SearchPath searchPath(options.includeFolders, options.encoding);
  const File *file = readProgram(context, searchPath, path);
  return file ? importProgram(context, searchPath, *file, options) : nullptr;
}

mlir::OwningOpRef<mlir::ModuleOp>
mat::importCode(mlir::MLIRContext &context, llvm::StringRef code,
                const ImportOptions &options) {
  SearchPath searchPath(options.includeFolders, options.encoding);
  std::unique_ptr<File> file = parse("-e", code, {options.encoding, nullptr});
  return importProgram(context, searchPath, *file, options);
}

namespace {
/// The functions of a library, and the names under which it offers them.
struct Offers {
  bool add(mlir::MLIRContext &context, const File &file,
           llvm::ArrayRef<std::string> locals, bool isAlone) {
    auto refuse = [&](const std::string &reason) {
      report(context, file, {{1, 1}, reason}, /*isError=*/true);
      return false;
    };
    if (!file.main || !getFolderClass(file).empty())
      return refuse(
          "a class cannot be exported; export a function that uses it");
    if (file.main->isScript && !isAlone)
      return refuse("a script can be exported only by itself");
    functions.push_back(file.main);
    names.push_back(getQualifiedName(file));
    for (const Function *local : file.localFunctions)
      if (local != file.main && llvm::is_contained(locals, local->name)) {
        functions.push_back(local);
        names.push_back(local->name);
      }
    for (const std::string &name : names)
      if (llvm::count(names, name) > 1)
        return refuse("two functions would be exported as '" + name + "'");
    return true;
  }

  std::vector<const Function *> functions;
  std::vector<std::string> names;
};
} // namespace

/// Parses `code` as a file that has the name of its main function.
static std::unique_ptr<File> parseAsFile(llvm::StringRef code,
                                         const ImportOptions &options) {
  auto parseAs = [&](const std::string &path) {
    return parse(path, code, {options.encoding, nullptr});
  };
  std::unique_ptr<File> nameless = parseAs("");
  bool isFunction = nameless->main && !nameless->main->name.empty();
  return parseAs((isFunction ? nameless->main->name : "main") + ".m");
}

/// The first function of `module` is the initializer, and the offers follow.
static void markExports(mlir::ModuleOp module, const Offers &offers) {
  auto functions = llvm::to_vector(module.getOps<mlir::func::FuncOp>());
  for (auto [function, source, name] :
       llvm::zip(llvm::drop_begin(functions), offers.functions, offers.names)) {
    markExport(function, name);
    auto parameters =
        llvm::map_to_vector(source->inputs, [](const Parameter &input) {
          return llvm::StringRef(input.name);
        });
    function->setAttr(parametersAttribute,
                      mlir::Builder(module).getStrArrayAttr(parameters));
  }
  if (module->hasAttr(needsEvaluatorAttr))
    markExport(functions.front(), abi::initializerName);
  else
    functions.front().erase();
}

mlir::OwningOpRef<mlir::ModuleOp>
mat::importLibrary(mlir::MLIRContext &context,
                   llvm::ArrayRef<std::string> paths, llvm::StringRef code,
                   llvm::ArrayRef<std::string> locals,
                   const ImportOptions &options) {
  std::vector<std::string> folders = options.includeFolders;
  for (llvm::StringRef path : llvm::drop_begin(paths, !paths.empty()))
    if (llvm::StringRef folder = llvm::sys::path::parent_path(path);
        !folder.empty())
      folders.push_back(folder.str());
  SearchPath searchPath(folders, options.encoding);
  std::unique_ptr<File> text =
      paths.empty() ? parseAsFile(code, options) : nullptr;
  std::vector<const File *> files;
  if (text)
    files.push_back(text.get());
  // The folder of the one that is read last is searched first.
  for (const std::string &path : llvm::reverse(paths))
    files.insert(files.begin(), readProgram(context, searchPath, path));
  Offers offers;
  for (const File *file : files)
    if (!file || !isValid(context, *file) ||
        !offers.add(context, *file, locals, files.size() == 1))
      return {};

  std::unique_ptr<File> initializer = parse("", "function initialize_\nend\n");
  Program program(searchPath, *offers.functions.front(), offers.functions);
  mlir::OwningOpRef<mlir::ModuleOp> module =
      emitModule(context, searchPath, *files.front(), program,
                 *initializer->main, offers.functions, options);
  markExports(*module, offers);
  return module;
}

bool mat::suitsFragments(mlir::MLIRContext &context, llvm::StringRef path,
                         llvm::StringRef code, const ImportOptions &options) {
  SearchPath searchPath(options.includeFolders, options.encoding);
  std::unique_ptr<File> text = path.empty() ? parse("-e", code) : nullptr;
  const File *file = text ? text.get() : searchPath.loadProgram(path.str());
  if (!file || file->hasErrors() || !file->main)
    return false;
  Program program(searchPath, *file->main);
  warnOfMissingCode(context, program, options);
  return frontend::suitsFragments(program, *file->main);
}
