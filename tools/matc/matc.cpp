// Runs, builds, checks and explains MATLAB programs.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Compiler/Driver.h"
#include "MatDialect/Runtime/Program.h"
#include "MatDialect/Transforms/Exports.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>

using llvm::StringRef;
using namespace mat::driver;

static constexpr char usage[] =
    R"(usage: matc run [OPTIONS] FILE [ARG...]    run a script, or call a function
       matc run [OPTIONS] -e CODE
       matc build [OPTIONS] FILE -o OUT    make a program that takes the same ARGs
       matc build --lib [OPTIONS] FILE... -o OUT    make a library and its header
       matc check [OPTIONS] FILE|DIR...    report errors and missing functions
       matc explain [OPTIONS] FILE         say what stayed boxed, checked or copied

FILE is a .m or a .mlir file. An ARG that reads as a number is a double.

  -I DIR             search DIR for functions
  -O0, -O2           keep every value boxed, or optimize (the default)
  -O1                run the passes of the dialect, but not LLVM's
  --target NAME      compile for native (the default), wasm or fortran
  --encoding NAME    read source files in this encoding, not UTF-8
  --compile WHAT     hot: only what is worth it (the default); repeated; all
  --evaluate         run in the evaluator, compiling nothing
  --export SIGNATURE state a library function's types: 'f(double(:,:), double)'
  --threads N        use at most N threads; the default is one for each core
    --fast-math        let sums be regrouped, and products fused with them
  --standalone        Fortran: refuse what needs the runtime
  --no-checks        Fortran: leave out the checks of subscripts and sizes
  --emit-source DIR  Fortran: write the sources and a CMakeLists.txt
  --cpu NAME         build for x86-64-v3 (the default), or native: this machine
  --version-limit N  keep up to N versions of each block (2)
  --merge-heuristic similarity|arithmetic|random[:SEED]
                     choose the versions to merge in this way (similarity)
  --bind NAME=EXPR   make a parameter of the program a constant
  --profile-generate FILE    record the types that the program meets
  --profile-use FILE         optimize for the types in such a record
  --stats            after the run, count tests, checks, boxes, copies and allocations
  --no-cache         compile afresh
  --emit-llvm        build LLVM IR instead of a program
  --format NAME      explain as text, json or html; -o OUT writes it to a file
  --assert WHAT      test the optimizer while running: its facts, or its removed checks
  --verify-each      verify the IR after every pass
  --print-ir         print the optimized IR of all that is compiled, on stderr
)";

namespace {
class CommandLine {
public:
  CommandLine(StringRef command, llvm::ArrayRef<char *> words)
      : command(command), words(words) {}

