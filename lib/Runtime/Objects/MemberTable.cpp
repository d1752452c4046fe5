// The members of a class that can be used without further thought.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Members.h"

#include "MatDialect/Runtime/Unicode.h"

namespace mat::runtime {

static bool isPublic(const Access &access) {
  return access.level == Access::Public && access.friends.empty();
}

/// Whether the running class decides which method `name` means.
static bool mayBePrivateAbove(const DefinedClass &cls, const Method &method) {
  return cls.findAncestor([&](const DefinedClass &ancestor) {
    auto own = ancestor.methods.find(method.name);
    return own != ancestor.methods.end() && own->second.owner != method.owner &&
           own->second.access.level == Access::Private;
  });
}

static Member describe(const Property &property, int32_t slot) {
  bool isPlain = property.isStored() && !property.getter;
  return {
      .name = property.wideName,
      .owner = property.owner,
      .getAccess = isPublic(property.getAccess) ? nullptr : &property.getAccess,
      .setAccess = isPublic(property.setAccess) ? nullptr : &property.setAccess,
      .slot = isPlain ? slot : -1,
      .isWritable = isPlain && !property.setter && !property.validator &&
                    !property.isImmutable && !property.isObservable &&
                    !property.skipsEqualValue};
}

void DefinedClass::listMembers() const {
  MemberTable &table = memberTable.emplace();
  if (overloadsIndexing)
    return;
  auto add = [&](Member member) {
    // A name with two meanings is left to the general rules.
    for (Member &earlier : table.members)
      if (earlier.name == member.name) {
        earlier = {earlier.name};
        return;
      }
    table.keys.emplace_back(member.name);
    table.members.push_back(std::move(member));
  };
  for (size_t slot = 0; slot < properties.size(); ++slot) {
    Member member = describe(*properties[slot], int32_t(slot));
    member.isWritable &= !isEnumeration;
    add(std::move(member));
  }
  for (const auto &[methodName, method] : methods)
    if (!method.isStatic && !mayBePrivateAbove(*this, method))
      add({.name = toUtf16(methodName),
           .owner = method.owner,
           .getAccess = isPublic(method.access) ? nullptr : &method.access,
           .method = method.callable});
}

const Member *DefinedClass::findMember(std::u16string_view wanted) const {
  const MemberTable &table = getMembers();
  auto found =
      std::find(table.keys.begin(), table.keys.end(), MemberKey(wanted));
  if (found == table.keys.end())
    return nullptr;
  const Member &member = table.members[found - table.keys.begin()];
  return found->isExact() || member.name == wanted ? &member : nullptr;
}

} // namespace mat::runtime
