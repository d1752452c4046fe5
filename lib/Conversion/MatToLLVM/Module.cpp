// The constants and descriptions that a lowered module holds.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering.h"

#include "MatDialect/ABI/Exports.h"
#include "MatDialect/Runtime/Unicode.h"

using namespace mlir;
using namespace mat;
using namespace mat::lowering;

std::string lowering::mangle(StringRef function) {
  return ("m." + function).str();
}

Type lowering::getReturnType(MLIRContext *context, TypeRange results) {
  SmallVector<Type> fields{IntegerType::get(context, 1)};
  llvm::append_range(fields, results);
  return LLVM::LLVMStructType::getLiteral(context, fields);
}

Module::Module(ModuleOp op, const LLVMTypeConverter &converter,
               bool countsEvents)
    : op(op), converter(converter), countsEvents(countsEvents),
      builder(OpBuilder::atBlockEnd(op.getBody())) {
  MLIRContext *context = op.getContext();
  i8 = builder.getI8Type();
  i32 = builder.getI32Type();
  i64 = builder.getI64Type();
  pointer = LLVM::LLVMPointerType::get(context);
  boxType = LLVM::LLVMArrayType::get(i64, 2);
  headerType = LLVM::LLVMStructType::getLiteral(
      context, {i64, i8, i8, builder.getI16Type(), i32, i64,
                LLVM::LLVMArrayType::get(i64, Shape::maxRank), i64, i64,
                pointer, pointer, pointer});
}

LLVM::LLVMFuncOp Module::declare(StringRef name, Type result,
                                 TypeRange parameters) {
  Operation *&known = declared[name];
  if (!known)
    known = LLVM::LLVMFuncOp::create(
        builder, builder.getUnknownLoc(), name,
        LLVM::LLVMFunctionType::get(
            result ? result : LLVM::LLVMVoidType::get(op.getContext()),
            llvm::to_vector(parameters)));
  return cast<LLVM::LLVMFuncOp>(known);
}

StringAttr Module::getData(Attribute value, Type type) {
  auto [entry, isNew] = data.try_emplace(
      value, builder.getStringAttr("data." + Twine(data.size())));
  if (isNew)
    LLVM::GlobalOp::create(builder, builder.getUnknownLoc(), type,
                           /*isConstant=*/true, LLVM::Linkage::Private,
                           entry->second, value,
                           /*alignment=*/isa<StringAttr>(value) ? 1 : 16);
  return entry->second;
}

StringAttr Module::getString(StringRef text) {
  return getData(builder.getStringAttr(text.str() + '\0'),
                 LLVM::LLVMArrayType::get(i8, text.size() + 1));
}

StringAttr Module::getTable(ArrayRef<int32_t> numbers) {
  return getData(builder.getI32TensorAttr(numbers),
                 LLVM::LLVMArrayType::get(i32, numbers.size()));
}

StringAttr Module::addCache(ArrayRef<int32_t> numbers) {
  return LLVM::GlobalOp::create(builder, builder.getUnknownLoc(),
                                LLVM::LLVMArrayType::get(i32, numbers.size()),
                                /*isConstant=*/false, LLVM::Linkage::Private,
                                "cache." + std::to_string(numCaches++),
                                builder.getI32TensorAttr(numbers))
      .getSymNameAttr();
}

StringAttr Module::getRow(StringRef builtin) {
  StringAttr name = builder.getStringAttr("mat_builtin_" + builtin);
  Operation *&known = declared[name];
  if (!known)
    known = LLVM::GlobalOp::create(builder, builder.getUnknownLoc(), i8,
                                   /*isConstant=*/true, LLVM::Linkage::External,
                                   name, Attribute());
  return name;
}

StringAttr Module::getDescription(StringRef function) {
  return builder.getStringAttr("description." + function);
}

/// The elements of a constant in column order, with one to spare so that there
/// are some.
static DenseElementsAttr getElements(Attribute value) {
  Builder builder(value.getContext());
  if (auto text = dyn_cast<StringAttr>(value)) {
    std::u16string units = runtime::toUtf16(text.getValue());
    SmallVector<int16_t> codes(units.begin(), units.end());
    codes.push_back(0);
    return DenseElementsAttr::get(
        RankedTensorType::get(codes.size(), builder.getI16Type()),
        ArrayRef(codes));
  }
  auto matrix = cast<DenseElementsAttr>(value);
  int64_t rows = matrix.getType().getDimSize(0),
          columns = matrix.getType().getDimSize(1);
  SmallVector<double> numbers;
  for (int64_t place = 0; place < rows * columns; ++place) {
    int64_t written = place % rows * columns + place / rows;
    if (matrix.getElementType().isF64()) {
      numbers.push_back(matrix.getValues<double>()[written]);
    } else {
      std::complex<double> number =
          matrix.getValues<std::complex<double>>()[written];
      numbers.append({number.real(), number.imag()});
    }
  }
  numbers.push_back(0);
  return DenseElementsAttr::get(
      RankedTensorType::get(numbers.size(), builder.getF64Type()),
      ArrayRef(numbers));
}

/// Gives `global` the value of a structure of `fields`, and zeros after them.
static void initialize(Emitter &emit, LLVM::GlobalOp global,
                       ArrayRef<Value> fields) {
  Value whole = emit.create<LLVM::ZeroOp>(global.getType());
  for (auto [position, field] : llvm::enumerate(fields))
    whole = emit.create<LLVM::InsertValueOp>(whole, field, int64_t(position));
  emit.create<LLVM::ReturnOp>(whole);
}

