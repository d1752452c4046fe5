// The text of statements: indentation, long lines, labels and comments.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Outline.h"

using namespace mlir;
using namespace mat::fortran;

static constexpr size_t width = 100, maxIndentation = 48;

/// Where to end a line of at most `room` bytes: at the blank outside text that
/// is least deep in parentheses, among those that fill half of it.
static size_t findBreak(StringRef text, size_t room, bool isInText) {
  size_t best = 0;
  int depth = 0, bestDepth = 0;
  for (auto [index, c] : llvm::enumerate(text.take_front(room))) {
    isInText ^= c == '\'';
    if (isInText)
      continue;
    depth += (c == '(' || c == '[') - (c == ')' || c == ']');
    // An operator starts the next line.
    bool isGood = c == ' ' && index > 0 &&
                  !StringRef("+-=<>/.:").contains(text[index - 1]);
    if (isGood && (best < room / 2 || depth <= bestDepth))
      best = index, bestDepth = depth;
  }
  return best;
}

void Writer::line(StringRef text) {
  size_t indentation = std::min<size_t>(2 * depth, maxIndentation);
  StringRef sentinel = text.starts_with("!$omp") ? "!$omp " : "";
  code.append(indentation, ' ');
  for (bool isInText = false; indentation + text.size() > width;) {
    size_t room = width - indentation - 4,
           blank = findBreak(text, room, isInText), length = blank;
    // Without a blank the line is cut anywhere, but not within a character.
    if (!blank)
      for (length = room; length > 1 && (text[length] & 0xc0) == 0x80;)
        --length;
    isInText ^= text.take_front(length).count('\'') % 2;
    indentation = std::min<size_t>(2 * depth, maxIndentation) + 4;
    code += text.take_front(length).str() + (blank ? " &\n" : "&\n") +
            std::string(indentation, ' ') + sentinel.str() + (blank ? "" : "&");
    text = text.drop_front(length + (blank != 0));
  }
  code += text.str() + '\n';
}

void Writer::comment(StringRef text) {
  std::string indentation(std::min<size_t>(2 * depth, maxIndentation), ' ');
  size_t room = width + 20 - indentation.size();
  text = text.rtrim();
  do {
    text.consume_front(" ");
    size_t length = text.size() <= room ? text.size() : text.rfind(' ', room);
    if (length == StringRef::npos || length == 0)
      length = std::min(room, text.size());
    // The blank keeps the text from reading as a directive.
    code += indentation + (text.empty() ? "!" : "! ");
    for (char c : text.take_front(length))
      code += uint8_t(c) < ' ' ? ' ' : c;
    code += '\n';
    text = text.drop_front(length);
  } while (!text.empty());
}

void Writer::separate() {
  if (!code.empty() && !code.ends_with("\n\n"))
    code += '\n';
}

void mat::fortran::writeComments(Writer &writer, ArrayRef<Comment> &comments,
                                 unsigned line) {
  for (; !comments.empty() && comments.front().line <= line;
       comments.consume_front())
    if (comments.front().text)
      writer.comment(*comments.front().text);
    else
      writer.separate();
}

namespace {
class BodyWriter {
public:
  BodyWriter(Writer &writer, ArrayRef<Comment> comments, Names &names)
      : writer(writer), comments(comments), names(names) {}

  void run(const Statements &body, const Statements &epilogue) {
    hasEpilogue = !epilogue.empty();
    label(body, std::nullopt);
    if (!exitLabel.empty())
      writer.open(exitLabel + ": block");
    write(body);
    while (!comments.empty() && !comments.back().text)
      comments = comments.drop_back();
    writeComments(writer, comments, UINT_MAX);
    if (!exitLabel.empty())
      writer.close("end block " + exitLabel);
    write(epilogue);
  }

private:
  /// Names the constructs that a plain `exit` or `cycle` would miss.
  void label(const Statements &statements, std::optional<unsigned> loop) {
    for (const Statement &statement : statements) {
      if (statement.form == Statement::Leave && hasEpilogue &&
          exitLabel.empty())
        exitLabel = names.claim("body");
      if (statement.form == Statement::Block)
        labels[statement.target] = names.claim("skip");
      else if (statement.isJump() && statement.form != Statement::Leave &&
               statement.target != loop && !labels.contains(statement.target))
        labels[statement.target] = names.claim("outer");
      label(statement.body,
            statement.form == Statement::Loop ? statement.target : loop);
      label(statement.otherwise, loop);
    }
  }

