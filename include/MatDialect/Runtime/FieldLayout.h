// The field names that structs built alike share.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_FIELDLAYOUT_H
#define MATDIALECT_RUNTIME_FIELDLAYOUT_H

#include "MatDialect/Runtime/Array.h"
#include "MatDialect/Runtime/MemberKey.h"

#include <string>
#include <vector>

namespace mat::runtime {

/// The `extra` of a struct, or null if it has no fields.
class FieldLayout final : public Extra {
public:
  ~FieldLayout() override;
  int64_t find(std::u16string_view name) const;
  void add(std::u16string_view name);

  std::vector<std::u16string> names;
  std::vector<MemberKey> keys;
  /// Layouts with one more field, so that structs built alike share theirs.
  std::vector<FieldLayout *> successors;

private:
  void hashField(size_t field);
  /// Open addressing over `names`, once there are many.
  std::vector<int32_t> table;
};

} // namespace mat::runtime

#endif // MATDIALECT_RUNTIME_FIELDLAYOUT_H
