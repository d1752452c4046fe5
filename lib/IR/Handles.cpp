// Facts of handles that may have one of several targets.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/IR/Handles.h"

using namespace mlir;
using namespace mat;

SmallVector<Fact, 1> mat::getTargets(const Fact &handle) {
  if (handle.classes - Class::Undefined != Class::Function)
    return {};
  if (handle.constant)
    return {handle.restrictedTo(Class::Function)};
  SmallVector<Fact, 1> targets;
  if (handle.members)
    for (NamedAttribute member : handle.members)
      targets.push_back(handle.member(member.getName()));
  // Captures may be known of a handle whose target is not.
  if (!llvm::all_of(targets, std::mem_fn(&Fact::constant)) ||
      (handle.members &&
       !handle.members.begin()->getName().strref().starts_with("@")))
    return {};
  return targets;
}

DictionaryAttr mat::joinTargets(const Fact &a, const Fact &b,
                                Fact (Fact::*combine)(const Fact &) const) {
  SmallVector<Fact, 1> targets = getTargets(a), others = getTargets(b);
  if (targets.empty() || others.empty())
    return {};
  for (const Fact &other : others) {
    Fact *same = llvm::find_if(targets, [&](const Fact &target) {
      return target.constant == other.constant;
    });
    if (same == targets.end())
      targets.push_back(other);
    else
      *same = (same->*combine)(other);
  }
  if (targets.size() > maxTargets)
    return {};
  MLIRContext *context = targets.front().constant.getContext();
  NamedAttrList members;
  for (const Fact &target : targets) {
    auto symbol = dyn_cast<FlatSymbolRefAttr>(target.constant);
    members.append((symbol
                        ? "@" + symbol.getValue()
                        : "@@" + cast<StringAttr>(target.constant).getValue())
                       .str(),
                   TypeAttr::get(BoxType::get(context, target)));
  }
  return members.getDictionary(context);
}

StringRef mat::getTargetName(Attribute target,
                             function_ref<func::FuncOp(StringAttr)> find) {
  if (auto symbol = dyn_cast<FlatSymbolRefAttr>(target))
    return getSourceName(find(symbol.getAttr()));
  return cast<StringAttr>(target).getValue();
}
