// Writes a Fortran project out, or compiles it.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Target/Fortran.h"
#include "MatDialect/Target/Resources.h"
#include "MatDialect/Target/Tools.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace mat;
using namespace mat::fortran;

using Words = std::vector<std::string>;

static Words getWords(StringRef text) {
  SmallVector<StringRef> words;
  SplitString(text, words);
  return Words(words.begin(), words.end());
}

/// The runtime's archives, each before those that it uses, then the system's
/// libraries.
static Expected<Words> getRuntimeLibraries() {
  Words libraries;
  for (StringRef name :
       {"FortranABI", "ABI", "Evaluator", "Builtins", "Syntax", "Runtime"})
    if (Error error = findResource("lib/libMat" + name + ".a")
                          .moveInto(libraries.emplace_back()))
      return error;
  append_range(libraries, getWords(MAT_SYSTEM_LIBRARIES " -lstdc++ -lpthread"));
  return libraries;
}

//===----------------------------------------------------------------------===//
// Sources
//===----------------------------------------------------------------------===//

static std::string quoteForCMake(StringRef text) {
  std::string quoted = "\"";
  for (char c : text)
    quoted += (StringRef("\\\"$;").contains(c) ? "\\" : "") + std::string(1, c);
  return quoted + '"';
}

static Expected<std::string> printCMakeLists(const Project &project) {
  std::string text;
  raw_string_ostream os(text);
  const std::string &name = project.name;
  os << "cmake_minimum_required(VERSION 3.18)\n"
     << "project(" << name << " Fortran)\n\n"
     << "if(NOT CMAKE_BUILD_TYPE)\n  set(CMAKE_BUILD_TYPE Release)\nendif()\n\n"
     << (project.isLibrary ? "add_library(" : "add_executable(") << name;
  for (const SourceFile &file : project.files)
    os << "\n  " << file.name;
  os << ")\n"
     << "target_include_directories(" << name
     << " PUBLIC ${CMAKE_CURRENT_BINARY_DIR})\n\n"
     << "# A fused multiply-add would round differently from MATLAB.\n"
     << "target_compile_options(" << name << " PRIVATE -ffp-contract=off)\n\n"
     << "# This lets the small functions of the support module be inlined.\n"
     << "include(CheckIPOSupported)\n"
     << "check_ipo_supported(RESULT can_inline)\n"
     << "set_target_properties(" << name
     << " PROPERTIES INTERPROCEDURAL_OPTIMIZATION ${can_inline})\n";
  if (project.usesOpenMP)
    os << "\nfind_package(OpenMP)\nif(OpenMP_Fortran_FOUND)\n  "
          "target_link_libraries("
       << name << " PUBLIC OpenMP::OpenMP_Fortran)\nendif()\n";
  if (project.usesBlas && !project.usesRuntime)
    os << "\nfind_package(LAPACK REQUIRED)\ntarget_link_libraries(" << name
       << " PUBLIC LAPACK::LAPACK)\n";
  if (!project.usesRuntime)
    return text;
  Expected<Words> libraries = getRuntimeLibraries();
  if (!libraries)
    return libraries.takeError();
  os << "\n# MatDialect's runtime.\ntarget_link_libraries(" << name
     << " PUBLIC";
  for (StringRef library : *libraries)
    os << "\n  " << quoteForCMake(library);
  os << ")\n";
  return text;
}

Error fortran::writeProject(const Project &project, StringRef folder) {
  if (std::error_code code = sys::fs::create_directories(folder))
    return createFileError(folder, code);
  for (const SourceFile &file : project.files)
    if (Error error = writeFile(folder + "/" + file.name, file.text))
      return error;
  Expected<std::string> lists = printCMakeLists(project);
  return lists ? writeFile(folder + "/CMakeLists.txt", *lists)
               : lists.takeError();
}

//===----------------------------------------------------------------------===//
// Compiling
//===----------------------------------------------------------------------===//

namespace {
class Compiler {
public:
  Compiler(const Project &project, const ScratchFolder &scratch)
      : project(project), scratch(scratch),
        command(getWords(sys::Process::GetEnv("FC").value_or(""))) {
    if (command.empty())
      command = {"gfortran"};
    isGnu = !sys::path::filename(command[0]).contains("flang");
    if (project.usesOpenMP && isGnu)
      command.emplace_back("-fopenmp");
  }

