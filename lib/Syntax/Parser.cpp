// Tokens, errors and recovery of the parser.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ParserImpl.h"

#ifndef __wasm__
#include <iconv.h>
#endif

using namespace mat::syntax;

/// More errors than this are mostly echoes of the first ones.
constexpr size_t maxErrors = 20;

Parser::Nested::Nested(Parser &parser) : parser(parser) {
  if (++parser.nesting > maxNesting)
    parser.abandon(parser.token.loc, "this nests deeper than the limit of " +
                                         std::to_string(maxNesting) +
                                         " levels");
}

bool Parser::isLastInStatement() const {
  return lexer.peek().find_first_of("\n,;%") == 0;
}

Token Parser::advance() {
  Token current = token;
  if (isStuck)
    return current;
  token = lexer.next();
  if (is(TokenKind::Error))
    fail(token.loc, std::string(token.text));
  return current;
}

bool Parser::consume(TokenKind kind) {
  if (!is(kind))
    return false;
  advance();
  return true;
}

bool Parser::consumeKeyword(std::string_view word) {
  return isKeyword(word) && consume(TokenKind::Keyword);
}

void Parser::expect(TokenKind kind, const char *what) {
  if (!consume(kind))
    failExpecting(what);
}

void Parser::expectEnd(Location opener) {
  if (consumeKeyword("end") || file.hasErrors())
    return;
  if (is(TokenKind::EndOfFile) || isKeyword("function"))
    report(opener, "this block has no 'end'");
  else
    failExpecting("'end'");
}

std::string Parser::expectIdentifier() {
  std::string name(token.text);
  expect(TokenKind::Identifier, "a name");
  return name;
}

std::string Parser::expectQualifiedName() {
  std::string name = expectIdentifier();
  while (!token.hasSpaceBefore && consume(TokenKind::Dot))
    name += '.' + expectIdentifier();
  return name;
}

void Parser::skipSeparators() {
  recover();
  while (isAtSeparator() && !is(TokenKind::EndOfFile)) {
    advance();
    recover();
  }
}

bool Parser::finishStatement() {
  if (!isAtSeparator() && !isAtBlockEnd())
    failExpecting("the end of the statement");
  recover();
  return !is(TokenKind::Semicolon);
}

void Parser::recover() {
  if (!isStuck)
    return;
  isStuck = false;
  token = failedToken;
  while (!is(TokenKind::EndOfFile) &&
         (!isAtSeparator() || lexer.isInBrackets() || isAbandoned))
    token = lexer.next();
}

void Parser::report(Location loc, std::string message) {
  if (isAbandoned ||
      (file.hasErrors() && file.errors.back().loc.line == loc.line))
    return;
  file.errors.push_back({loc, std::move(message)});
  if (file.errors.size() == maxErrors) {
    isAbandoned = true;
    lexer.skipToEndOfFile();
  }
}

void Parser::fail(Location loc, std::string message) {
  if (isStuck)
    return;
  report(loc, std::move(message));
  isStuck = true;
  failedToken = token;
  token.kind = TokenKind::Error;
}

void Parser::failExpecting(const char *what) {
  std::string found = "'" + std::string(token.text.substr(0, 40)) + "'";
  if (is(TokenKind::Newline) || is(TokenKind::EndOfFile))
    found =
        is(TokenKind::Newline) ? "the end of the line" : "the end of the text";
  fail(token.loc, std::string("expected ") + what + ", found " + found);
}

void Parser::abandon(Location loc, std::string message) {
  fail(loc, std::move(message));
  isAbandoned = true;
  lexer.skipToEndOfFile();
}

/// Returns false if `encoding` is unknown or `bytes` is not in it.
static bool convertToUtf8([[maybe_unused]] const std::string &encoding,
                          [[maybe_unused]] std::string &bytes) {
#ifdef __wasm__
  return false;
#else
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1)
    return false;
  std::string converted(4 * bytes.size(), '\0');
  char *in = bytes.data(), *out = converted.data();
  size_t inLeft = bytes.size(), outLeft = converted.size();
  iconv(converter, &in, &inLeft, &out, &outLeft);
  iconv_close(converter);
  bytes.assign(converted.data(), out);
  return inLeft == 0;
#endif
}

std::unique_ptr<File> mat::syntax::parse(std::string path,
                                         std::string_view bytes,
                                         const ParseOptions &options) {
  auto file = std::make_unique<File>();
  std::string text(bytes);
  if (bytes.size() > maxSourceBytes)
    file->errors.push_back({{1, 1},
                            "this source is larger than the limit of " +
                                std::to_string(maxSourceBytes >> 20) + " MB"});
  else if (!options.encoding.empty() && !convertToUtf8(options.encoding, text))
    file->errors.push_back(
        {{1, 1},
         "cannot read this file in the encoding '" + options.encoding + "'"});
  else if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    file->errors.push_back({{1, 1},
                            "this file is in UTF-16; save it as UTF-8, or pass "
                            "--encoding UTF-16"});
  file->source =
      Source(std::move(path), file->hasErrors() ? std::string_view() : text);
  Parser(*file, options).parseFile();
  if (!file->hasErrors())
    resolveNames(*file);
  return file;
}

std::string mat::syntax::formatErrors(const File &file) {
  std::string result;
  for (const Diagnostic &error : file.errors)
    result += file.source.format(error);
  return result;
}
