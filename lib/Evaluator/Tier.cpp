// Offering loops and calls to a compiler.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Activation.h"

#include <algorithm>

using namespace mat;
using namespace mat::evaluator;

/// Compiled code belongs to no class, and keeps no text of its calls. It orders
/// the variables of doubly nested functions in another way.
static bool isReplaceable(const Code &code) {
  const syntax::Function *parent = code.lexical.parent;
  return code.isInFile && !code.owner && !code.capturesEnvironment &&
         !(parent && parent->parent);
}

Definition evaluator::findDefinition(const Callable &callee) {
  if (callee.entry == LateFunction::enter) {
    const Meaning &meaning = static_cast<const LateFunction &>(callee).meaning;
    return meaning ? findDefinition(*meaning.callee) : Definition();
  }
  const Code *code = getCalledCode(callee);
  if (!code || !isReplaceable(*code) || code->seesCaller)
    return {};
  return {&code->lexical, code->anonymous};
}

std::optional<Status> evaluator::offerCall(const Code &code, Call &call) {
  Definition callee = findDefinition(code);
  if (!callee.function)
    return std::nullopt;
  std::span<Value> given = std::exchange(code.engine.givenArguments, {});
  std::optional<Status> status =
      code.engine.tier->offer({callee, call, given, code.depth > 0});
  if (!status)
    code.engine.givenArguments = given;
  return status;
}

LoopWatch::LoopWatch(Activation &activation, const syntax::Stmt &statement,
                     std::span<const Value> values, int64_t count) {
  const Code &code = activation.code;
  const syntax::Function *function = code.function;
  if (!code.engine.tier || !isReplaceable(code) || count == 1 ||
      (function->parent && !function->nested.empty()))
    return;
  auto getSlot = [&activation](syntax::Slot slot) -> Value & {
    return activation.slot(slot);
  };
  auto getEnvironment = [&activation, function] {
    Values references;
    activation.appendEnvironment(function->parent ? function->parent : function,
                                 references);
    return std::vector(references.span().begin(), references.span().end());
  };
  loop.emplace(RunningLoop{*function, statement, activation.frame, getSlot,
                           getEnvironment, activation.tryDepth > 0, values, 0,
                           count});
  tier = code.engine.tier;
  nextOffer = 0;
}

Result<std::optional<Flow>> LoopWatch::offer(int64_t done) {
  constexpr int64_t longestGap = 1024;
  nextOffer = done + std::clamp<int64_t>(done, 1, longestGap);
  loop->done = done;
  Tier::Outcome outcome = MAT_TRY(tier->offer(*loop));
  if (outcome == Tier::Outcome::Declined)
    return std::optional<Flow>();
  return outcome == Tier::Outcome::Returned ? Flow::Return : Flow::Next;
}
