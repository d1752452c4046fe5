// containers.Map: a handle that maps text or numbers to values.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "HashTable.h"
#include "MatDialect/Builtins/Arguments.h"
#include "MatDialect/Runtime/Rearrange.h"
#include "MatDialect/Runtime/Struct.h"

using namespace mat::runtime;

namespace {

/// One valid map.
class Map : public HashTable {
public:
  static Result<Map> open(Context &context, const Value &object) {
    if (!object.isScalar() || !isValidHandle(object))
      return context.raise("MATLAB:class:InvalidHandle",
                           "Invalid or deleted object.");
    return Map(context, slotsOf(object));
  }
  Map(Context &context, Value *slots)
      : HashTable(slots), context(context), types(slots + numSlots) {}

  /// Undefined stands for 'any'.
  Class keyType() const { return Class(*types[0].data<uint8_t>()); }
  Class valueType() const { return Class(*types[1].data<uint8_t>()); }
  void initialize(Class keys, Class values) {
    clear();
    types[0] = Value::of(uint8_t(keys));
    types[1] = Value::of(uint8_t(values));
  }

  bool takesKey(const Value &key) const {
    if (keyType() == Class::Char)
      return isText(key);
    return (isNumeric(key.cls()) || key.is(Class::Logical)) && key.isScalar() &&
           !key.isComplex();
  }

  Result<Value> toKey(const Value &key) const {
    if (!takesKey(key))
      return raiseMismatch("key");
    if (keyType() != Class::Char)
      return convert(context, key, keyType());
    return key.is(Class::Char) ? key : Value::text(textOf(key));
  }

  Result<bool> contains(const Value &key) const {
    return takesKey(key) && MAT_TRY(find(context, MAT_TRY(toKey(key)))) >= 0;
  }

  Result<int64_t> require(const Value &key) const {
    if (int64_t entry = MAT_TRY(find(context, MAT_TRY(toKey(key)))); entry >= 0)
      return entry;
    return context.raise("MATLAB:Containers:Map:NoKey",
                         "The specified key is not present in this container.");
  }

  Status put(const Value &key, Value value) {
    if (valueType() == Class::Char && isStringScalar(value))
      value = Value::text(textOf(value));
    if (valueType() == Class::Char && !value.is(Class::Char))
      return raiseMismatch("value");
    if (valueType() != Class::Char && valueType() != Class::Undefined) {
      if (!isPlain(value.cls()) || value.is(Class::Char) || !value.isScalar())
        return raiseMismatch("value");
      value = MAT_TRY(convert(context, value, valueType()));
    }
    return set(context, MAT_TRY(toKey(key)), std::move(value));
  }

  /// A cell row of the keys, or of the values, in the order of the keys.
  Result<Value> sorted(bool wantsKeys) const {
    std::vector<int64_t> order = list();
    std::stable_sort(order.begin(), order.end(), [&](int64_t i, int64_t j) {
      return precedes(key(i), key(j));
    });
    Value row = MAT_TRY(Value::create(context, Class::Cell, Shape(1, size())));
    for (size_t k = 0; k < order.size(); ++k)
      row.mutableData<Value>()[k] = wantsKeys ? key(order[k]) : value(order[k]);
    return row;
  }

private:
  static bool precedes(const Value &a, const Value &b) {
    if (a.is(Class::Char))
      return textOf(a) < textOf(b);
    if (a.is(Class::Int64))
      return *a.data<int64_t>() < *b.data<int64_t>();
    if (a.is(Class::UInt64))
      return *a.data<uint64_t>() < *b.data<uint64_t>();
    double x = elementAsDouble(a), y = elementAsDouble(b);
    return x < y || (std::isnan(y) && !std::isnan(x));
  }

  Status raiseMismatch(const char *part) const {
    return context.raise("MATLAB:Containers:TypeMismatch",
                         "Specified %s type does not match the type expected "
                         "for this container.",
                         part);
  }

  Context &context;
  Value *types;
};

class MapClass final : public DefinedClass {
public:
  Result<Value> indexMembers(Context &context, const Value &self, Path path,
                             int nargout) const override {
    if (path[0].kind != Step::Paren)
      return DefinedClass::indexMembers(context, self, path, nargout);
    Map map = MAT_TRY(Map::open(context, self));
    MAT_TRY(checkOneKey(context, path[0]));
    Value value = map.value(MAT_TRY(map.require(path[0].subscripts[0])));
    return mat::runtime::index(context, value, path.subspan(1), nargout);
  }

  Status assignMembers(Context &context, Value &self, Path path,
                       const Value *value) const override {
    if (path[0].kind != Step::Paren)
      return DefinedClass::assignMembers(context, self, path, value);
    Value held = self;
    Map map = MAT_TRY(Map::open(context, held));
    MAT_TRY(checkOneKey(context, path[0]));
    const Value &key = path[0].subscripts[0];
    if (path.size() == 1)
      return map.put(key, value ? *value : Value::empty());
    return context.raise("MATLAB:Containers:Map:LimitedIndexing",
                         "Only one level of indexing is supported by a "
                         "containers.Map.");
  }

