// Structs, and the field layouts that they share.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Struct.h"
#include "MatDialect/Runtime/Errors.h"
#include "MatDialect/Runtime/Rearrange.h"
#include "MatDialect/Runtime/Unicode.h"
#include "Storage.h"

namespace mat::runtime {
namespace {

/// Up to this many names are searched one by one.
constexpr size_t maxUnhashedFields = 12;
/// A struct that serves as a map would otherwise leave a layout for each key.
constexpr size_t maxSharedFields = 32, maxSuccessors = 32, maxShared = 4096;

struct Layouts : ContextState {
  /// The layout of `parent` (which may be null) and then `name`, retained.
  FieldLayout *extend(FieldLayout *parent, std::u16string_view name) {
    FieldLayout &from = parent ? *parent : root;
    MemberKey key(name);
    for (FieldLayout *successor : from.successors)
      if (successor->keys.back() == key &&
          (key.isExact() || successor->names.back() == name))
        return static_cast<FieldLayout *>(retain(successor));
    if (parent && parent->references == 1) {
      parent->add(name);
      for (FieldLayout *successor : std::exchange(parent->successors, {}))
        release(successor);
      return static_cast<FieldLayout *>(retain(parent));
    }
    auto *layout = new FieldLayout;
    for (const std::u16string &existing : from.names)
      layout->add(existing);
    layout->add(name);
    if (layout->names.size() <= maxSharedFields && shared < maxShared &&
        (!parent || from.successors.size() < maxSuccessors)) {
      from.successors.push_back(static_cast<FieldLayout *>(retain(layout)));
      ++shared;
    }
    return layout;
  }

  FieldLayout root;
  size_t shared = 0;
};

FieldLayout *layoutOf(const Value &structure) {
  return static_cast<FieldLayout *>(structure.array()->extra);
}

void extendLayout(Context &context, Array *array, std::u16string_view name) {
  auto *old = static_cast<FieldLayout *>(array->extra);
  array->extra = context.state<Layouts>().extend(old, name);
  release(old);
}

bool isLetter(char16_t unit) {
  return (unit | 0x20) >= u'a' && (unit | 0x20) <= u'z';
}

} // namespace

FieldLayout::~FieldLayout() {
  for (FieldLayout *successor : successors)
    release(successor);
}

int64_t FieldLayout::find(std::u16string_view name) const {
  if (table.empty()) {
    MemberKey key(name);
    for (size_t field = 0; field < keys.size(); ++field)
      if (keys[field] == key && (key.isExact() || names[field] == name))
        return field;
    return -1;
  }
  for (size_t probe = std::hash<std::u16string_view>()(name);; ++probe) {
    int32_t field = table[probe & (table.size() - 1)];
    if (field < 0 || names[field] == name)
      return field;
  }
}

void FieldLayout::hashField(size_t field) {
  size_t probe = std::hash<std::u16string_view>()(names[field]);
  while (table[probe & (table.size() - 1)] >= 0)
    ++probe;
  table[probe & (table.size() - 1)] = field;
}

void FieldLayout::add(std::u16string_view name) {
  names.emplace_back(name);
  keys.emplace_back(name);
  if (names.size() <= maxUnhashedFields)
    return;
  if (2 * names.size() <= table.size())
    return hashField(names.size() - 1);
  table.assign(std::max<size_t>(64, 2 * table.size()), -1);
  for (size_t field = 0; field < names.size(); ++field)
    hashField(field);
}

std::span<const std::u16string> fieldNames(const Value &structure) {
  if (FieldLayout *layout = layoutOf(structure))
    return layout->names;
  return {};
}

int64_t findField(const Value &structure, std::u16string_view name) {
  FieldLayout *layout = layoutOf(structure);
  return layout ? layout->find(name) : -1;
}

const Value &fieldAt(const Value &structure, int64_t field, int64_t element) {
  return structure.data<Value>()[element * unitsPerElement(structure) + field];
}

const Value *getField(const Value &structure, std::u16string_view name,
                      int64_t element) {
  int64_t field = findField(structure, name);
  return field < 0 ? nullptr : &fieldAt(structure, field, element);
}

Result<Value> makeStruct(Context &context,
                         std::span<const std::u16string> names,
                         const Shape &shape) {
  Array *array = allocate(Class::Struct, false, 0);
  setMatrixShape(array, 0, 0);
  Value model = Value::adopt(array);
  for (const std::u16string &name : names)
    extendLayout(context, array, name);
  return allocateLike(context, model, shape);
}

Result<Value> makeStruct(Context &context,
                         std::initializer_list<NamedValue> fields) {
  // A struct that starts without fields is about to get some.
  constexpr size_t usualFields = 6;
  Value result = Value::adopt(
      allocate(Class::Struct, false, std::max(fields.size(), usualFields)));
  for (const NamedValue &field : fields)
    MAT_TRY(setField(context, result, field.name, field.value));
  return result;
}

Result<int64_t> addField(Context &context, Value &structure,
                         std::u16string_view name) {
  MAT_TRY(makeUniqueArray(context, structure));
  if (int64_t field = findField(structure, name); field >= 0)
    return field;
  Array *array = structure.array();
  int64_t width = unitsPerElement(array), count = array->numel;
  if (!reserve(array, count * (width + 1), heldValues(array).size()))
    return raiseOutOfMemory(context);
  auto *values = static_cast<Value *>(array->data);
  for (int64_t element = count - 1; element >= 0; --element) {
    Value *moved = values + element * (width + 1);
    if (element > 0)
      memmove(static_cast<void *>(moved), values + element * width,
              width * sizeof(Value));
    pad(Class::Struct, sizeof(Value), moved + width, 1);
  }
  extendLayout(context, array, name);
  return width;
}

Status setField(Context &context, Value &structure, std::u16string_view name,
                Value value, int64_t element) {
  int64_t field = MAT_TRY(addField(context, structure, name));
  const_cast<Value &>(fieldAt(structure, field, element)) = std::move(value);
  return Status::Ok;
}

Result<Value> selectFields(Context &context, const Value &structure,
                           std::span<const std::u16string> names) {
  auto present = fieldNames(structure);
  if (present.size() == names.size() &&
      (present.data() == names.data() ||
       std::equal(names.begin(), names.end(), present.begin())))
    return structure;
  Value result = MAT_TRY(makeStruct(context, names, structure.shape()));
  Value *values = result.mutableData<Value>();
  for (size_t to = 0; to < names.size(); ++to)
    if (int64_t from = findField(structure, names[to]); from >= 0)
      for (int64_t element = 0; element < result.numel(); ++element)
        values[element * names.size() + to] = fieldAt(structure, from, element);
  return result;
}

bool haveSameFields(const Value &a, const Value &b) {
  auto names = fieldNames(a);
  return layoutOf(a) == layoutOf(b) ||
         (names.size() == fieldNames(b).size() &&
          std::all_of(names.begin(), names.end(), [&](const auto &name) {
            return findField(b, name) >= 0;
          }));
}

bool isIdentifier(std::u16string_view name) {
  return !name.empty() && isLetter(name[0]) &&
         std::all_of(name.begin(), name.end(), [](char16_t unit) {
           return isLetter(unit) || (unit >= u'0' && unit <= u'9') ||
                  unit == u'_';
         });
}

Status checkFieldName(Context &context, std::u16string_view name) {
  if (isIdentifier(name))
    return Status::Ok;
  return context.raise("MATLAB:AddField:InvalidFieldName",
                       "Invalid field name: '%s'.", toUtf8(name).c_str());
}

} // namespace mat::runtime
