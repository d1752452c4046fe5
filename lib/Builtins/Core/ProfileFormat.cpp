// The text of a profile, which docs/dynamic.md describes.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Builtins/ProfileFormat.h"

#include <charconv>
#include <optional>
#include <utility>

using namespace mat::runtime;

static constexpr std::string_view heading = "matdialect profile 1",
                                  spaces = " \t\r\n";

static std::string getEnding(size_t numRows) {
  return "end " + std::to_string(numRows);
}

/// Takes the text up to `separator` off `rest`.
static std::string_view take(std::string_view &rest, char separator) {
  std::string_view first = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(first.size() + 1, rest.size()));
  return first;
}

static std::string_view trim(std::string_view text) {

  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

static std::optional<ProfileRow> parseRow(std::string_view text,
                                          unsigned line) {
  std::string_view site = take(text, '\t'), digits = take(text, '\t');
  const char *last = digits.data() + digits.size();
  uint64_t count = 0;
  auto [end, error] = std::from_chars(digits.data(), last, count);
  if (error != std::errc() || end != last || text.empty())
    return std::nullopt;
  return ProfileRow{std::string(site), count, std::string(text), line};
}

ParsedProfile mat::runtime::parseProfile(std::string_view text) {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(byteOrderMark))
    text.remove_prefix(byteOrderMark.size());
  std::vector<ProfileRow> rows;
  unsigned line = 0;
  bool hasBegun = false, hasEnded = false;
  text = text.substr(0, text.find_last_not_of(spaces) + 1);
  while (!text.empty()) {
    std::string_view content = trim(take(text, '\n'));
    ++line;
    if (content.empty())
      continue;
    if (!std::exchange(hasBegun, true)) {
      if (content != heading)
        return {{},
                "this is not a profile: it must start with '" +
                    std::string(heading) + "', in UTF-8",
                line};
    } else if (!hasEnded && content == getEnding(rows.size())) {
      hasEnded = true;
    } else if (auto row = hasEnded ? std::nullopt : parseRow(content, line)) {
      rows.push_back(std::move(*row));
    } else {
      return {{},
              "the profile is damaged: this line is not a site, a count and a "
              "kind, with tabs between, nor the last line, '" +
                  getEnding(rows.size()) + "'",
              line};
    }
  }
  if (!hasEnded)
    return {
        {}, "the profile is damaged: its end is missing", std::max(line, 1u)};
  return {std::move(rows)};
}

std::string mat::runtime::printProfile(const std::vector<ProfileRow> &rows) {
  std::string text = std::string(heading) + '\n';
  for (const ProfileRow &row : rows)
    text +=
        row.site + '\t' + std::to_string(row.count) + '\t' + row.kind + '\n';
  return text + getEnding(rows.size()) + '\n';
}