  /// Gives what is wrong, or nothing.
  std::string parse() {
    while (!words.empty() && problem.empty()) {
      StringRef word = words.consume_front();
      if (word.starts_with("-"))
        parseOption(word);
      else
        options.files.push_back(word.str());
      if (command == "run" && (hasCode || !options.files.empty()))
        options.words.assign(words.begin(), words.end()), words = {};
    }
    if (!problem.empty())
      return problem;
    if (options.files.size() + hasCode == 0)
      return "no file is given";
    if (options.isLibrary && command != "build" && command != "explain")
      return "--lib goes with 'build' and 'explain'";
    if (options.evaluates &&
        !(options.bindings.empty() && options.profileOutput.empty() &&
          options.profileInput.empty()))
      return "--bind and profiles need the compiler, which --evaluate skips";
    if (options.isLibrary &&
        !(options.bindings.empty() && options.profileOutput.empty()))
      return "--bind and --profile-generate go with a program, not with --lib";
    bool isFortran = options.target == Target::Fortran;
    if (!options.exports.empty() && !options.isLibrary && !isFortran)
      return "--export goes with --lib";
    if (!isFortran && (options.isStandalone || options.omitsChecks ||
                       !options.sourceFolder.empty()))
      return "--standalone, --no-checks and --emit-source go with --target "
             "fortran";
    if (isFortran && (options.evaluates || options.emitsLLVM))
      return "--evaluate and --emit-llvm do not go with --target fortran";
    if (options.isStandalone &&
        (options.printsStatistics || !options.optimizes))
      return "--stats and -O0 need the runtime, which --standalone refuses";
    if (command == "check" || options.isLibrary
            ? hasCode
            : options.files.size() + hasCode > 1)
      return ("'" + command + "' takes " +
              (command == "check" || options.isLibrary ? "files"
                                                       : "one program"))
          .str();
    if (command != "explain" &&
        (command == "build") == options.output.empty() &&
        (command != "build" || options.sourceFolder.empty()))
      return "-o OUT goes with 'build', which needs it, and with 'explain'";
    if (options.format && command != "explain")
      return "--format goes with 'explain'";
    if (options.assertions != Assertions::None &&
        (command != "run" || !options.optimizes || options.evaluates ||
         options.target != Target::Native))
      return "--assert goes with 'run', native and optimized";
    options.ignoresCache |= options.assertions != Assertions::None;
    for (const std::string &file : options.files)
      if (llvm::sys::fs::equivalent(file, options.output))
        return "the output would replace '" + file + "'";
    if (options.evaluates && options.target != Target::Native)
      return "--evaluate compiles nothing, so it takes no --target";
    if (options.target == Target::Wasm && !options.profileOutput.empty())
      return "a profile is recorded natively, and serves every target";
    return "";
  }

  Options options;

private:
  std::string takeValue(StringRef option) {
    if (!attached.empty())
      return std::exchange(attached, "").str();
    if (words.empty())
      problem = ("'" + option + "' needs a value").str();
    return words.empty() ? "" : words.consume_front();
  }

  unsigned takeCount(StringRef option) {
    unsigned count = 0;
    if (StringRef(takeValue(option)).getAsInteger(10, count) || count == 0)
      problem = ("'" + option + "' needs a positive whole number").str();
    return count;
  }

  void takeExport(StringRef option) {
    options.exports.push_back(takeValue(option));
    if (problem.empty())
      problem = llvm::toString(
          mat::Signature::parse(options.exports.back()).takeError());
  }

  template <typename T>
  T takeChoice(StringRef option,
               std::initializer_list<std::pair<StringRef, T>> choices) {
    std::string word = takeValue(option);
    for (auto [name, choice] : choices)
      if (name == word)
        return choice;
    problem = ("'" + option + "' takes one of: ").str() +
              llvm::join(llvm::make_first_range(choices), ", ");
    return choices.begin()->second;
  }

  void takeHeuristic(StringRef option) {
    std::string value = takeValue(option);
    auto [name, seed] = StringRef(value).split(':');
    if (name == "random" &&
        (seed.empty() || !seed.getAsInteger(10, options.mergeSeed)))
      options.mergeHeuristic = mat::MergeHeuristic::Random;
    else if (value == "arithmetic")
      options.mergeHeuristic = mat::MergeHeuristic::Arithmetic;
    else if (value != "similarity")
      problem = "the heuristics are similarity, arithmetic and random[:SEED]";
  }

  void takeBinding(StringRef option) {
    options.bindings.push_back(takeValue(option));
    if (StringRef(options.bindings.back()).split('=').second.empty())
      problem = "'--bind' needs NAME=EXPR";
  }

