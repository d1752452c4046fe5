// A class with properties, methods and events: a classdef, or a built-in one.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_DEFINEDCLASS_H
#define MATDIALECT_RUNTIME_DEFINEDCLASS_H

#include "MatDialect/Runtime/ClassDescription.h"
#include "MatDialect/Runtime/MemberKey.h"
#include "MatDialect/Runtime/Object.h"

#include <list>
#include <map>

namespace mat::runtime {

class DefinedClass;

/// A property as its own class defines it. Subclasses point to it.
struct Property : PropertyDescription {
  const DefinedClass *owner = nullptr;
  std::u16string wideName = {};
  /// The default or the constant, once it is known.
  Value initial = {};
  bool isInitializing = false;
  /// The instance whose accessor is running, and so reaches the stored value.
  const Array *getting = nullptr, *setting = nullptr;

  bool isStored() const { return !isConstant && !isDependent && !isAbstract; }
};

struct Method : MethodDescription {
  const DefinedClass *owner = nullptr;
};

/// A property or a method, with what can be settled before it is used.
struct Member {
  bool permitsReading(const Context &context) const {
    return permits(context, getAccess);
  }
  bool permitsWriting(const Context &context) const {
    return permits(context, setAccess);
  }
  bool permits(const Context &context, const Access *access) const;

  std::u16string name;
  const DefinedClass *owner = nullptr;
  /// Null if it is public.
  const Access *getAccess = nullptr, *setAccess = nullptr;
  const Callable *method = nullptr;
  /// The slot, if to read the property is just to read that.
  int32_t slot = -1;
  /// Likewise to write it.
  bool isWritable = false;
};

/// What inline caches search. It is empty if the class overloads indexing.
struct MemberTable {
  std::vector<MemberKey> keys;
  std::vector<Member> members;
};

/// How a method written in C++ is called.
struct NativeSignature {
  int least = 1, most = 1, results = 1;
  /// The first argument is one object of the class. Otherwise any may be.
  bool hasReceiver = true;
};

class DefinedClass : public ObjectClass {
public:
  /// Inherits from the superclasses and registers the class, which the context
  /// then owns.
  Status define(Context &context, ClassDescription description);
  /// Adds a method to a built-in class. One named "" is the constructor.
  void addMethod(std::string name, Status (*body)(Call &),
                 NativeSignature signature = {});

  /// An object whose properties have their defaults. No constructor has run.
  Result<Value> instantiate(Context &context) const;
  /// Runs the constructors of this class and its superclasses on `object`.
  Status construct(Context &context, Value &object,
                   std::span<const Value> args) const;
  Result<Value> enumerator(Context &context, size_t position) const;

  /// The position in `properties`, which is also the slot of an instance, or
  /// -1.
  int findProperty(const Context &context, std::u16string_view name) const;
  /// The method `name`, whether or not it is accessible, or null.
  const Method *lookUp(const Context &context, std::string_view name) const;
  const MemberTable &getMembers() const {
    if (!memberTable) [[unlikely]]
      listMembers();
    return *memberTable;
  }
  /// Null if the table lacks `name`.
  const Member *findMember(std::u16string_view name) const;
  /// This class or the first ancestor for which `test` holds, or null.
  template <typename Test>
  const DefinedClass *findAncestor(Test &&test) const {
    if (test(*this))
      return this;
    for (const DefinedClass *superclass : superclasses)
      if (const DefinedClass *found = superclass->findAncestor(test))
        return found;
    return nullptr;
  }
  /// Whether the running code may use a member of this class.
  bool permits(const Context &context, const Access &access) const;

  Result<const Callable *> findMethod(Context &context,
                                      std::string_view name) const override;
  Result<Value> index(Context &context, const Value &self, Path path,
                      int nargout) const override;
  Status assign(Context &context, Value &self, Path path,
                const Value *value) const override;
  Result<int64_t> countTargets(Context &context, const Value &self,
                               Path path) const override;
  Status fillGaps(Context &context, Value &array) const override;
  Result<Value> convertFrom(Context &context,
                            const Value &value) const override;
  Result<Value> underlying(Context &context, const Value &self) const override;
  Result<Value> toStruct(Context &context, const Value &self,
                         bool all) const override;