  Result<int64_t> countTargets(Context &, const Value &, Path) const override {
    return 1;
  }

  Result<Value> toStruct(Context &context, const Value &self,
                         bool all) const override {
    if (!all)
      return DefinedClass::toStruct(context, self, all);
    Map map = MAT_TRY(Map::open(context, self));
    return makeStruct(context, {{u"keys", MAT_TRY(map.sorted(true))},
                                {u"values", MAT_TRY(map.sorted(false))}});
  }

private:
  static Status checkOneKey(Context &context, const Step &step) {
    if (step.subscripts.size() == 1)
      return Status::Ok;
    return context.raise(
        "MATLAB:Containers:Map:MultipleIndexing",
        "A containers.Map takes exactly one key as its subscript.");
  }
};

/// Turns `body` into a method whose first argument is a valid map.
template <Status (*body)(Call &, Map &)>
Status withMap(Call &call) {
  Map map = MAT_TRY(Map::open(call.context, call[0]));
  return body(call, map);
}

Status keys(Call &call, Map &map) { return call.result(map.sorted(true)); }

Status values(Call &call, Map &map) {
  if (call.nargin() == 1)
    return call.result(map.sorted(false));
  if (!call[1].is(Class::Cell))
    return raiseNoConversion(call.context, className(call[1]), "cell");
  Value found =
      MAT_TRY(Value::create(call.context, Class::Cell, call[1].shape()));
  for (int64_t k = 0; k < found.numel(); ++k)
    found.mutableData<Value>()[k] =
        map.value(MAT_TRY(map.require(call[1].data<Value>()[k])));
  return call.result(found);
}

bool isKeyList(const Value &keys) {
  return keys.is(Class::Cell) || (keys.is(Class::String) && !keys.isScalar());
}

Status isKey(Call &call, Map &map) {
  if (!isKeyList(call[1]))
    return call.result(Value::of(MAT_TRY(map.contains(call[1]))));
  Value found =
      MAT_TRY(Value::create(call.context, Class::Logical, call[1].shape()));
  for (int64_t k = 0; k < found.numel(); ++k)
    found.mutableData<bool>()[k] =
        MAT_TRY(map.contains(call[1].data<Value>()[k]));
  return call.result(found);
}

Status removeKeys(Call &call, Map &map) {
  auto doomed =
      isKeyList(call[1]) ? call[1].elements<Value>() : call.args.subspan(1);
  for (const Value &key : doomed)
    MAT_TRY(map.require(key));
  for (const Value &key : doomed)
    if (MAT_TRY(map.contains(key)))
      MAT_TRY(map.remove(call.context, MAT_TRY(map.require(key))));
  return call.nargout ? call.result(call[0]) : Status::Ok;
}

Status length(Call &call, Map &map) {
  return call.result(Value::number(map.size()));
}
Status isEmpty(Call &call, Map &map) {
  return call.result(Value::of(map.size() == 0));
}

Status size(Call &call, Map &map) {
  if (call.nargin() == 2)
    return call.result(Value::number(
        MAT_TRY(toDimension(call.context, call[1])) == 0 ? map.size() : 1));
  if (call.nargout < 2)
    return call.result(
        makeRow(call.context, std::array<int64_t, 2>{map.size(), 1}));
  call.outs[1] = Value::number(1);
  return length(call, map);
}

Status getCount(Call &call, Map &map) {
  return call.result(Value::of(uint64_t(map.size())));
}
Status getKeyType(Call &call, Map &map) {
  return call.result(Value::text(className(map.keyType())));
}
Status getValueType(Call &call, Map &map) {
  Class cls = map.valueType();
  return call.result(
      Value::text(cls == Class::Undefined ? "any" : className(cls)));
}

template <Status (*body)(Call &, Map &)>
PropertyDescription computed(const char *name) {
  static constexpr Callable getter = {
      "get", [](const Callable &, Call &call) { return withMap<body>(call); },
      1, 1};
  PropertyDescription property = readOnly(name);
  property.isDependent = true;
  property.getter = &getter;
  return property;
}

/// `[a; b]`: later maps win.
Status merge(Call &call, Map &first) {
  Value result = MAT_TRY(definedClass(call[0]).instantiate(call.context));
  Class valueType = first.valueType();
  for (const Value &arg : call.args) {
    if (!isa(arg, "containers.Map"))
      return raiseNoConversion(call.context, className(arg), "containers.Map");
    if (MAT_TRY(Map::open(call.context, arg)).valueType() != valueType)
      valueType = Class::Undefined;
  }
  Map merged(call.context, slotsOf(result));
  merged.initialize(first.keyType(), valueType);
  for (const Value &arg : call.args) {
    Map map(call.context, slotsOf(arg));
    for (int64_t entry : map.list())
      MAT_TRY(merged.put(map.key(entry), map.value(entry)));
  }
  return call.result(result);
}

bool isKeyType(Class cls) {
  return cls == Class::Char || isFloat(cls) ||
         (isInteger(cls) && elementSize(cls) >= 4);
}

Status initializeWithTypes(Call &call, Map &map) {
  auto types = MAT_TRY(toNameValues(call.context, "containers.Map", call.args,
                                    {"KeyType", "ValueType"}));
  std::string keys = MAT_TRY(toUtf8(call.context, types[0], "KeyType"));
  std::string values = MAT_TRY(toUtf8(call.context, types[1], "ValueType"));
  if (!isKeyType(classNamed(keys)))
    return raiseUnsupportedOption(call.context, "containers.Map", types[0]);
  if (values != "any" && !isPlain(classNamed(values)))
    return raiseUnsupportedOption(call.context, "containers.Map", types[1]);
  map.initialize(classNamed(keys), classNamed(values));
  return Status::Ok;
}

/// The contents of a cell array, or with `splits` the elements of an array.
Result<std::vector<Value>> itemsOf(Context &context, const Value &value,
                                   bool splits) {
  if (value.is(Class::Cell))
    return std::vector(value.data<Value>(),
                       value.data<Value>() + value.numel());
  if (!splits || value.is(Class::Char))
    return std::vector{value};
  std::vector<Value> items;
  for (int64_t k = 0; k < value.numel(); ++k)
    items.push_back(MAT_TRY(elementAt(context, value, k)));
  return items;
}

Class commonValueType(std::span<const Value> values) {
  for (const Value &value : values)
    if (value.cls() != values[0].cls() || !isPlain(value.cls()) ||
        !(value.isScalar() || value.is(Class::Char)))
      return Class::Undefined;
  return values.empty() ? Class::Undefined : values[0].cls();
}

Status initializeWithEntries(Call &call, Map &map) {
  Context &context = call.context;
  Value uniform = MAT_TRY(toNameValues(
      context, "containers.Map", call.args.subspan(2), {"UniformValues"}))[0];
  bool isUniform = !uniform.isDefined() || MAT_TRY(toFlag(context, uniform));
  auto keys = MAT_TRY(itemsOf(context, call[0], true));
  auto values = MAT_TRY(itemsOf(context, call[1], keys.size() != 1));
  if (keys.size() == 1 && values.size() != 1)
    values = {call[1]};
  if (keys.size() != values.size())
    return context.raise("MATLAB:Containers:Map:KeyValueLengthMismatch",
                         "The number of keys and values must be the same.");
  Class keyType = keys.empty() || isText(keys[0]) ? Class::Char
                  : isKeyType(keys[0].cls())      ? keys[0].cls()
                                                  : Class::Double;
  map.initialize(keyType,
                 isUniform ? commonValueType(values) : Class::Undefined);
  for (size_t k = 0; k < keys.size(); ++k)
    MAT_TRY(map.put(keys[k], values[k]));
  return Status::Ok;
}

Status construct(Call &call) {
  Map map(call.context, slotsOf(call.captures[0]));
  map.initialize(Class::Char, Class::Undefined);
  if (call.nargin() == 1)
    return raiseNotEnoughInputs(call.context);
  if (call.nargin() == 4 &&
      (isOption(call[0], "KeyType") || isOption(call[0], "ValueType")))
    MAT_TRY(initializeWithTypes(call, map));
  else if (!call.args.empty())
    MAT_TRY(initializeWithEntries(call, map));
  return call.result(call.captures[0]);
}

Status populate(Context &context, DefinedClass &cls) {
  auto properties = HashTable::properties();
  properties.insert(properties.end(),
                    {internal("KeyClass"), internal("ValueClass"),
                     computed<getCount>("Count"),
                     computed<getKeyType>("KeyType"),
                     computed<getValueType>("ValueType")});
  MAT_TRY(cls.define(context, {.name = cls.name,
                               .superclasses = {"handle"},
                               .isSealed = true,
                               .properties = std::move(properties)}));
  cls.addMethod("", construct, {0, 4, 1, false});
  cls.addMethod("keys", withMap<keys>);
  cls.addMethod("values", withMap<values>, {1, 2});
  cls.addMethod("isKey", withMap<isKey>, {2, 2});
  cls.addMethod("remove", withMap<removeKeys>, {2, 2});
  cls.addMethod("length", withMap<length>);
  cls.addMethod("numel", withMap<length>);
  cls.addMethod("isempty", withMap<isEmpty>);
  cls.addMethod("size", withMap<size>, {1, 2, 2});
  cls.addMethod("vertcat", withMap<merge>, {1, many});
  return Status::Ok;
}

} // namespace

MAT_BUILTIN(map_, .arguments = {0, 4}, .classes = "! object",
            .effects = Effects::Any, .accepts = AcceptsAll,
            .summary = "The constructor of containers.Map.") {
  const Callable &constructor = constructorOf(
      *MAT_TRY(builtinClass(call.context, "containers.Map", populate,
                            []() -> DefinedClass * { return new MapClass; })));
  return constructor.entry(constructor, call);
}