  void parseOption(StringRef word) {
    StringRef option = word;
    if (word.starts_with("--"))
      std::tie(option, attached) = word.split('=');
    else if (word.starts_with("-I"))
      option = "-I", attached = word.drop_front(2);

    if (bool *flag = llvm::StringSwitch<bool *>(word)
                         .Case("--evaluate", &options.evaluates)
                         .Case("--fast-math", &options.relaxesArithmetic)
                         .Case("--lib", &options.isLibrary)
                         .Case("--standalone", &options.isStandalone)
                         .Case("--no-checks", &options.omitsChecks)
                         .Case("--stats", &options.printsStatistics)
                         .Case("--emit-llvm", &options.emitsLLVM)
                         .Case("--verify-each", &options.verifies)
                         .Case("--print-ir", &options.printsIR)
                         .Case("--no-cache", &options.ignoresCache)
                         .Default(nullptr))
      *flag = true;
    else if (word == "-O0" || word == "-O1" || word == "-O2")
      options.optimizes = word != "-O0",
      options.optimizesMachineCode = word == "-O2";
    else if (option == "-e")
      options.code = takeValue(option), hasCode = true;
    else if (option == "-o")
      options.output = takeValue(option);
    else if (option == "-I")
      options.includeFolders.push_back(takeValue(option));
    else if (option == "--format")
      options.format =
          takeChoice<ReportFormat>(option, {{"text", ReportFormat::Text},
                                            {"json", ReportFormat::JSON},
                                            {"html", ReportFormat::HTML}});
    else if (option == "--assert")
      options.assertions =
          takeChoice<Assertions>(option, {{"facts", Assertions::Facts},
                                          {"checks", Assertions::Checks}});
    else if (option == "--export")
      takeExport(option);
    else if (option == "--emit-source")
      options.sourceFolder = takeValue(option);
    else if (option == "--encoding")
      options.encoding = takeValue(option);
    else if (option == "--compile")
      options.compilation =
          takeChoice<Compilation>(option, {{"hot", Compilation::Hot},
                                           {"repeated", Compilation::Repeated},
                                           {"all", Compilation::All}});
    else if (option == "--cpu")
      options.tunesForHost =
          takeChoice<bool>(option, {{"x86-64-v3", false}, {"native", true}});
    else if (option == "--threads")
      options.threads = takeCount(option);
    else if (option == "--version-limit")
      options.versionLimit = takeCount(option);
    else if (option == "--merge-heuristic")
      takeHeuristic(option);
    else if (option == "--bind")
      takeBinding(option);
    else if (option == "--profile-generate")
      options.profileOutput = takeValue(option);
    else if (option == "--profile-use")
      options.profileInput = takeValue(option);
    else if (option == "--target")
      options.target =
          takeChoice<Target>(option, {{"native", Target::Native},
                                      {"wasm", Target::Wasm},
                                      {"fortran", Target::Fortran}});
    else
      problem = ("unknown option '" + word + "'").str();
  }

  StringRef command, attached;
  llvm::ArrayRef<char *> words;
  bool hasCode = false;
  std::string problem;
};
} // namespace

static int runCommand(int argc, char **argv) {
  StringRef name = argc > 1 ? argv[1] : "";
  if (name == "--help" || name == "-h" || name == "help") {
    llvm::outs() << usage;
    return 0;
  }
  auto *command = llvm::StringSwitch<int (*)(const Options &)>(name)
                      .Case("run", run)
                      .Case("build", build)
                      .Case("check", check)
                      .Case("explain", explain)
                      .Default(nullptr);
  if (!command) {
    llvm::errs() << usage;
    return 2;
  }
  CommandLine line(name, llvm::ArrayRef(argv + 2, argv + argc));
  if (std::string problem = line.parse(); !problem.empty()) {
    llvm::errs() << "matc: " << problem << "; see 'matc --help'\n";
    return 2;
  }
  return command(line.options);
}

int main(int argc, char **argv) {
  std::set_new_handler(mat::runtime::exitOutOfMemory);
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { mat::runtime::exitOutOfMemory(); });
  // A write then fails, where it would have ended the process in silence.
  for (int signal : {SIGPIPE, SIGXFSZ})
    std::signal(signal, [](int) {});
  int status = runCommand(argc, argv);
  llvm::outs().flush();
  if (std::error_code failure = llvm::outs().error()) {
    llvm::errs() << "matc: error: cannot write the output: "
                 << failure.message() << '\n';
    status = 1;
  }
  // OpenBLAS would wait for its threads, which never start if memory is short.
  std::fflush(nullptr);
  std::_Exit(status);
}
