// A libFuzzer target for the parser that MAT_FUZZ names.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// `matlab` and `profile` are called directly. Any other name is a function in
// Inputs/, which gets the input's first line and its other lines as text.

#include "MatDialect/Builtins/ProfileFormat.h"
#include "MatDialect/Evaluator/Evaluator.h"
#include "MatDialect/Runtime/Calls.h"
#include "MatDialect/Syntax/Parser.h"
#include "MatDialect/Syntax/Printer.h"
#include "MatDialect/Syntax/Walk.h"

#include <cstdlib>

using namespace mat;
using runtime::Value;

/// What `func2str` prints must parse again.
static void checkPrinting(const syntax::Node &node) {
  if (const auto *anonymous = node.getIf<syntax::AnonymousExpr>()) {
    if (syntax::parse("printed", "f = " + printExpr(*anonymous))->hasErrors())
      std::abort();
    return;
  }
  forEachChild(node, checkPrinting);
}

static void parseSource(std::string_view text) {
  std::unique_ptr<syntax::File> file = syntax::parse("input.m", text);
  if (formatErrors(*file).empty() && file->main)
    checkPrinting(*file->main);
}

/// What has been read must be written and read again unchanged.
static void readProfile(std::string_view text) {
  std::string printed = printProfile(runtime::parseProfile(text).rows);
  runtime::ParsedProfile again = runtime::parseProfile(printed);
  if (!again.problem.empty() || printProfile(again.rows) != printed)
    std::abort();
}

static runtime::Context &getContext() {
  static runtime::Context *context = [] {
    auto *made = new runtime::Context;
    made->allowStack(4 << 20);
    evaluator::installEvaluator(*made, {"", {MAT_FUZZ_INPUTS}, ""});
    return made;
  }();
  return *context;
}

/// Errors are expected, and the function catches them.
static void callTarget(const std::string &name, std::string_view text) {
  size_t end = std::min(text.find('\n'), text.size());
  Value arguments[] = {
      Value::text(text.substr(0, end)),
      Value::text(text.substr(std::min(end + 1, text.size())))};
  std::string output;
  getContext().capture = &output;
  if (failed(
          callForEffect(getContext(), Value::text("fuzz_" + name), arguments)))
    std::abort();
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  static const char *const name = std::getenv("MAT_FUZZ");
  if (!name || name == std::string_view("matlab"))
    parseSource({data, size});
  else if (name == std::string_view("profile"))
    readProfile({data, size});
  else
    callTarget(name, {data, size});
  return 0;
}
