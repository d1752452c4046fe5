// A front end for a tiny array language.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//   statement = name ["[" sum "]"] "=" sum | "print" sum
//             | "for" name "<" sum "{" statement* "}"
//   sum       = product (("+" | "-") product)*
//   product   = atom (("*" | "/") atom)*
//   atom      = number | "(" sum ")" | name ["[" sum "]" | "(" sum,* ")"]
//
// Arithmetic is elementwise. Unlike in MATLAB, subscripts count from zero and a
// store never grows its array. `tiny FILE` runs a program, and `tiny FILE -S`
// prints its IR.

#include "MatDialect-c/Compiler.h"

#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>
#include <string>

using std::string;

namespace {
/// `text` as a string of MLIR.
string quote(const string &text) {
  string quoted = "\"";
  for (unsigned char c : text) {
    char escape[4];
    std::snprintf(escape, sizeof escape, "\\%02X", c);
    quoted += std::isprint(c) && c != '"' && c != '\\' ? string(1, c) : escape;
  }
  return quoted + '"';
}

/// Emits IR as it parses. A value is the name that it has in the IR.
class Translator {
public:
  Translator(string path, string text) : path(path), text(text) { advance(); }

  string translate() {
    while (!token.empty())
      statement();
    return "func.func @main() {\n" + slots + body + "  return\n}\n";
  }

private:
  [[noreturn]] void fail(const string &message) {
    std::fprintf(stderr, "%s:%d: error: %s\n", path.c_str(), line,
                 message.c_str());
    std::exit(1);
  }

  static bool isInWord(unsigned char c) { return std::isalnum(c) || c == '.'; }

  string advance() {
    line = lineOfToken;
    for (; std::isspace(static_cast<unsigned char>(text[at])); ++at)
      lineOfToken += text[at] == '\n';
    size_t start = at;
    while (isInWord(text[at]))
      ++at;
    at += at == start && at < text.size();
    string taken = token;
    token = text.substr(start, at - start);
    return taken;
  }
  bool accept(const string &wanted) {
    return token == wanted && (advance(), true);
  }
  void expect(const string &wanted) {
    if (!accept(wanted))
      fail("expected '" + wanted + "'");
  }
  string name() {
    if (!std::isalpha(static_cast<unsigned char>(token[0])))
      fail("expected a name");
    return advance();
  }

  /// The location of an operation is where its errors are reported.
  void emit(const string &operation) {
    body += "  " + operation + " loc(" + quote(path) + ":" +
            std::to_string(line) + ":1)\n";
  }
  string fresh(const string &prefix) { return prefix + std::to_string(++last); }
  string define(const string &operation) {
    string value = fresh("%v");
    emit(value + " = " + operation);
    return value;
  }
  string call(const string &builtin, const string &arguments) {
    return define("mat.builtin " + quote(builtin) + "(" + arguments + ")");
  }

  /// A variable is a slot, of which the pipeline makes SSA values.
  string slot(const string &variable) {
    auto [entry, isNew] = variables.try_emplace(variable, fresh("%s"));
    if (isNew)
      slots += "  " + entry->second + " = mat.slot " + quote(variable) + "\n";
    return entry->second;
  }
  string read(const string &variable) {
    string content = define("mat.read " + slot(variable));
    return define("mat.defined " + quote(variable) + "(" + content + ")");
  }
  void write(const string &variable, const string &value) {
    emit("mat.write " + value + ", " + slot(variable));
  }

  string number() {
    string word = advance();
    char *end, digits[32];
    std::snprintf(digits, sizeof digits, "%.17e",
                  std::strtod(word.c_str(), &end));
    if (*end)
      fail("expected a number");
    return define(string("mat.constant ") + digits);
  }

  string enclosed(const string &closer) {
    string value = sum();
    expect(closer);
    return value;
  }

