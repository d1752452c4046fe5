// The grammar of files and functions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ParserImpl.h"

#include <algorithm>

using namespace mat::syntax;

void Parser::parseFile() {
  Function *script = Builder(file, {1, 1}).function(file.source.getStem());
  script->isScript = true;
  open.emplace_back().function = script;
  skipSeparators();
  bool isClass = isKeyword("classdef");
  bool isScript = !isClass && !isKeyword("function");
  if (isClass)
    parseClass();

  for (skipSeparators(); !is(TokenKind::EndOfFile); skipSeparators()) {
    if (isKeyword("function"))
      parseFunctions(file.localFunctions);
    else if (isScript && !isAtBlockEnd())
      parseBlock(script->body);
    else if (file.hasErrors())
      advance();
    else if (isAtBlockEnd())
      fail(token.loc,
           "this '" + std::string(token.text) + "' belongs to no block");
    else
      fail(token.loc, "this statement is not inside any function");
  }

  script->endLoc = token.loc;
  if (isScript || (!isClass && file.localFunctions.empty())) {
    file.main = script;
  } else if (!isClass) {
    file.main = file.localFunctions.front();
    if (!script->name.empty())
      file.main->name = script->name;
    file.localFunctions.erase(file.localFunctions.begin());
  }
}

/// Whether a `function` is nested is known only from the `end`s that follow.
/// So all stay open, and any still open when the text stops are siblings.
void Parser::parseFunctions(std::vector<Function *> &functions) {
  bool sawEnd = !functions.empty();
  openFunction();
  while (open.size() > 1) {
    Function *function = open.back().function;
    parseBlock(function->body);
    function->endLoc = token.loc;
    if (is(TokenKind::EndOfFile))
      break;
    if (isKeyword("function")) {
      openFunction();
    } else if (isKeyword("end")) {
      if (open.size() > maxNesting)
        abandon(function->loc, "functions nest deeper than the limit of " +
                                   std::to_string(maxNesting) + " levels");
      advance();
      sawEnd = true;
      closeFunction();
      function->parent = open.size() > 1 ? open.back().function : nullptr;
      (function->parent ? function->parent->nested : functions)
          .push_back(function);
    } else {
      fail(token.loc,
           "this '" + std::string(token.text) + "' belongs to no block");
    }
  }
  if (sawEnd && open.size() > 1 && !file.hasErrors())
    report(open.back().function->loc,
           "this function has no 'end', but others in its file have one");
  size_t first = functions.size();
  while (open.size() > 1)
    functions.push_back(closeFunction());
  std::reverse(functions.begin() + static_cast<ptrdiff_t>(first),
               functions.end());
}

void Parser::openFunction() {
  advance();
  Function *function = parseSignature();
  OpenFunction &entry = open.emplace_back();
  entry.function = function;
  for (const auto *parameters : {&function->inputs, &function->outputs})
    for (const Parameter &parameter : *parameters)
      entry.variables.insert(parameter.name);
  for (skipSeparators();
       isWord("arguments") && !entry.variables.contains("arguments") &&
       (isLastInStatement() || lexer.peek()[0] == '(');
       skipSeparators())
    parseArgumentBlock(entry.arguments);
}

Function *Parser::closeFunction() {
  Function *function = open.back().function;
  if (!file.hasErrors())
    expandArgumentBlocks(*function, open.back().arguments);
  open.pop_back();
  return function;
}

Function *Parser::parseSignature() {
  Function *function = Builder(file, token.loc).function({});
  if (consume(TokenKind::LeftBracket)) {
    parseParameters(function->outputs, TokenKind::RightBracket);
    expect(TokenKind::Assign, "'='");
  }
  // A class may overload `end`.
  auto parseFunctionName = [&] {
    function->loc = token.loc;
    function->name = consumeKeyword("end") ? "end" : expectQualifiedName();
  };
  parseFunctionName();
  if (function->outputs.empty() && consume(TokenKind::Assign)) {
    function->outputs.push_back({function->name, function->loc});
    parseFunctionName();
  }
  if (consume(TokenKind::LeftParen))
    parseParameters(function->inputs, TokenKind::RightParen);
  return function;
}

void Parser::parseParameters(std::vector<Parameter> &parameters,
                             TokenKind closer) {
  bool areInputs = closer == TokenKind::RightParen;
  std::unordered_set<std::string> names;
  while (!consume(closer) && !isStuck) {
    Parameter &parameter = parameters.emplace_back();
    parameter.loc = token.loc;
    if (!areInputs || !consume(TokenKind::Not))
      parameter.name = expectIdentifier();
    if (areInputs && !parameter.name.empty() &&
        !names.insert(parameter.name).second)
      report(parameter.loc,
             "the parameter '" + parameter.name + "' appears twice");
    if (!consume(TokenKind::Comma) && areInputs && !is(closer))
      failExpecting("',' or ')'");
  }
}

void Parser::parseArgumentBlock(ArgumentBlocks &blocks) {
  Location loc = advance().loc;
  bool isOutput = false, isRepeating = false;
  for (const Attribute &attribute : parseAttributes()) {
    isOutput |= attribute.name == "Output";
    isRepeating |= attribute.name == "Repeating";
    if (attribute.name != "Output" && attribute.name != "Repeating" &&
        attribute.name != "Input")
      report(attribute.loc, "expected 'Input', 'Output' or 'Repeating'");
  }
  for (skipSeparators(); !isAtBlockEnd(); skipSeparators()) {
    Declaration declaration = parseValidated();
    declaration.isRepeating = isRepeating;
    (isOutput ? blocks.outputs : blocks.inputs)
        .push_back(std::move(declaration));
  }
  expectEnd(loc);
}

/// `name (1,:) class {validators} = default`, where all but the name may lack.
Declaration Parser::parseValidated() {
  Declaration declaration;
  declaration.loc = token.loc;
  if (!consume(TokenKind::Not))
    declaration.name = expectIdentifier();
  if (consume(TokenKind::Dot)) {
    if (is(TokenKind::Question))
      fail(token.loc,
           "taking name-value arguments from a class is not supported");
    declaration.field = expectIdentifier();
  }
  if (consume(TokenKind::LeftParen))
    parseDimensions(declaration);
  if (is(TokenKind::Identifier))
    declaration.className = expectQualifiedName();
  if (is(TokenKind::LeftBrace))
    for (const std::vector<Expr *> &row : parseMatrix()->as<MatrixExpr>().rows)
      declaration.validators.insert(declaration.validators.end(), row.begin(),
                                    row.end());
  if (consume(TokenKind::Assign))
    declaration.defaultValue = parseExpr();
  finishStatement();
  return declaration;
}

void Parser::parseDimensions(Declaration &declaration) {
  do {
    if (consume(TokenKind::Colon))
      declaration.dimensions.push_back(Declaration::anyExtent);
    else if (is(TokenKind::Number))
      declaration.dimensions.push_back(parseNumber()->as<NumberExpr>().value);
    else
      failExpecting("a number or ':'");
  } while (consume(TokenKind::Comma));
  expect(TokenKind::RightParen, "')'");
}
