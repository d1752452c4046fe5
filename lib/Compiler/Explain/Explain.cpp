// matc explain.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Explanation.h"
#include "Profile.h"
#include "Remarks.h"
#include "Session.h"

#include "MatDialect/Compiler/Pipelines.h"
#include "MatDialect/Target/Tools.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Pass/PassInstrumentation.h"

using namespace mlir;
using namespace mat;
using namespace mat::driver;
using namespace mat::driver::explaining;

Explanation::Explanation(const Options &options)
    : reader({}, options.encoding), commandLine("-e", options.code) {}

std::optional<Place> Explanation::locate(Location loc) {
  std::optional<Place> place;
  loc->walk([&](Location part) {
    auto exact = dyn_cast<FileLineColLoc>(part);
    if (!exact)
      return WalkResult::advance();
    StringRef path = exact.getFilename();
    auto [number, isNew] = numbers.try_emplace(path);
    if (const syntax::File *file = isNew ? reader.load(path.str()) : nullptr;
        file || (isNew && path == commandLine.getPath())) {
      number->second = files.size();
      files.push_back(file ? &file->source : &commandLine);
    }
    if (!number->second)
      return WalkResult::advance();
    place = {*number->second, exact.getLine(), exact.getColumn()};
    return WalkResult::interrupt();
  });
  return place;
}

uint64_t Explanation::getCount(const Place &place) const {
  auto found = counts.find({place.file, place.line});
  return found == counts.end() ? 0 : found->second;
}

std::vector<Finding> Explanation::getSortedFindings() const {
  std::vector<Finding> sorted(findings.begin(), findings.end());
  llvm::stable_sort(sorted, [&](const Finding &a, const Finding &b) {
    return getCount(a.place) > getCount(b.place);
  });
  return sorted;
}

SmallVector<func::FuncOp> explaining::getUsualFunctions(ModuleOp module) {
  SymbolTable symbols(module);
  llvm::SetVector<func::FuncOp> usual;
  for (func::FuncOp function : module.getOps<func::FuncOp>())
    if (function.isPublic() || function == getEntry(module))
      usual.insert(function);
  for (size_t next = 0; next < usual.size(); ++next)
    func::FuncOp(usual[next]).walk([&](Operation *op) {
      auto name = op->getAttrOfType<FlatSymbolRefAttr>("callee");
      auto callee =
          name ? symbols.lookup<func::FuncOp>(name.getAttr()) : nullptr;
      if (callee && !callee->hasAttr(attr::continuation))
        usual.insert(callee);
    });
  return llvm::filter_to_vector(
      usual, [](func::FuncOp function) { return !function.isExternal(); });
}

static void takeSnapshot(ModuleOp module, StringRef pass,
                         Explanation &explanation) {
  Snapshot snapshot{pass.str()};
  unsigned linesBefore = 0;
  for (func::FuncOp function : getUsualFunctions(module)) {
    if (!explanation.locate(function.getLoc()))
      continue;
    std::string text;
    llvm::raw_string_ostream os(text);
    AsmState::LocationMap printed;
    AsmState state(function, OpPrintingFlags().assumeVerified().useLocalScope(),
                   &printed);
    function->print(os, state);
    function.walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (std::optional<Place> place = explanation.locate(op->getLoc()))
        snapshot.origins.emplace_back(linesBefore + printed.lookup(op).first,
                                      *place);
    });
    text += "\n\n";
    linesBefore += llvm::count(text, '\n');
    snapshot.text += text;
  }
  if (explanation.snapshots.empty() ||
      explanation.snapshots.back().text != snapshot.text)
    explanation.snapshots.push_back(std::move(snapshot));
}

namespace {
struct Photographer : PassInstrumentation {
  explicit Photographer(Explanation &explanation) : explanation(explanation) {}
  void runAfterPass(Pass *pass, Operation *op) override {
    // What runs a pass on each function has no name of its own.
    if (pass->getOpName() == func::FuncOp::getOperationName() ||
        !isa<ModuleOp>(op))
      nested = pass->getArgument();
    else
      takeSnapshot(cast<ModuleOp>(op),
                   pass->getArgument().empty() ? nested : pass->getArgument(),
                   explanation);
  }
  Explanation &explanation;
  StringRef nested;
};
} // namespace

/// The probes would keep values alive, so they go into a copy of the module.
static LogicalResult findVariables(Session &session, const Options &options,
                                   Explanation &explanation) {
  OwningOpRef<ModuleOp> probed = session.module->clone();
  probeVariables(*probed);
  PassManager passes(&session.context);
  buildInliningPipeline(passes);
  buildInferencePipeline(passes, options.versionLimit);
  if (failed(passes.run(*probed)))
    return failure();
  readProbes(*probed, explanation);
  return success();
}

static LogicalResult optimize(Session &session, const Options &options,
                              bool keepsSnapshots, Explanation &explanation) {
  auto remarks = std::make_shared<std::vector<Remark>>();
  listenToRemarks(session.context,
                  [remarks](Location loc, StringRef pass, StringRef reason) {
                    remarks->push_back({loc, pass.str(), reason.str()});
                  });
  PassManager passes(&session.context);
  passes.enableVerifier(options.verifies);
  buildOptimizePipeline(passes, options.versionLimit);
  if (keepsSnapshots) {
    takeSnapshot(*session.module, "import", explanation);
    passes.addInstrumentation(std::make_unique<Photographer>(explanation));
  }
  if (failed(passes.run(*session.module)))
    return failure();
  findCosts(*session.module, *remarks, explanation);
  return success();
}

static ReportFormat getFormat(const Options &options) {
  return options.format.value_or(
      options.output.ends_with(".html")   ? ReportFormat::HTML
      : options.output.ends_with(".json") ? ReportFormat::JSON
                                          : ReportFormat::Text);
}

int driver::explain(const Options &options) {
  Session session(options);
  Explanation explanation(options);
  ReportFormat format = getFormat(options);
  if (failed(session.load()))
    return 1;
  explanation.locate(session.module->getLoc());
  forEachCount(*session.module, [&](Location loc, uint64_t count) {
    if (std::optional<Place> place = explanation.locate(loc)) {
      uint64_t &most = explanation.counts[{place->file, place->line}];
      most = std::max(most, count);
    }
  });
  if (failed(findVariables(session, options, explanation)) ||
      failed(optimize(session, options, format == ReportFormat::HTML,
                      explanation)))
    return 1;
  std::string text;
  llvm::raw_string_ostream os(text);
  (format == ReportFormat::HTML   ? printHTML
   : format == ReportFormat::JSON ? printJSON
                                  : printText)(os, explanation);
  return failed(session.report(
      writeFile(options.output.empty() ? "-" : options.output, text)));
}
