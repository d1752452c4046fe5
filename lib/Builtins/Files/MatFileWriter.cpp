// Values to MAT-files.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef __wasi__
#include "Files/Matio.h"

using namespace mat::runtime;

MAT_USE_BUILTIN(find);

namespace {

/// Builds matio's copy of one variable.
struct Writer {
  Context &context;
  const Matio &matio;
  const std::string &variable;
  /// Of the data so far.
  size_t bytes = 0;

  Result<MatioVariable> build(const Value &value, int depth = 0);

private:
  Result<MatioVariable> adopt(matvar_t *made) {
    if (!made)
      return raiseOutOfMemory(context);
    bytes += made->nbytes << (made->isComplex != 0);
    return MatioVariable(made, matio.VarFree);
  }
  Result<MatioVariable> create(const Value &value, matio_classes cls,
                               matio_types type, const void *data, int flags);
  Result<MatioVariable> buildPlain(const Value &value);
  Result<MatioVariable> buildSparse(const Value &value);
  Result<MatioVariable> buildContainer(const Value &value, int depth);
};

/// The elements of a plain array as matio takes them, with the parts apart.
class SplitData {
public:
  explicit SplitData(const Value &array) : array(array) {
    size_t size = elementSize(array.cls());
    for (int64_t i = 0; array.isComplex() && i < 2 * array.numel(); ++i)
      parts[i % 2].append(array.data<char>() + i * size, size);
  }
  void *data() {
    split = {parts[0].data(), parts[1].data()};
    return array.isComplex() ? &split : const_cast<void *>(array.data<void>());
  }
  int flags() const {
    return array.isComplex() * MAT_F_COMPLEX |
           array.is(Class::Logical) * MAT_F_LOGICAL;
  }

private:
  const Value &array;
  std::string parts[2];
  mat_complex_split_t split;
};

} // namespace

static std::vector<size_t> extentsOf(const Value &value) {
  std::vector<size_t> extents(value.rank());
  for (int dim = 0; dim < value.rank(); ++dim)
    extents[dim] = value.extent(dim);
  return extents;
}

Result<MatioVariable> Writer::create(const Value &value, matio_classes cls,
                                     matio_types type, const void *data,
                                     int flags) {
  return adopt(matio.VarCreate(variable.c_str(), cls, type, value.rank(),
                               extentsOf(value).data(),
                               const_cast<void *>(data), flags));
}

Result<MatioVariable> Writer::buildPlain(const Value &value) {
  const MatioClass *row = matioClasses;
  while (row->cls != value.cls())
    ++row;
  SplitData elements(value);
  return create(value, row->matioClass, row->type, elements.data(),
                elements.flags());
}

