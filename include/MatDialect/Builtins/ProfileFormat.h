// The text of a profile, which docs/dynamic.md describes.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_BUILTINS_PROFILEFORMAT_H
#define MATDIALECT_BUILTINS_PROFILEFORMAT_H

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mat::runtime {

/// How often the value at a site was of a kind.
struct ProfileRow {
  std::string site;
  uint64_t count;
  std::string kind;
  unsigned line = 0;
};

struct ParsedProfile {
  std::vector<ProfileRow> rows;
  /// What is wrong, if anything is, and where.
  std::string problem = {};
  unsigned line = 0;
};

ParsedProfile parseProfile(std::string_view text);
std::string printProfile(const std::vector<ProfileRow> &rows);

} // namespace mat::runtime

#endif // MATDIALECT_BUILTINS_PROFILEFORMAT_H
