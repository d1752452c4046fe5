// Defining classes, inheriting members and finding both by name.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Members.h"

namespace mat::runtime {
namespace {

struct ClassTable : ContextState {
  ~ClassTable() override {
    for (auto &[name, cls] : classes) {
      cls->context = nullptr;
      release(cls);
    }
  }
  void releaseValues() override {
    for (auto &[name, cls] : classes)
      cls->releaseValues();
  }
  DefinedClass *find(std::string_view name) const {
    auto found = classes.find(name);
    return found == classes.end() ? nullptr : found->second;
  }

  std::multimap<std::string, DefinedClass *, std::less<>> classes;
};

template <typename T>
void addIfNew(std::vector<T> &list, const std::vector<T> &more) {
  for (const T &item : more)
    if (std::find(list.begin(), list.end(), item) == list.end())
      list.push_back(item);
}

Status enterNativeMethod(const Callable &self, Call &call) {
  const auto &entry = reinterpret_cast<const DefinedClass::Entry &>(self);
  if (call.nargin() < entry.signature.least)
    return raiseNotEnoughInputs(call.context);
  if (call.nargin() > entry.signature.most)
    return raiseTooManyInputs(call.context);
  if (call.nargout > entry.signature.results)
    return raiseTooManyOutputs(call.context);
  if (entry.signature.hasReceiver &&
      !(call[0].is(Class::Object) && call[0].isScalar() &&
        (&objectClass(call[0]) == entry.cls || isa(call[0], entry.cls->name))))
    return call.context.raise("MATLAB:class:invalidReceiver",
                              "The first argument must be one %s object.",
                              entry.cls->name.c_str());
  return entry.body(call);
}

Result<const DefinedClass *> findRuntimeClass(Context &context,
                                              std::string_view name) {
  static constexpr struct {
    std::string_view name;
    Status (*populate)(Context &, DefinedClass &);
  } builtins[] = {{"handle", populateHandle},
                  {"MException", populateException},
                  {"event.EventData", populateEventData},
                  {"event.listener", populateListener},
                  {"matlab.mixin.Copyable", populateCopyable}};
  for (const auto &builtin : builtins)
    if (builtin.name == name)
      return builtinClass(context, name, builtin.populate);
  return context.state<ClassTable>().find(name);
}

} // namespace

void DefinedClass::addProperty(PropertyDescription given) {
  Property &property = ownProperties.emplace_back(Property{std::move(given)});
  property.owner = this;
  property.wideName = toUtf16(property.name);
  properties.push_back(&property);
}

void DefinedClass::addMethod(std::string methodName, Status (*body)(Call &),
                             NativeSignature signature) {
  const Callable *callable =
      &nativeMethods
           .emplace_back(Entry{{name.c_str(), enterNativeMethod, -1, -1},
                               this,
                               body,
                               signature})
           .callable;
  if (methodName.empty())
    description.constructor = callable;
  else if (!methods.contains(methodName) || methods[methodName].owner != this)
    methods[methodName] = {{methodName, callable}, this};
}

Status DefinedClass::inherit(Context &context, const DefinedClass &superclass) {
  superclasses.push_back(&superclass);
  addIfNew(lineage, superclass.lineage);
  addIfNew(destructors, superclass.destructors);
  isHandle |= superclass.isHandle;
  if (superclass.base != Class::Undefined)
    base = superclass.base;

  for (Property *property : superclass.properties) {
    auto same =
        std::find_if(properties.begin(), properties.end(),
                     [&](auto *p) { return p->name == property->name; });
    if (same == properties.end() ||
        (*same != property && property->getAccess.level == Access::Private &&
         property->setAccess.level == Access::Private))
      properties.push_back(property);
    else if ((*same)->isAbstract)
      *same = property;
    else if (*same != property && !property->isAbstract)
      return context.raise("MATLAB:class:RedefinedProperty",
                           "Cannot define property '%s' in class '%s' because "
                           "the superclass '%s' already has it.",
                           property->name.c_str(), name.c_str(),
                           property->owner->name.c_str());
  }
  for (const auto &[methodName, method] : superclass.methods) {
    auto [found, isNew] = methods.emplace(methodName, method);
    Method &present = found->second;
    if (method.isSealed && present.owner == this)
      return context.raise(
          "MATLAB:class:methodOverrideSealed",
          "Method '%s' in class '%s' overrides a Sealed method.",
          methodName.c_str(), name.c_str());
    if (!isNew && present.owner != this && method.callable &&
        (!present.callable || method.owner->derivesFrom(present.owner->name)))
      present = method;
  }
  return Status::Ok;
}

Status DefinedClass::addSuperclass(Context &context, const std::string &super) {
  if (Class plain = classNamed(super);
      isNumeric(plain) || plain == Class::Logical) {
    if (!isEnumeration)
      return raiseUnsupported(context, "A subclass of " + super +
                                           " that is no enumeration");
    base = plain;
    lineage.push_back(super);
    return Status::Ok;
  }
  auto *found =
      static_cast<const DefinedClass *>(MAT_TRY(findClass(context, super)));
  if (!found && (super.starts_with("matlab.") || super == "dynamicprops" ||
                 super == "containers.Map"))
    return raiseUnsupported(context, "A subclass of " + super);
  if (!found)
    return context.raise("MATLAB:class:InvalidSuperClass",
                         "The superclass '%s' of '%s' cannot be found.",
                         super.c_str(), name.c_str());
  if (found->description.isSealed || found->isEnumeration)
    return context.raise("MATLAB:class:sealed",
                         "Class '%s' is Sealed and may not be used as a "
                         "superclass.",
                         super.c_str());
  return inherit(context, *found);
}

Status DefinedClass::define(Context &owner, ClassDescription given) {
  description = std::move(given);
  name = description.name;
  lineage = {name};
  inferiorClasses = description.inferiorClasses;
  isEnumeration = !description.enumerators.empty();
  enumerators.resize(description.enumerators.size());
  int32_t numParameters =
      description.constructor ? description.constructor->numParameters : -1;
  constructor = {{name.c_str(), enterConstructor, numParameters, 1}, this};
  makeEmpty = {{"empty", enterMakeEmpty, -1, 1}, this};
  for (const PropertyDescription &property : description.properties)
    addProperty(property);
  for (const MethodDescription &method : description.methods)
    methods[method.name] = {method, this};

  // A `delete` of this form is a destructor, which the inherited one calls.
  std::optional<Method> destructor;
  if (auto found = methods.find("delete");
      found != methods.end() && found->second.callable &&
      found->second.callable->numParameters == 1 &&
      found->second.callable->numResults == 0)
    destructor = found->second;
  for (const std::string &super : description.superclasses)
    MAT_TRY(addSuperclass(owner, super));
  if (destructor && isHandle) {
    destructors.insert(destructors.begin(), destructor->callable);
    methods["delete"].callable = MAT_TRY(findRuntimeClass(owner, "handle"))
                                     ->methods.at("delete")
                                     .callable;
  }
  if (isEnumeration)
    addEnumerationMethods(*this);
  overloadsIndexing =
      methods.contains("subsref") || methods.contains("subsasgn");
  for (const auto &[methodName, method] : methods)
    if (!method.callable)
      abstractMember = methodName;
  for (const Property *property : properties)
    if (property->isAbstract)
      abstractMember = property->name;

  context = &owner;
  retain(this);
  auto &classes = owner.state<ClassTable>().classes;
  classes.emplace(name, this);
  return Status::Ok;
}

void DefinedClass::releaseValues() {
  for (Property &property : ownProperties)
    property.initial = Value();
  for (Value &member : enumerators)
    member = Value();
}

bool DefinedClass::permits(const Context &context, const Access &access) const {
  if (access.level == Access::Public && access.friends.empty())
    return true;
  const ObjectClass *active = context.activeClass;
  if (!active || active == this)
    return active;
  // A superclass may use the protected members that its subclasses supply.
  if (access.level == Access::Protected &&
      (active->derivesFrom(name) || derivesFrom(active->name)))
    return true;
  return std::any_of(access.friends.begin(), access.friends.end(),
                     [&](auto &other) { return active->derivesFrom(other); });
}

int DefinedClass::findProperty(const Context &context,
                               std::u16string_view wanted) const {
  int found = -1;
  for (size_t slot = 0; slot < properties.size(); ++slot)
    if (properties[slot]->wideName == wanted) {
      // Of private properties with one name, each class sees its own.
      if (properties[slot]->owner == context.activeClass)
        return slot;
      if (found < 0)
        found = slot;
    }
  return found;
}

const Method *DefinedClass::lookUp(const Context &context,
                                   std::string_view wanted) const {
  auto found = methods.find(wanted);
  if (found == methods.end())
    return nullptr;
  // A private method is not overridden.
  auto *active = static_cast<const DefinedClass *>(context.activeClass);
  if (active && active != this && active != found->second.owner &&
      derivesFrom(active->name))
    if (auto own = active->methods.find(wanted);
        own != active->methods.end() && own->second.owner == active &&
        own->second.access.level == Access::Private)
      return &own->second;
  return &found->second;
}

Result<const Callable *>
DefinedClass::findMethod(Context &context, std::string_view wanted) const {
  const Method *method = lookUp(context, wanted);
  if (!method || method->isStatic)
    return nullptr;
  if (!method->owner->permits(context, method->access))
    return context.raise("MATLAB:class:MethodRestricted",
                         "Cannot access method '%s' in class '%s'.",
                         method->name.c_str(), name.c_str());
  return method->callable;
}

Result<const ObjectClass *> defineClass(Context &context,
                                        ClassDescription description) {
  auto *cls = new DefinedClass;
  cls->isClassdef = true;
  Status status = cls->define(context, std::move(description));
  release(cls);
  if (failed(status))
    return status;
  return cls;
}

Result<const DefinedClass *>
builtinClass(Context &context, std::string_view name,
             Status (*populate)(Context &, DefinedClass &),
             DefinedClass *(*allocate)()) {
  if (const DefinedClass *cls = context.state<ClassTable>().find(name))
    return cls;
  DefinedClass *cls = allocate();
  cls->name = name;
  Status status = populate(context, *cls);
  release(cls);
  if (failed(status))
    return status;
  return cls;
}

Result<const ObjectClass *> findClass(Context &context, std::string_view name) {
  if (const DefinedClass *cls = MAT_TRY(findRuntimeClass(context, name)))
    return cls;
  if (!context.resolver)
    return nullptr;
  return context.resolver->findClass(context, name);
}

PropertyDescription readOnly(std::string name) {
  return {.name = std::move(name), .setAccess = {Access::Protected}};
}

PropertyDescription internal(std::string name) {
  return {std::move(name), {Access::Private}, {Access::Private}};
}

const Callable &constructorOf(const ObjectClass &cls) {
  return static_cast<const DefinedClass &>(cls).constructor.callable;
}

const Callable *findStaticMethod(const ObjectClass &cls,
                                 std::string_view name) {
  const auto &defined = static_cast<const DefinedClass &>(cls);
  if (auto found = defined.methods.find(name); found != defined.methods.end())
    return found->second.isStatic ? found->second.callable : nullptr;
  return name == "empty" ? &defined.makeEmpty.callable : nullptr;
}

Result<const Callable *> findSuperclassMethod(Context &context,
                                              std::string_view superclass,
                                              std::string_view method) {
  const Callable *callable = nullptr;
  if (auto *cls = static_cast<const DefinedClass *>(
          MAT_TRY(findClass(context, superclass))))
    if (auto found = cls->methods.find(method); found != cls->methods.end())
      callable = found->second.callable;
  if (callable)
    return callable;
  return context.raise("MATLAB:class:undefinedSuperclassMethod",
                       "The superclass '%s' has no method '%s'.",
                       std::string(superclass).c_str(),
                       std::string(method).c_str());
}

} // namespace mat::runtime
