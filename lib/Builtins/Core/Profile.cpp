// The rows that record a profile.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Builtins/ProfileFormat.h"
#include "MatDialect/Runtime/Containers.h"
#include "MatDialect/Runtime/Unicode.h"

#include <cerrno>
#include <map>

using namespace mat::runtime;

namespace {
struct Profile : ContextState {
  /// A program that fails or exits leaves its profile too.
  ~Profile() override {
    if (!file)
      return;
    std::vector<ProfileRow> rows;
    for (const auto &[site, kinds] : counts)
      for (const auto &[kind, count] : kinds)
        rows.push_back({toUtf8(site), count, kind});
    fputs(printProfile(rows).c_str(), file);
    if (ferror(file) | fclose(file))
      fprintf(stderr, "%s: error: cannot write the profile: %s\n", path.c_str(),
              strerror(errno));
  }

  std::string path;
  FILE *file = nullptr;
  std::map<std::u16string, std::map<std::string, uint64_t>, std::less<>> counts;
};
} // namespace

static std::string describe(const Value &value) {
  std::string kind;
  switch (value.cls()) {
#define NAME(CLASS, TYPE, SPELLING)                                            \
  case Class::CLASS:                                                           \
    kind = SPELLING;                                                           \
    break;
    MAT_FOR_EACH_PLAIN_CLASS(NAME)
#undef NAME
  case Class::Struct:
    return value.isScalar() ? "struct scalar" : "struct array";
  case Class::Cell:
    return "cell array";
  case Class::Function:
    return std::string("function ") + handleCallee(value).name;
  case Class::Undefined:
    return "undefined";
  default:
    return "other";
  }
  return kind + (value.isComplex()      ? " complex"
                 : value.isScalar()     ? " scalar"
                 : value.rank() > 2     ? " array"
                 : value.columns() == 1 ? " column"
                 : value.rows() == 1    ? " row"
                                        : " matrix");
}

MAT_BUILTIN(open_profile_, .arguments = {1, 1}, .results = 0,
            .effects = Effects::Any) {
  auto &profile = call.context.state<Profile>();
  // The entry function may be called again.
  if (profile.file)
    return Status::Ok;
  profile.path = toUtf8(textOf(call[0]));
  profile.file = fopen(profile.path.c_str(), "w");
  return profile.file
             ? Status::Ok
             : call.context.raise("MatDialect:profile",
                                  "Cannot write the profile '%s': %s.",
                                  profile.path.c_str(), strerror(errno));
}

// Without a value, it counts a trip of a loop.
MAT_BUILTIN(observe_, .arguments = {1, 2}, .results = 0,
            .effects = Effects::Any, .accepts = AcceptsAll) {
  auto &counts = call.context.state<Profile>().counts;
  auto site = counts.find(textOf(call[0]));
  if (site == counts.end())
    site = counts.try_emplace(std::u16string(textOf(call[0]))).first;
  ++site->second[describe(call.nargin() == 2 ? call[1] : Value())];
  return Status::Ok;
}