std::pair<StringAttr, StringAttr> Module::getArray(Attribute value) {
  if (auto known = arrays.find(value); known != arrays.end())
    return known->second;
  Fact fact = Fact::ofConstant(value);
  DenseElementsAttr elements = getElements(value);
  StringAttr content =
      getData(elements, LLVM::LLVMArrayType::get(elements.getElementType(),
                                                 elements.size()));
  // It is writable because its references are counted like any other's.
  auto header = LLVM::GlobalOp::create(
      builder, builder.getUnknownLoc(), headerType, /*isConstant=*/false,
      LLVM::Linkage::Private, "array." + std::to_string(arrays.size()),
      Attribute());
  OpBuilder inner =
      OpBuilder::atBlockEnd(&header.getInitializerRegion().emplaceBlock());
  Emitter emit(*this, inner, header.getLoc());
  int64_t rows = fact.shape[0].least, columns = fact.shape[1].least;
  Value extents = emit.create<LLVM::ConstantOp>(
      LLVM::LLVMArrayType::get(i64, Shape::maxRank),
      inner.getI64TensorAttr({rows, columns, 1, 1}));
  initialize(emit, header,
             {emit.int64(runtime::Array::immortal),
              emit.constant(i8, int(*fact.classes.single())),
              emit.constant(i8, fact.isReal() ? 0 : runtime::Array::Complex),
              emit.constant(inner.getI16Type(), 0), emit.int32(2),
              emit.int64(rows * columns), extents, emit.int64(rows),
              emit.int64(rows * columns), emit.address(content)});
  return arrays[value] = {header.getSymNameAttr(), content};
}

/// The `body` of a description: moves boxes between arrays and registers.
void Module::defineBody(func::FuncOp function, StringRef name) {
  auto body = LLVM::LLVMFuncOp::create(
      builder, function.getLoc(), name,
      LLVM::LLVMFunctionType::get(i32, {pointer, pointer, pointer}),
      LLVM::Linkage::Internal);
  Block *entry = body.addEntryBlock(builder), *succeeded = body.addBlock(),
        *done = body.addBlock();
  OpBuilder inner = OpBuilder::atBlockEnd(entry);
  Emitter emit(*this, inner, function.getLoc());
  SmallVector<Value> arguments{body.getArgument(0)};
  for (unsigned index = 0; index < function.getNumArguments(); ++index) {
    Box parameter = emit.loadBox(body.getArgument(1), index);
    arguments.append(parameter.values());
    if (function.getArgAttr(index, attr::owned))
      emit.storeBox(body.getArgument(1), index,
                    {emit.int64(0), parameter.payload});
  }
  Type returnType = getReturnType(
      op.getContext(), SmallVector<Type>(2 * function.getNumResults(), i64));
  Value returned = emit.create<LLVM::CallOp>(
                           returnType, mangle(function.getSymName()), arguments)
                       .getResult();
  auto field = [&](int64_t index) -> Value {
    return emit.create<LLVM::ExtractValueOp>(returned, index);
  };
  Value hasFailed = field(0);
  emit.create<LLVM::CondBrOp>(hasFailed, done, succeeded);

  inner.setInsertionPointToEnd(succeeded);
  for (unsigned index = 0; index < function.getNumResults(); ++index)
    emit.storeBox(body.getArgument(2), index,
                  {field(1 + 2 * index), field(2 + 2 * index)});
  emit.create<LLVM::BrOp>(done);
  inner.setInsertionPointToEnd(done);
  emit.create<LLVM::ReturnOp>(emit.create<LLVM::ZExtOp>(i32, hasFailed));
}

void Module::describe(func::FuncOp function, StringRef symbol) {
  if (!declared.try_emplace(symbol, nullptr).second)
    return;
  std::string bodyName = (symbol + ".body").str();
  defineBody(function, bodyName);
  auto define = [&](Type type, const Twine &name, LLVM::Linkage linkage,
                    function_ref<SmallVector<Value>(Emitter &)> fields) {
    auto global = LLVM::GlobalOp::create(builder, function.getLoc(), type,
                                         /*isConstant=*/true, linkage,
                                         name.str(), Attribute());
    OpBuilder inner =
        OpBuilder::atBlockEnd(&global.getInitializerRegion().emplaceBlock());
    Emitter emit(*this, inner, function.getLoc());
    initialize(emit, global, fields(emit));
    return global.getSymNameAttr();
  };
  StringAttr names =
      define(LLVM::LLVMArrayType::get(pointer, function.getNumResults()),
             symbol + ".results", LLVM::Linkage::Private, [&](Emitter &emit) {
               return llvm::map_to_vector<6>(
                   llvm::seq(function.getNumResults()), [&](unsigned index) {
                     return emit.string(getResultName(function, index));
                   });
             });
  auto count = [&](int64_t number, StringRef variadic) {
    return function->hasAttr(variadic) ? -number : number;
  };
  define(
      LLVM::LLVMStructType::getLiteral(
          op.getContext(), {pointer, pointer, i32, i32, pointer, pointer, i32}),
      symbol,
      symbol == abi::entrySymbol || symbol.starts_with(abi::exportPrefix)
          ? LLVM::Linkage::External
          : LLVM::Linkage::Private,
      [&](Emitter &emit) {
        return SmallVector<Value>{
            emit.string(getSourceName(function)),
            emit.address(
                declare("mat_enter", i32, {pointer, pointer}).getSymNameAttr()),
            emit.int32(count(getNumParameters(function), attr::varargin)),
            emit.int32(count(function.getNumResults(), attr::varargout)),
            emit.address(names),
            emit.address(builder.getStringAttr(bodyName)),
            emit.int32(getNumCaptures(function))};
      });
}
