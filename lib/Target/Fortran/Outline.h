// Statements, and the way from a graph of them to nested constructs.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_FORTRAN_OUTLINE_H
#define MATDIALECT_LIB_TARGET_FORTRAN_OUTLINE_H

#include "Expr.h"
#include "Names.h"

namespace mat::fortran {

struct Statement;
using Statements = std::vector<Statement>;

struct Statement {
  enum Form : uint8_t {
    Simple,
    If,
    /// The control of a `do` is its `text`.
    Loop,
    Block,
    /// To a node, before structuring.
    Goto,
    /// Of the construct whose `target` is the same.
    Exit,
    Cycle,
    /// To the end of the procedure.
    Leave
  };

  static Statement simple(std::string text, unsigned line = 0) {
    return {Simple, line, std::move(text)};
  }
  static Statement jump(Form form, unsigned target = 0) {
    Statement statement{form};
    statement.target = target;
    return statement;
  }
  static Statement when(const Expr &condition, Statements body,
                        unsigned line = 0);
  bool isJump() const { return form >= Goto; }

  Form form = Simple;
  /// Of the source, for placing comments. Zero if there is none.
  unsigned line = 0;
  std::string text = {};
  /// The condition of an `if`, and its negation.
  std::string condition = {}, opposite = {};
  /// If the condition is `subject == label`, it may become a `case`.
  std::string subject = {}, label = {};
  /// An OpenMP directive before a loop.
  std::string directive = {};
  Statements body = {}, otherwise = {};
  unsigned target = 0;
  /// This `if` leaves on a failure, so what follows is not its `else`.
  bool isUnusual = false;
};

void collectNames(const Statements &statements, llvm::StringSet<> &names);

/// Statements that run in sequence, and end in jumps. The first node is the
/// entry.
struct Node {
  Statements statements;
  /// If this is given, the node heads a counted loop: its statements lead into
  /// the body, and when the count is spent control passes to `exit`.
  std::optional<Statement> loop;
  unsigned exit = 0;
};

/// Nests `nodes` in `do`, `if` and `block`. A graph with jumps into loops
/// becomes one loop around a choice by the variable that `getState` declares.
Statements structure(std::vector<Node> nodes,
                     llvm::function_ref<std::string()> getState);

/// Writes indented lines of free-form Fortran, and continues long ones.
class Writer {
public:
  void line(llvm::StringRef text);
  void comment(llvm::StringRef text);
  /// An empty line, unless there just was one.
  void separate();
  void open(llvm::StringRef text) { line(text), ++depth; }
  void close(llvm::StringRef text) { --depth, line(text); }
  void reopen(llvm::StringRef text) { close(text), ++depth; }

  std::string code;
  unsigned depth = 0;
};

/// A comment of the source, or an empty line.
struct Comment {
  unsigned line;
  std::optional<std::string> text;
};

/// Writes the comments up to `line`, and takes them off `comments`.
void writeComments(Writer &writer, llvm::ArrayRef<Comment> &comments,
                   unsigned line);

/// Writes `body` with `comments` in their places, then `epilogue`, which every
/// way out must pass.
void writeBody(Writer &writer, const Statements &body,
               const Statements &epilogue, llvm::ArrayRef<Comment> comments,
               Names &names);

} // namespace mat::fortran

#endif // MATDIALECT_LIB_TARGET_FORTRAN_OUTLINE_H
