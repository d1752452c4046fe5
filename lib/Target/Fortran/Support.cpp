// The support module, which holds only what a program uses.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support.h"

#include "Outline.h"

#include "MatDialect/Target/Resources.h"

#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace mat;
using namespace mat::fortran;

Expected<Support> Support::load(Mode mode) {
  Support support;
  support.mode = mode;
  for (StringRef file :
       {"Scalars", "Arrays", mode.usesRuntime ? "Runtime" : "Standalone"}) {
    Expected<std::string> path =
        findResource("lib/matdialect/fortran/" + file + ".f90.in");
    if (!path)
      return path.takeError();
    auto buffer = MemoryBuffer::getFile(*path);
    if (!buffer)
      return createFileError(*path, buffer.getError());
    for (StringRef part : drop_begin(split((*buffer)->getBuffer(), "\n!== "))) {
      auto [heading, text] = part.split('\n');
      auto [form, name] = heading.split(' ');
      support.sections.push_back({name.str(), text.rtrim().str() + '\n',
                                  form == "declare", form == "generic"});
    }
  }
  return support;
}

std::vector<StringRef> Support::getNames() const {
  std::vector<StringRef> names;
  for (const Section &section : sections)
    names.push_back(section.name);
  return names;
}

StringRef Support::use(StringRef name, Kind kind, unsigned rank) {
  instances[name.str()].emplace(kind, rank);
  return name;
}

static std::string getTag(Kind kind, unsigned rank) {
  static constexpr const char *tags[] = {"",   "l1", "l",  "i1", "i2", "i4",
                                         "i8", "sp", "dp", "cs", "cd"};
  return tags[unsigned(kind)] + (rank ? '_' + std::to_string(rank) : "");
}

/// The class of the runtime whose elements have the layout of `kind`.
static Class getLayout(Kind kind) {
  using enum Class;
  return std::array{Undefined, Logical, Int32,  Int8,   Int16, Int32,
                    Int64,     Single,  Double, Single, Double}[unsigned(kind)];
}

std::string Support::expand(StringRef text, Kind kind, unsigned rank) {
  std::string result;
  bool isPlain = false;
  for (StringRef part : split(text, '@')) {
    if ((isPlain = !isPlain)) {
      result += part;
    } else if (part.starts_with("[")) {
      for (unsigned dim = 1; dim <= rank; ++dim)
        result += (dim > 1 ? ", " : "") +
                  join(split(part.drop_front().drop_back(), '#'),
                       std::to_string(dim));
    } else {
      result += StringSwitch<std::string>(part)
                    .Case("pure", mode.usesRuntime ? "" : "pure ")
                    .Case("stops", mode.unwinds ? "0" : "1")
                    .Case("type", spellType(kind))
                    .Case("kind", spellKind(kind))
                    .Case("tag", getTag(kind, rank))
                    .Case("rank", std::to_string(rank))
                    .Case("zero", isLogical(kind) ? ".false." : "0")
                    .Case("class", std::to_string(int(getLayout(kind))))
                    .Case("complex", isComplex(kind) ? "1" : "0")
                    .Default("");
    }
  }
  return result;
}

void Support::need(StringRef name) {
  if (!needed.insert(name).second)
    return;
  for (const Section &section : sections) {
    if (section.name != name)
      continue;
    if (!section.isGeneric)
      require(expand(section.text, Kind::None, 0));
    for (auto [kind, rank] : instances[name.str()])
      if (section.isGeneric)
        require(expand(section.text, kind, rank));
  }
}

std::vector<std::string> Support::require(StringRef code) {
  StringSet<> mentioned;
  collectNames(code, mentioned);
  std::vector<std::string> names;
  for (const Section &section : sections)
    if (mentioned.contains(section.name) &&
        !is_contained(names, section.name) &&
        (!section.isGeneric || !instances[section.name].empty()))
      names.push_back(section.name);
  for (StringRef name : names)
    need(name);
  return names;
}

std::string Support::print(StringRef moduleName, StringRef banner) {
  Writer declarations, procedures;
  declarations.comment(banner);
  declarations.open("module " + moduleName.str());
  declarations.line("use, intrinsic :: iso_c_binding");
  declarations.line("use, intrinsic :: iso_fortran_env");
  declarations.line("implicit none");
  procedures.depth = 1;
  auto write = [](Writer &writer, StringRef text) {
    for (StringRef line : split(text.rtrim(), '\n'))
      writer.code += (line.empty() ? "" : "  ") + line.str() + '\n';
  };
  for (const Section &section : sections) {
    if (!needed.contains(section.name) ||
        StringRef(section.text).trim().empty())
      continue;
    if (!section.isGeneric) {
      if (!section.isDeclaration)
        procedures.code += '\n';
      write(section.isDeclaration ? declarations : procedures,
            expand(section.text, Kind::None, 0));
      continue;
    }
    declarations.open("interface " + section.name);
    for (auto [kind, rank] : instances[section.name]) {
      // A section serves either scalars or arrays.
      if (StringRef(section.text).contains("@[") != (rank > 0) &&
          count_if(sections, [&](auto &s) { return s.name == section.name; }) >
              1)
        continue;
      declarations.line("module procedure " + section.name + '_' +
                        getTag(kind, rank));
      procedures.code += '\n';
      write(procedures, expand(section.text, kind, rank));
    }
    declarations.close("end interface");
  }
  return declarations.code +
         (procedures.code.empty() ? "" : "\ncontains\n" + procedures.code) +
         "end module " + moduleName.str() + '\n';
}