  /// `index` and `assign` as if the class had no subsref or subsasgn.
  virtual Result<Value> indexMembers(Context &context, const Value &self,
                                     Path path, int nargout) const;
  virtual Status assignMembers(Context &context, Value &self, Path path,
                               const Value *value) const;

  /// What an instance keeps after its properties.
  enum HiddenSlot { Listeners, EnumeratorName, EnumeratorValue };
  int slotOf(HiddenSlot slot) const { return properties.size() + slot; }

  ClassDescription description;
  std::vector<const DefinedClass *> superclasses;
  /// Its own, then those that it inherits.
  std::vector<Property *> properties;
  std::map<std::string, Method, std::less<>> methods;
  /// Each `delete` that runs for an instance, a subclass's first.
  std::vector<const Callable *> destructors;
  /// The numeric or logical class that it derives from, if any.
  Class base = Class::Undefined;
  /// Then parentheses select elements, unless a method says otherwise.
  bool isClassdef = false;
  /// Null once the context is gone.
  Context *context = nullptr;
  /// How many calls of its constructor are running.
  mutable int constructing = 0;

  /// A Callable that knows its class.
  struct Entry {
    Callable callable;
    const DefinedClass *cls;
    Status (*body)(Call &) = nullptr;
    NativeSignature signature = {};
  };
  Entry constructor = {}, makeEmpty = {};

  /// Drops the defaults and the enumeration members, which may hold the class.
  void releaseValues();

protected:
  void addProperty(PropertyDescription description);
  Status inherit(Context &context, const DefinedClass &superclass);
  /// Whether code outside the class is indexing, and the class has `method`.
  Result<const Callable *> findIndexingOverload(Context &context,
                                                std::string_view method) const;
  bool overloadsIndexing = false;

private:
  Status addSuperclass(Context &context, const std::string &name);
  Status checkInstantiable(Context &context) const;

  void listMembers() const;

  mutable std::optional<MemberTable> memberTable;
  std::list<Property> ownProperties;
  std::list<Entry> nativeMethods;
  mutable std::vector<Value> enumerators;
  /// The first abstract member that is left, if any.
  std::string abstractMember;
};

inline bool Member::permits(const Context &context,
                            const Access *access) const {
  return !access || context.activeClass == owner ||
         owner->permits(context, *access);
}

inline const DefinedClass &definedClass(const Value &object) {
  return static_cast<const DefinedClass &>(objectClass(object));
}

/// The slots of one element of an object array. To write those of a value
/// object, use `mutableSlots`.
inline Value *slotsOf(const Value &object, int64_t element = 0) {
  return static_cast<Value *>(object.data<Value>()[element].array()->data);
}
Result<Value *> mutableSlots(Context &context, Value &object,
                             int64_t element = 0);

/// The built-in class `name`, which `populate` gives its methods on first use.
Result<const DefinedClass *> builtinClass(
    Context &context, std::string_view name,
    Status (*populate)(Context &, DefinedClass &),
    DefinedClass *(*allocate)() = [] { return new DefinedClass; });

/// A property of a built-in class, which programs may read but not set.
PropertyDescription readOnly(std::string name);
/// One that programs do not see.
PropertyDescription internal(std::string name);

/// Whether a handle has not been deleted.
bool isValidHandle(const Value &object, int64_t element = 0);

/// `class(fields, name, parents...)`, in the constructor of an old-style class.
Result<Value> makeFolderObject(Context &context, const Value &fields,
                               std::string_view name,
                               std::span<const Value> parents);

/// A path as the struct array that subsref and subsasgn take.
Result<Value> toSubstruct(Context &context, Path path);

} // namespace mat::runtime

#endif // MATDIALECT_RUNTIME_DEFINEDCLASS_H