  string atom() {
    if (std::isdigit(static_cast<unsigned char>(token[0])))
      return number();
    if (accept("("))
      return enclosed(")");
    string word = name();
    if (accept("(")) {
      string arguments = sum();
      while (accept(","))
        arguments += ", " + sum();
      expect(")");
      return call(word, arguments);
    }
    string value = read(word);
    if (!accept("["))
      return value;
    return define("mat.index " + value + "(" + enclosed("]") +
                  ") attributes {zero_based}");
  }

  string product() {
    string value = atom();
    while (token == "*" || token == "/") {
      string builtin = advance() == "*" ? "times" : "rdivide";
      value = call(builtin, value + ", " + atom());
    }
    return value;
  }

  string sum() {
    string value = product();
    while (token == "+" || token == "-") {
      string builtin = advance() == "+" ? "plus" : "minus";
      value = call(builtin, value + ", " + product());
    }
    return value;
  }

  /// The header counts trips in an integer, and the variable follows from that.
  void loop() {
    string variable = name();
    expect("<");
    string limit = enclosed("{");
    string zero = define("mat.constant 0.0"), one = define("mat.constant 1.0");
    string range = zero + ", " + one + ", " +
                   call("minus", call("ceil", limit) + ", " + one);
    string count = define("mat.range_count(" + range + ")");
    string header = fresh("^b"), inside = fresh("^b"), done = fresh("^b");
    string trip = fresh("%v"), first = define("arith.constant 0 : i64");
    emit("cf.br " + header + "(" + first + " : i64)");
    body += header + "(" + trip + ": i64):\n";
    emit("mat.for " + trip + " to " + count + " " + inside + " else " + done);
    body += inside + ":\n";
    write(variable, define("mat.range_element(" + range + ")[" + trip + "]"));
    while (!accept("}"))
      statement();
    string step = define("arith.constant 1 : i64");
    string next = define("arith.addi " + trip + ", " + step + " : i64");
    emit("cf.br " + header + "(" + next + " : i64)");
    body += done + ":\n";
  }

  void statement() {
    if (accept("for"))
      return loop();
    if (accept("print")) {
      string shown = call("mat2str", sum());
      string format = define("mat.constant " + quote("%s\n"));
      return emit("mat.builtin \"fprintf\"(" + format + ", " + shown + ")");
    }
    string variable = name(), subscript = accept("[") ? enclosed("]") : "";
    expect("=");
    string value = sum();
    if (!subscript.empty())
      value = define("mat.assign " + read(variable) + "(" + subscript +
                     ") = " + value + " attributes {zero_based, fixed_size}");
    write(variable, value);
  }

  string path, text, token, slots, body;
  size_t at = 0;
  int line = 1, lineOfToken = 1, last = 0;
  std::map<string, string> variables;
};

int run(const string &ir) {
  MatContext context = matContextCreate();
  MatCompiler compiler = matCompilerCreate();
  MatValue functions = matCompileIR(compiler, context, ir.c_str());
  MatValue main = matStructGetField(functions, 0, "main");
  bool failed = matFunctionCall(main, 0, nullptr, 0, nullptr) != MatStatusOk;
  std::fflush(stdout);
  if (failed && matErrorGetNumFrames(context) > 0)
    std::fprintf(stderr, "%s:%d: ", matErrorGetFile(context, 0),
                 matErrorGetLine(context, 0));
  if (failed)
    std::fprintf(stderr, "%s\n", matErrorGetMessage(context));
  matValueDestroy(main);
  matValueDestroy(functions);
  matCompilerDestroy(compiler);
  matContextDestroy(context);
  return failed;
}
} // namespace

int main(int argc, char **argv) {
  std::ifstream file(argc > 1 ? argv[1] : "");
  if (!file)
    return std::fputs("usage: tiny FILE [-S]\n", stderr), 2;
  string text(std::istreambuf_iterator<char>(file), {});
  string ir = Translator(argv[1], text).translate();
  return argc > 2 ? std::fputs(ir.c_str(), stdout) < 0 : run(ir);
}
