// The members of enumerations, and conversion to a class.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Members.h"

namespace mat::runtime {

Result<Value> DefinedClass::enumerator(Context &context,
                                       size_t position) const {
  if (enumerators[position].isDefined())
    return enumerators[position];
  const EnumeratorDescription &member = description.enumerators[position];
  Value args = Value::empty(Class::Cell);
  if (member.arguments)
    args = MAT_TRY(callOne(context, *member.arguments, {}));
  Value object = MAT_TRY(instantiate(context));
  MAT_TRY(construct(context, object, args.elements<Value>()));
  Value *slots = MAT_TRY(mutableSlots(context, object));
  if (base != Class::Undefined && !slots[slotOf(EnumeratorValue)].is(base))
    return raiseNotEnoughInputs(context);
  slots[slotOf(EnumeratorName)] = Value::text(member.name);
  return enumerators[position] = object;
}

Result<Value> DefinedClass::underlying(Context &context,
                                       const Value &self) const {
  if (base == Class::Undefined)
    return Value();
  Value numbers = MAT_TRY(Value::zeros(context, base, self.shape()));
  for (int64_t k = 0; k < self.numel(); ++k)
    if (const Value &number = slotsOf(self, k)[slotOf(EnumeratorValue)];
        number.is(base) && !number.isComplex())
      copyElements(number, 0, numbers, k, 1);
  return numbers;
}

/// The member that has `key` as its name or its number.
static Result<Value> findEnumerator(Context &context, const DefinedClass &cls,
                                    const Value &key) {
  auto slot = key.is(Class::Char) ? cls.EnumeratorName : cls.EnumeratorValue;
  for (size_t k = 0; k < cls.description.enumerators.size(); ++k) {
    Value member = MAT_TRY(cls.enumerator(context, k));
    if (MAT_TRY(isEqual(context, slotsOf(member)[cls.slotOf(slot)], key)))
      return member;
  }
  return context.raise("MATLAB:class:InvalidEnum",
                       "The value is not a member of enumeration '%s'.",
                       cls.name.c_str());
}

Result<Value> DefinedClass::convertFrom(Context &context,
                                        const Value &value) const {
  if (value.is(Class::Object) && &objectClass(value) == this)
    return value;
  if (isEnumeration && isCharRow(value))
    return findEnumerator(context, *this, value);
  bool isNames = value.is(Class::String) || isCellOfChars(value);
  if (isEnumeration && (isNames || isPlain(value.cls()))) {
    Value members =
        MAT_TRY(allocateLike(context, makeObject(*this, {}), value.shape()));
    for (int64_t k = 0; k < value.numel(); ++k) {
      Value key = isNames ? value.data<Value>()[k]
                          : MAT_TRY(elementAt(context, value, k));
      copyElements(MAT_TRY(findEnumerator(context, *this, key)), 0, members, k,
                   1);
    }
    return members;
  }
  // A converter method, or else the constructor, may know how.
  const Callable *converter = MAT_TRY(findOverload(context, name, {&value, 1}));
  if (!converter && !isEnumeration && !value.is(Class::Object))
    converter = &constructor.callable;
  if (converter) {
    Result<Value> converted = callOne(context, *converter, {&value, 1});
    if (!converted && !context.error.catchable)
      return converted;
    if (converted && converted->is(Class::Object) &&
        &objectClass(*converted) == this)
      return converted;
  }
  return raiseNoConversion(context, className(value), name.c_str());
}

static Result<Value> namesOf(Context &context, const Value &members,
                             Class cls) {
  int slot = definedClass(members).slotOf(DefinedClass::EnumeratorName);
  Value names = MAT_TRY(Value::create(context, cls, members.shape()));
  for (int64_t k = 0; k < members.numel(); ++k)
    names.mutableData<Value>()[k] =
        Value::text(textOf(slotsOf(members, k)[slot]));
  return names;
}

static Status isMember(Call &call) {
  Context &context = call.context;
  const DefinedClass &cls =
      definedClass(call[call[0].is(Class::Object) ? 0 : 1]);
  Value sought = MAT_TRY(cls.convertFrom(context, call[0]));
  Value set = MAT_TRY(cls.convertFrom(context, call[1]));
  Value found = MAT_TRY(Value::zeros(context, Class::Logical, sought.shape()));
  Value places = MAT_TRY(Value::zeros(context, Class::Double, sought.shape()));
  for (int64_t k = 0; k < sought.numel(); ++k)
    for (int64_t j = 0; j < set.numel() && !found.data<bool>()[k]; ++j)
      if (instanceOf(sought, k) == instanceOf(set, j)) {
        found.mutableData<bool>()[k] = true;
        places.mutableData<double>()[k] = j + 1;
      }
  if (call.nargout > 1)
    call.outs[1] = places;
  return call.result(found);
}

void addEnumerationMethods(DefinedClass &cls) {
  addIdentityMethods(cls);
  cls.addMethod("strcmp",
                [](Call &call) { return compareIdentities(call, true); },
                {2, 2, 1, false});
  cls.addMethod("ismember", isMember, {2, 2, 2, false});
  cls.addMethod("char", [](Call &call) {
    return call.result(
        *MAT_TRY(namesOf(call.context, call[0], Class::Cell)).data<Value>());
  });
  cls.addMethod("string",
                [](Call &call) {
                  return call.result(
                      namesOf(call.context, call[0], Class::String));
                },
                {.hasReceiver = false});
  cls.addMethod("cellstr",
                [](Call &call) {
                  return call.result(
                      namesOf(call.context, call[0], Class::Cell));
                },
                {.hasReceiver = false});
}

} // namespace mat::runtime
