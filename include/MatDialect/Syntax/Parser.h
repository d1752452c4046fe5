// From MATLAB text to a syntax tree.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_SYNTAX_PARSER_H
#define MATDIALECT_SYNTAX_PARSER_H

#include "MatDialect/Syntax/AST.h"

#include <functional>

namespace mat::syntax {

/// How large a file, or the text of an `eval`, may be.
constexpr size_t maxSourceBytes = 32 << 20;
/// How deep brackets, blocks and functions may nest.
constexpr uint32_t maxNesting = 256;
/// How high the tree of one expression may be, which limits a chain such as
/// `a + b + ...`. Walkers may therefore recurse.
constexpr uint32_t maxExpressionHeight = 4000;

struct ParseOptions {
  /// The iconv name of the text's encoding; empty for UTF-8.
  std::string encoding;
  /// For text that runs in an existing workspace: whether a name is a variable
  /// there, which tells `a -1` from a command.
  std::function<bool(const std::string &)> isVariable;
};

/// Parses `bytes` and resolves its names to slots. Never returns null: see
/// `File::errors`.
std::unique_ptr<File> parse(std::string path, std::string_view bytes,
                            const ParseOptions &options = {});

/// All of a file's errors, each as `Source::format` gives it.
std::string formatErrors(const File &file);

} // namespace mat::syntax

#endif // MATDIALECT_SYNTAX_PARSER_H