Result<MatioVariable> Writer::buildSparse(const Value &value) {
  Value list =
      MAT_TRY(callForList(context, mat_builtin_find.callable, {&value, 1}, 3));
  const Value *found = list.data<Value>();
  std::vector<mat_uint32_t> rows, starts(value.columns() + 1);
  for (int64_t k = 0; k < found[0].numel(); ++k) {
    rows.push_back(mat_uint32_t(found[0].data<double>()[k] - 1));
    ++starts[size_t(found[1].data<double>()[k])];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  SplitData entries(found[2]);
  auto count = mat_uint32_t(rows.size());
  rows.resize(std::max(count, 1u));
  mat_sparse_t sparse = {
      std::max(count, 1u),         rows.data(), count,         starts.data(),
      mat_uint32_t(starts.size()), count,       entries.data()};
  bytes += count * (elementSize(found[2]) + sizeof count);
  return create(value, MAT_C_SPARSE,
                found[2].is(Class::Logical) ? MAT_T_UINT8 : MAT_T_DOUBLE,
                &sparse, entries.flags());
}

Result<MatioVariable> Writer::buildContainer(const Value &value, int depth) {
  bool isCell = value.is(Class::Cell);
  std::vector<std::string> fields;
  std::vector<const char *> names;
  for (size_t i = 0; !isCell && i < fieldNames(value).size(); ++i)
    fields.push_back(toUtf8(fieldNames(value)[i]));
  for (const std::string &field : fields)
    names.push_back(field.c_str());
  names.push_back(nullptr);
  MatioVariable container =
      MAT_TRY(isCell ? create(value, MAT_C_CELL, MAT_T_CELL, nullptr, 0)
                     : adopt(matio.VarCreateStruct2(
                           variable.c_str(), value.rank(),
                           extentsOf(value).data(), names.data())));
  size_t count = value.numel() * (isCell ? 1 : fields.size());
  for (size_t i = 0; i < count; ++i)
    static_cast<matvar_t **>(container->data)[i] =
        MAT_TRY(build(value.data<Value>()[i], depth + 1)).release();
  return container;
}

Result<MatioVariable> Writer::build(const Value &value, int depth) {
  MAT_TRY(context.poll());
  if (depth > deepestMatNesting)
    return context.raise("MATLAB:save:nestedTooDeep",
                         "'%s' nests more than %d levels deep.",
                         variable.c_str(), deepestMatNesting);
  // matio would cut such an extent to 32 bits without a word.
  if (size_t longest = std::ranges::max(extentsOf(value));
      longest > INT32_MAX && (value.is(Class::Sparse) || value.isEmpty()))
    return context.raise("MATLAB:save:sizeTooBigForMATFile",
                         "An extent of '%s' is too large for a MAT-file.",
                         variable.c_str());
  if (isPlain(value.cls()))
    return buildPlain(value);
  if (value.is(Class::Sparse))
    return buildSparse(value);
  if (value.is(Class::Cell) || value.is(Class::Struct))
    return buildContainer(value, depth);
  if (!value.is(Class::String))
    return context.raise("MATLAB:save:unsupportedClass",
                         "'%s' holds a %s, which cannot be saved.",
                         variable.c_str(), className(value));
  Value cell =
      MAT_TRY(makeTexts(context, Class::Cell, value.shape(), [&](int64_t i) {
        const Value &chars = value.data<Value>()[i];
        return chars.isDefined() ? chars : Value::empty();
      }));
  return build(MAT_TRY(makeStruct(context, {{stringField, cell}})), depth);
}

Status mat::runtime::writeMatFile(Context &context, const std::string &path,
                                  std::span<const Variable> variables,
                                  MatVersion version) {
  const Matio &matio = *MAT_TRY(Matio::load(context));
  auto fail = [&](const std::string &why) {
    return context.raise("MATLAB:save:couldNotWriteFile",
                         "Unable to write '%s': %s.", path.c_str(),
                         why.c_str());
  };
  mat_ft format = version == MatVersion::V4    ? MAT_FT_MAT4
                  : version == MatVersion::V73 ? MAT_FT_MAT73
                                               : MAT_FT_MAT5;
  matio_compression compression =
      version >= MatVersion::V7 ? MAT_COMPRESSION_ZLIB : MAT_COMPRESSION_NONE;
  return replaceFile(context, path, [&](const std::string &target) -> Status {
    MatioFile file(matio.CreateVer(target.c_str(), nullptr, format),
                   matio.Close);
    for (const auto &[name, value] : variables) {
      Writer writer{context, matio, name};
      MatioVariable built = MAT_TRY(writer.build(value));
      if (writer.bytes > INT32_MAX && version != MatVersion::V73)
        return fail("'" + name + "' is over 2 GB, and needs '-v7.3'");
      if (!file || matio.VarWrite(file.get(), built.get(), compression) != 0)
        return fail("'" + name + "' could not be stored in this format");
    }
    if (!file || matio.Close(file.release()) != 0 || !isMatFileWhole(target))
      return fail("the file is incomplete");
    return Status::Ok;
  });
}
#endif