  /// The hot files are compiled as one, which lets the small functions of the
  /// support module be inlined, and so are the others.
  Error compile() {
    // A hot file that uses a cold one needs its module first.
    if (!is_sorted(project.files, [](const SourceFile &a, const SourceFile &b) {
          return a.isHot > b.isHot;
        }))
      if (Error error = compile("all", project.join(), /*isHot=*/false,
                                {"-fsyntax-only"}))
        return error;
    for (bool isHot : {true, false}) {
      std::string name = isHot ? "hot" : "cold", text;
      for (const SourceFile &file : project.files)
        text += file.isHot == isHot ? file.text : "";
      if (text.empty())
        continue;
      objects.push_back(scratch / (name + ".o"));
      if (Error error =
              compile(name, text, isHot, {"-c", "-o", objects.back()}))
        return error;
    }
    return Error::success();
  }

  Error link(StringRef output) {
    Words arguments = objects;
    append_range(arguments, Words{"-o", output.str(), "-Wl,--as-needed"});
    if (project.isLibrary)
      arguments.emplace_back("-shared");
    if (project.usesRuntime) {
      Expected<Words> libraries = getRuntimeLibraries();
      if (!libraries)
        return libraries.takeError();
      append_range(arguments, *libraries);
      // The runtime is large, and lld links it several times as fast.
      append_range(arguments, Words{"-fuse-ld=lld", "-B" MAT_LLVM_TOOLS});
    } else if (project.usesBlas) {
      arguments.emplace_back(MAT_OPENBLAS_LIBRARY);
    }
    return run(arguments);
  }

private:
  Error compile(StringRef name, StringRef text, bool isHot,
                const Words &action) {
    std::string path = scratch / (name + ".f90").str();
    if (Error error = writeFile(path, text))
      return error;
    Words arguments = getFlags(isHot);
    append_range(arguments,
                 Words{"-ffp-contract=off", "-J", scratch / "", path});
    append_range(arguments, action);
    return run(arguments);
  }

  Words getFlags(bool isHot) {
    Words flags = getWords(sys::Process::GetEnv("FFLAGS").value_or(
        isHot || !project.usesRuntime ? "-O3 -march=native" : "-O0"));
    // As a loop, an endless recursion would never run out of stack.
    if (isGnu)
      append_range(flags, Words{"-fno-range-check", "-fno-backtrace",
                                "-fno-optimize-sibling-calls"});
    if (!sys::Process::GetEnv("FFLAGS")) {
      flags.emplace_back("-w");
      // A swap of neighbours as one vector stalls the load of the next trip.
      // Nothing traps, and a loop that might cannot choose between vectors.
      if (isGnu)
        append_range(flags,
                     Words{"-fno-tree-slp-vectorize", "-fno-trapping-math"});
    }
    if (project.isLibrary)
      flags.emplace_back("-fPIC");
    return flags;
  }

  Error run(const Words &arguments) {
    Words all(command.begin() + 1, command.end());
    append_range(all, arguments);
    return runTool(command[0], all);
  }

  const Project &project;
  const ScratchFolder &scratch;
  Words command, objects;
  bool isGnu;
};
} // namespace

Error fortran::build(const Project &project, StringRef output) {
  if (output.ends_with(".f90"))
    return writeFile(output, project.join());
  Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  Compiler compiler(project, *scratch);
  std::string built = *scratch / "built";
  if (Error error = compiler.compile())
    return error;
  if (Error error = compiler.link(built))
    return error;
  if (!project.isLibrary)
    return copyFile(built, output, /*isExecutable=*/true);
  output.consume_back(".so");
  for (StringRef module : project.modules) {
    std::string name = module.lower() + ".mod";
    SmallString<128> path(sys::path::parent_path(output));
    sys::path::append(path, name);
    if (Error error = copyFile(*scratch / name, path))
      return error;
  }
  if (Error error = writeFile(output + ".f90", project.join()))
    return error;
  return copyFile(built, output + ".so", /*isExecutable=*/true);
}
