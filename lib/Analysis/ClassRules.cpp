// The class rules of docs/builtin-rules.md.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules.h"

using namespace mlir;
using namespace mat;

StringRef mat::getTerm(StringRef rule, unsigned index) {
  for (; index > 0 && rule.contains(','); --index)
    rule = rule.split(',').second;
  return rule.split(',').first.trim();
}

static Class asNumeric(Class cls) {
  return runtime::isNumeric(cls) ? cls : Class::Double;
}

static Class mixFloats(Class a, Class b) {
  return a == Class::Single || b == Class::Single ? Class::Single
                                                  : Class::Double;
}

static Class mixArithmetic(Class a, Class b) {
  if (runtime::isInteger(a) || runtime::isInteger(b))
    return runtime::isInteger(a) ? a : b;
  return mixFloats(a, b);
}

static Class mixExtremum(Class a, Class b) {
  return a == Class::Logical && b == a ? a : mixArithmetic(a, b);
}

static Class mixConcatenation(Class a, Class b) {
  return a == Class::Char || b == Class::Char ? Class::Char : mixExtremum(a, b);
}

static ClassSet mix(ClassSet left, ClassSet right,
                    Class (*rule)(Class, Class)) {
  ClassSet mixed;
  for (Class a : left.members())
    for (Class b : right.members())
      mixed = mixed | rule(a, b);
  return mixed;
}

/// A value of `classes` that is complex only if one of `sources` is.
static Fact derive(ClassSet classes, ArrayRef<Fact> sources) {
  bool real = llvm::all_of(sources, std::mem_fn(&Fact::isReal));
  return Fact{classes, real ? Fact::Real : Fact::Complex};
}

static Fact construct(ArrayRef<Fact> arguments) {
  ClassSet classes = Class::Double;
  for (const Fact &argument : arguments) {
    if (!argument.mayBe(Class::Char))
      continue;
    std::optional<Class> named = parseClass(argument.text().value_or(""));
    if (!named || !runtime::isPlain(*named))
      return Fact::anyDefined();
    classes = *named;
  }
  return Fact::of(classes);
}

static Fact concatenate(ArrayRef<Fact> arguments) {
  if (arguments.empty())
    return Fact::of(Class::Double);
  ClassSet classes = arguments.front().classes;
  for (const Fact &argument : arguments.drop_front())
    classes = mix(classes, argument.classes, mixConcatenation);
  Fact fact = derive(classes, arguments);
  if (arguments.size() == 1)
    fact.complexity = arguments.front().complexity;
  return fact;
}

static Fact combineFloats(ArrayRef<Fact> arguments) {
  ClassSet classes = Class::Double;
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    ClassSet mixed = mix(classes, argument.classes, mixFloats);
    classes = index < 2 ? mixed : mixed | classes;
  }
  return derive(classes, arguments);
}

static std::optional<Fact> applyUnprefixed(StringRef term,
                                           ArrayRef<Fact> arguments) {
  if (std::optional<Class> cls = parseClass(term))
    return Fact::of(*cls);
  if (term.empty() || term == "any")
    return Fact::anyDefined();
  if (term == "constructed")
    return construct(arguments);
  if (term == "concatenation")
    return concatenate(arguments);
  if (term == "floats")
    return combineFloats(arguments);

  if (arguments.empty())
    return Fact::anyDefined();
  const Fact &first = arguments.front();
  ArrayRef<Fact> pair = arguments.take_front(2);
  if (term == "same")
    return Fact{first.classes, first.complexity};
  if (term == "arithmetic")
    return derive(mix(first.classes, pair.back().classes, mixArithmetic), pair);
  if (term == "extremum") {
    ArrayRef<Fact> compared = arguments.size() == 2 ? pair : ArrayRef(first);
    return derive(mix(first.classes, compared.back().classes, mixExtremum),
                  compared);
  }
  ClassSet classes;
  for (Class cls : first.classes.members())
    classes =
        classes | (term == "numeric" || cls == Class::Single ? asNumeric(cls)
                                                             : Class::Double);
  if (term == "numeric" || term == "float")
    return derive(classes, first);
  return std::nullopt;
}

std::optional<Fact> mat::applyClassRule(StringRef term,
                                        ArrayRef<Fact> arguments) {
  auto [prefix, rest] = term.split(' ');
  std::optional<Fact> fact =
      applyUnprefixed(rest.empty() ? term : rest, arguments);
  if (!fact || rest.empty())
    return fact;
  if (prefix == "inherited")
    fact->complexity =
        arguments.empty() ? Fact::Real : arguments.front().complexity;
  else if (prefix == "real")
    fact->complexity = Fact::Real;
  else if (prefix == "complex")
    fact->complexity = std::max(fact->complexity, Fact::Complex);
  else if (prefix == "forced")
    fact->complexity = Fact::Forced;
  else
    return std::nullopt;
  return fact;
}
