// An explanation as text, as JSON and as a page.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Explanation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace mat;
using namespace mat::driver;
using namespace mat::driver::explaining;

static constexpr char page[] = {
#embed "Page.html"
    , 0};

static SmallVector<StringRef> getLines(const syntax::Source &source) {
  StringRef text = source.getText();
  text.consume_back("\n");
  return to_vector(split(text, '\n'));
}

void explaining::printText(raw_ostream &os, const Explanation &explanation) {
  for (auto [file, source] : enumerate(explanation.files)) {
    os << source->getPath() << '\n';
    for (auto [index, line] : enumerate(getLines(*source))) {
      os << formatv("{0,5} | {1}\n", index + 1, line);
      auto found = explanation.variables.find({file, index + 1});
      if (found == explanation.variables.end())
        continue;
      for (const auto &[name, types] : found->second)
        os << "      : " << line.take_while(isSpace) << name << " is "
           << join(types, "; or ") << '\n';
    }
    os << '\n';
  }
  for (const auto &[place, kind, reason, advice] :
       explanation.getSortedFindings()) {
    os << formatv("{0}:{1}:{2}: {3}: {4}",
                  explanation.files[place.file]->getPath(), place.line,
                  place.column, kind, reason);
    if (uint64_t count = explanation.getCount(place))
      os << " (ran " << count << " times)";
    os << "\n    " << advice << '\n';
  }
  if (explanation.findings.empty())
    os << "No box, check, copy or serial loop is left in hot code.\n";
}

/// A file may hold any bytes, and JSON only UTF-8.
static json::Value toText(StringRef bytes) {
  return json::isUTF8(bytes) ? bytes.str() : json::fixUTF8(bytes);
}

static json::Object toJSON(const Explanation &explanation) {
  json::Array files, variables, findings;
  for (const syntax::Source *source : explanation.files)
    files.push_back(json::Object{
        {"path", toText(source->getPath())},
        {"lines", json::Array(map_range(getLines(*source), toText))}});
  for (const auto &[where, assigned] : explanation.variables)
    for (const auto &[name, types] : assigned)
      variables.push_back(json::Object{{"file", where.first},
                                       {"line", where.second},
                                       {"name", toText(name)},
                                       {"types", json::Array(types)}});
  for (const auto &[place, kind, reason, advice] :
       explanation.getSortedFindings())
    findings.push_back(json::Object{{"file", place.file},
                                    {"line", place.line},
                                    {"column", place.column},
                                    {"kind", kind},
                                    {"reason", toText(reason)},
                                    {"advice", advice},
                                    {"count", explanation.getCount(place)}});
  return json::Object{{"files", std::move(files)},
                      {"variables", std::move(variables)},
                      {"findings", std::move(findings)}};
}

void explaining::printJSON(raw_ostream &os, const Explanation &explanation) {
  os << formatv("{0:2}\n", json::Value(toJSON(explanation)));
}

void explaining::printHTML(raw_ostream &os, const Explanation &explanation) {
  json::Array passes;
  for (const Snapshot &snapshot : explanation.snapshots) {
    json::Array origins;
    for (auto [line, place] : snapshot.origins)
      origins.push_back(json::Array{line, place.file, place.line});
    passes.push_back(json::Object{{"name", snapshot.pass},
                                  {"text", toText(snapshot.text)},
                                  {"origins", std::move(origins)}});
  }
  json::Object data = toJSON(explanation);
  data["passes"] = std::move(passes);

  auto [before, after] = StringRef(page).split("@DATA@");
  os << before;
  // Only `<` can end the element that holds the data, or open a comment in it.
  for (char c : formatv("{0}", json::Value(std::move(data))).str())
    c == '<' ? os << "\\u003c" : os << c;
  os << after;
}
