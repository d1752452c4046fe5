// The commands of matc for the Fortran target.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FortranDriver.h"

#include "Session.h"

#include "MatDialect/Frontend/Comments.h"
#include "MatDialect/IR/ExportAttributes.h"
#include "MatDialect/Target/Fortran.h"
#include "MatDialect/Target/Tools.h"
#include "MatDialect/Transforms/Exports.h"

using namespace mlir;
using namespace mat;
using namespace mat::driver;

/// `--export` without `--lib` types the function that a program starts in.
static LogicalResult typeEntry(Session &session, const Options &options) {
  func::FuncOp entry = getEntry(*session.module);
  if (options.isLibrary || options.exports.empty() || !entry)
    return success();
  markExport(entry, getSourceName(entry));
  for (StringRef text : options.exports) {
    llvm::Expected<Signature> signature = Signature::parse(text);
    if (!signature)
      return session.report(signature.takeError());
    if (failed(typeExports(*session.module, *signature)))
      return failure();
  }
  return success();
}

static FailureOr<fortran::Project>
translate(Session &session, const Options &options, bool knowsWords) {
  if (failed(session.load()) || failed(typeEntry(session, options)))
    return failure();
  attachComments(*session.module, options.encoding);
  FailureOr<fortran::Project> project = fortran::translate(
      *session.module,
      {options.isStandalone, options.omitsChecks, options.isLibrary,
       options.optimizes, options.printsStatistics,
       knowsWords ? std::optional(options.words) : std::nullopt});
  if (succeeded(project) && !options.sourceFolder.empty() &&
      failed(session.report(
          fortran::writeProject(*project, options.sourceFolder))))
    return failure();
  return project;
}

int driver::buildAsFortran(const Options &options) {
  Session session(options);
  FailureOr<fortran::Project> project = translate(session, options, false);
  return failed(project) ||
         (!options.output.empty() &&
          failed(session.report(fortran::build(*project, options.output))));
}

int driver::runAsFortran(const Options &options) {
  Session session(options);
  FailureOr<fortran::Project> project = translate(session, options, true);
  if (failed(project))
    return 1;
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return failed(session.report(scratch.takeError()));
  std::string program = *scratch / project->name;
  if (failed(session.report(fortran::build(*project, program))))
    return 1;
  if (options.threads)
    for (const char *name : {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"})
      setenv(name, std::to_string(options.threads).c_str(), /*overwrite=*/1);
  llvm::Expected<int> status = runProgram(program, options.words);
  return status ? *status : failed(session.report(status.takeError()));
}
