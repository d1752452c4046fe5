// Making objects: defaults, constructors and arrays of them.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Members.h"

namespace mat::runtime {

Result<Value> initialValue(Context &context, Property &property) {
  if (property.initial.isDefined())
    return property.initial;
  if (!property.initializer)
    return Value::empty();
  if (property.isInitializing)
    return context.raise("MATLAB:class:recursiveDefault",
                         "The default of property '%s' depends on itself.",
                         property.name.c_str());
  Setting initializing(property.isInitializing, true);
  Value value = MAT_TRY(callOne(context, *property.initializer, {}));
  // Validators may refuse the empty value that stands for no default.
  if (property.validator && !value.isEmpty())
    value = MAT_TRY(callOne(context, *property.validator, {&value, 1}));
  return property.initial = value;
}

Result<Value *> mutableSlots(Context &context, Value &object, int64_t element) {
  if (!objectClass(object).isHandle) {
    MAT_TRY(object.makeUnique(context));
    MAT_TRY(object.mutableData<Value>()[element].makeUnique(context));
  }
  return slotsOf(object, element);
}

Status DefinedClass::checkInstantiable(Context &context) const {
  if (!abstractMember.empty())
    return context.raise("MATLAB:class:abstract",
                         "Abstract classes cannot be instantiated. Class '%s' "
                         "does not implement '%s'.",
                         name.c_str(), abstractMember.c_str());
  if (description.isAbstract)
    return context.raise("MATLAB:class:abstractAttribute",
                         "Abstract classes cannot be instantiated. Class '%s' "
                         "is declared as Abstract.",
                         name.c_str());
  return Status::Ok;
}

Result<Value> DefinedClass::instantiate(Context &context) const {
  MAT_TRY(checkInstantiable(context));
  for (Property *property : properties)
    if (property->initializer && property->isStored())
      MAT_TRY(initialValue(context, *property));
  int64_t count = slotOf(isEnumeration ? EnumeratorValue : Listeners) + 1;
  Value instance =
      isHandle ? makeTracked(new HandleState(*this), count)
               : MAT_TRY(Value::create(context, Class::Cell, Shape(1, count)));
  Value *slots = instance.mutableData<Value>();
  for (size_t slot = 0; slot < properties.size(); ++slot)
    if (properties[slot]->isStored() && properties[slot]->initial.isDefined())
      slots[slot] = properties[slot]->initial;
    else if (isHandle)
      pad(Class::Cell, sizeof(Value), &slots[slot], 1);
  return makeObject(*this, std::move(instance));
}

/// What the constructor of a numeric or logical superclass does.
static Status setUnderlying(Context &context, Value &object,
                            std::span<const Value> args) {
  const DefinedClass &cls = definedClass(object);
  if (args.size() != 1 || !args[0].isScalar())
    return context.raise("MATLAB:class:invalidEnumerationValue",
                         "Each member of '%s' needs one scalar value.",
                         cls.name.c_str());
  Value number = MAT_TRY(convert(context, args[0], cls.base));
  MAT_TRY(mutableSlots(context, object))
  [cls.slotOf(DefinedClass::EnumeratorValue)] = number;
  return Status::Ok;
}

Status DefinedClass::construct(Context &context, Value &object,
                               std::span<const Value> args) const {
  const Callable *own = description.constructor;
  const auto &explicitCalls = description.constructedSuperclasses;
  // Without a constructor, a class hands its arguments to its superclass.
  std::span<const Value> passedOn = own ? std::span<const Value>() : args;
  if (!own && base != Class::Undefined)
    return setUnderlying(context, object, args);
  if (superclasses.empty() && !passedOn.empty())
    return raiseTooManyInputs(context);
  for (const DefinedClass *superclass : superclasses)
    if (!std::count(explicitCalls.begin(), explicitCalls.end(),
                    superclass->name))
      MAT_TRY(
          superclass->construct(context, object, std::exchange(passedOn, {})));
  if (!own)
    return Status::Ok;

  MAT_TRY(context.poll());
  Value result;
  Setting running(constructing, constructing + 1);
  // A compiled constructor takes the object away.
  const ObjectClass *made = &objectClass(object);
  Call call{context, 1, &result, args, {&object, 1}};
  MAT_TRY(own->entry(*own, call));
  if (!result.is(Class::Object) || &objectClass(result) != made)
    return context.raise("MATLAB:class:mustReturnObject",
                         "The constructor of '%s' must preserve the class of "
                         "the returned object.",
                         name.c_str());
  object = std::move(result);
  return Status::Ok;
}

Status constructSuperclass(Context &context, std::string_view superclass,
                           Value &object, std::span<const Value> args) {
  if (!object.is(Class::Object) || !isa(object, superclass))
    return context.raise("MATLAB:class:notASuperclass",
                         "'%s' is not a superclass of the object being made.",
                         std::string(superclass).c_str());
  if (isPlain(classNamed(superclass)))
    return setUnderlying(context, object, args);
  return static_cast<const DefinedClass *>(
             MAT_TRY(findClass(context, superclass)))
      ->construct(context, object, args);
}

static const DefinedClass &classOfEntry(const Callable &self) {
  return *reinterpret_cast<const DefinedClass::Entry &>(self).cls;
}

Status enterConstructor(const Callable &self, Call &call) {
  const DefinedClass &cls = classOfEntry(self);
  Context &context = call.context;
  if (call.nargout > 1)
    return raiseTooManyOutputs(context);
  if (cls.isEnumeration && call.nargin() == 1)
    return call.result(cls.convertFrom(context, call[0]));
  if (cls.isEnumeration ||
      !cls.permits(context, cls.description.constructorAccess))
    return context.raise("MATLAB:class:MethodRestricted",
                         "Cannot access the constructor of class '%s'.",
                         cls.name.c_str());
  Value object = MAT_TRY(cls.instantiate(context));
  MAT_TRY(cls.construct(context, object, call.args));
  return call.result(std::move(object));
}

Status enterMakeEmpty(const Callable &self, Call &call) {
  std::vector<int64_t> extents;
  for (const Value &arg : call.args) {
    Value numbers = MAT_TRY(convert(call.context, arg, Class::Double));
    for (int64_t k = 0; k < numbers.numel(); ++k)
      extents.push_back(
          std::fmin(std::fmax(elementAsDouble(numbers, k), 0), 0x1p62));
  }
  if (extents.size() > Shape::maxRank)
    return raiseTooManyDimensions(call.context);
  if (extents.size() < 2)
    extents.resize(2, extents.empty() ? 0 : extents[0]);
  if (Shape(extents).numel() != 0)
    return call.context.raise("MATLAB:class:emptyMustBeZero",
                              "At least one dimension must be zero.");
  return call.result(allocateLike(
      call.context, makeObject(classOfEntry(self), Value()), Shape(extents)));
}

Status DefinedClass::fillGaps(Context &context, Value &array) const {
  Value model;
  for (Value &instance : heldValues(array.array())) {
    if (instance.isDefined())
      continue;
    if (!model.isDefined()) {
      model =
          MAT_TRY(isEnumeration ? enumerator(context, 0)
                                : callOne(context, constructor.callable, {}));
    } else if (isHandle && !isEnumeration) {
      // The constructor runs once, and each handle is a copy of what it made.
      Value copy = MAT_TRY(instantiate(context));
      std::copy_n(slotsOf(model), properties.size(), slotsOf(copy));
      model = std::move(copy);
    }
    if (!model.isScalar())
      return context.raise("MATLAB:class:nonScalarDefault",
                           "Without arguments, the constructor of '%s' must "
                           "return one object.",
                           name.c_str());
    instance = *model.data<Value>();
  }
  return Status::Ok;
}

} // namespace mat::runtime