  std::string getLabel(const Statement &statement) {
    auto found = labels.find(statement.target);
    return found == labels.end() ? "" : ' ' + found->second;
  }

  /// The text of a statement that is not a construct.
  std::string spell(const Statement &statement) {
    if (statement.form == Statement::Leave)
      return hasEpilogue ? "exit " + exitLabel : "return";
    if (statement.form == Statement::Simple)
      return statement.text;
    return (statement.form == Statement::Exit ? "exit" : "cycle") +
           getLabel(statement);
  }

  void write(ArrayRef<Statement> statements) {
    for (const Statement &statement : statements) {
      writeComments(writer, comments, statement.line);
      if (statement.form == Statement::If)
        writeChoice(statement);
      else if (statement.form == Statement::Loop)
        writeLoop(statement);
      else if (statement.form == Statement::Block)
        writeConstruct(statement, "block", "", statement.body);
      else
        writer.line(spell(statement));
    }
  }

  void writeConstruct(const Statement &statement, const std::string &keyword,
                      const std::string &control, ArrayRef<Statement> body) {
    std::string label = getLabel(statement);
    writer.open((label.empty() ? "" : label.substr(1) + ": ") + keyword +
                (control.empty() ? "" : ' ' + control));
    write(body);
    writer.close("end " + keyword + label);
  }

  void writeLoop(const Statement &loop) {
    if (!loop.directive.empty())
      writer.line(loop.directive);
    ArrayRef<Statement> body = loop.body;
    std::string control = loop.text;
    if (control.empty() && !body.empty() && body[0].form == Statement::If) {
      const Statement &test = body[0];
      auto leaves = [&](const Statement &jump) {
        return jump.form == Statement::Exit && jump.target == loop.target;
      };
      writeComments(writer, comments, test.line);
      if (test.otherwise.empty() && test.body.size() == 1 &&
          leaves(test.body[0])) {
        control = "while (" + test.opposite + ')';
        body = body.drop_front();
      } else if (body.size() == 1 && test.otherwise.size() == 1 &&
                 leaves(test.otherwise[0])) {
        control = "while (" + test.condition + ')';
        body = test.body;
      }
    }
    writeConstruct(loop, "do", control, body);
  }

  /// `first`, and each `if` that is all of the `else` before it.
  static SmallVector<const Statement *> getChain(const Statement &first) {
    SmallVector<const Statement *> chain{&first};
    while (chain.back()->otherwise.size() == 1 &&
           chain.back()->otherwise[0].form == Statement::If)
      chain.push_back(&chain.back()->otherwise[0]);
    return chain;
  }

  void writeChoice(const Statement &first) {
    if (first.otherwise.empty() && first.body.size() == 1 &&
        (first.body[0].isJump() || first.body[0].form == Statement::Simple) &&
        (comments.empty() || comments.front().line > first.body[0].line)) {
      std::string line = "if (" + first.condition + ") " + spell(first.body[0]);
      if (line.size() + 2 * writer.depth <= width)
        return writer.line(line);
    }
    SmallVector<const Statement *> chain = getChain(first);
    llvm::StringSet<> seen;
    size_t numCases = llvm::find_if(chain,
                                    [&](const Statement *choice) {
                                      return choice->subject.empty() ||
                                             choice->subject != first.subject ||
                                             !seen.insert(choice->label).second;
                                    }) -
                      chain.begin();
    if (numCases) {
      chain.resize(numCases);
      writer.open("select case (" + first.subject + ')');
    }
    for (const Statement *choice : chain) {
      writeComments(writer, comments, choice->line);
      if (numCases)
        writer.reopen("case (" + choice->label + ')');
      else if (choice == &first)
        writer.open("if (" + choice->condition + ") then");
      else
        writer.reopen("else if (" + choice->condition + ") then");
      write(choice->body);
    }
    if (!chain.back()->otherwise.empty())
      writer.reopen(numCases ? "case default" : "else");
    write(chain.back()->otherwise);
    writer.close(numCases ? "end select" : "end if");
  }

  Writer &writer;
  ArrayRef<Comment> comments;
  Names &names;
  DenseMap<unsigned, std::string> labels;
  bool hasEpilogue = false;
  std::string exitLabel;
};
} // namespace

void mat::fortran::writeBody(Writer &writer, const Statements &body,
                             const Statements &epilogue,
                             ArrayRef<Comment> comments, Names &names) {
  BodyWriter(writer, comments, names).run(body, epilogue);
}
