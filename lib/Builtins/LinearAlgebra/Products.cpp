// The matrix product, of two matrices and page by page.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinearAlgebra/Products.h"

#include "Arrays/Support.h"
#include "LinearAlgebra/Matrix.h"
#include "MatDialect/Runtime/Summation.h"

using namespace mat::runtime;
using namespace mat::runtime::algebra;

MAT_USE_BUILTIN(ctranspose);
MAT_USE_BUILTIN(times);

Status algebra::checkInnerExtents(Context &context, const Value &a,
                                  const Value &b) {
  if (a.columns() == b.rows())
    return Status::Ok;
  return context.raise(
      "MATLAB:innerdim",
      "Incorrect dimensions for matrix multiplication: %s times %s. Use '.*' "
      "for an elementwise product.",
      a.shape().str().c_str(), b.shape().str().c_str());
}

/// Page `index` of an array whose elements have type `T`.
template <typename T>
static Block<T> pageOf(const Value &value, int64_t index = 0) {
  int64_t rows = value.rows(), columns = value.columns();
  return {const_cast<T *>(value.data<T>()) + index * rows * columns, rows,
          columns, rows};
}

/// Whether `a`, taken in `form`, is the adjoint of `b`.
template <typename T>
static bool isAdjointOf(Block<T> a, Form form, Block<T> b) {
  for (int64_t j = 0; j < a.columns; ++j)
    for (int64_t i = 0; i < a.rows; ++i)
      if (a(i, j) != (form == Form::Plain ? conjugate(b(j, i)) : b(i, j)))
        return false;
  return true;
}

template <typename T>
static void multiplyPages(Block<T> a, Block<T> b, Block<T> c,
                          Form form = Form::Plain) {
  // An inner product is a sum, and keeps the order that generated code takes.
  if (classOf<T> == Class::Double && c.rows == 1 && c.columns == 1 &&
      form == Form::Plain) {
    *c.data = vectorized([=] {
      return sumTerms<T>(b.rows, [=](int64_t k) {
        return mat::kernels::timesKernel(a.data[k], b.data[k]);
      });
    });
    return;
  }
  multiply(a, b, c, Update::Assign, form);
  // Programs count on X' * X being exactly Hermitian, which BLAS does not
  // promise. Any other product fails this test at once.
  if constexpr (classOf<T> == Class::Double)
    if (c.rows == c.columns && !isOrderedProduct(c.rows * c.rows, b.rows) &&
        isAdjointOf(a, form, b) && !std::isnan(std::abs(c(0, 0))))
      mirrorUpperTriangle(c);
}

/// Brings both operands to the class and the complexity of their product.
static Status unifyFactors(Context &context, const char *function, Value &a,
                           Value &b) {
  Class cls = floatClassOf(a, b);
  bool complex = a.isComplex() || b.isComplex();
  for (Value *operand : {&a, &b}) {
    if (isInteger(operand->cls()))
      return context.raise("MATLAB:mtimes:integerMatrices",
                           "A matrix product with an integer class needs one "
                           "operand to be a scalar.");
    MAT_TRY(checkFloats(context, function, *operand));
    if (!operand->is(cls))
      *operand = MAT_TRY(convert(context, *operand, cls));
    if (complex)
      *operand = MAT_TRY(makeComplex(context, *operand));
  }
  return Status::Ok;
}

static Result<Value> multiplyMatrices(Context &context, const Value &a,
                                      const Value &b, Form form) {
  Shape shape(form == Form::Plain ? a.rows() : a.columns(), b.columns());
  Value c = MAT_TRY(Value::create(context, a.cls(), shape, a.isComplex()));
  visitFloat(c, [&]<typename T>(T) {
    multiplyPages(pageOf<T>(a), pageOf<T>(b), pageOf<T>(c), form);
  });
  c.narrowComplex();
  return c;
}

MAT_BUILTIN(mtimes, .arguments = {2, 2}, .classes = "arithmetic",
            .shape = "$, A -> A || A, $ -> A || [m,n], [n,k] -> [m,k] || error",
            .summary = "The matrix product, `A * B`.") {
  Context &context = call.context;
  if (call[0].isScalar() || call[1].isScalar())
    return call[0].is(Class::Object) || call[1].is(Class::Object)
               ? call.result(
                     callOne(context, mat_builtin_times.callable, call.args))
               : mat_builtin_times.body(call);
  Value a = call[0], b = call[1];
  if (a.rank() > 2 || b.rank() > 2)
    return context.raise("MATLAB:mtimes:inputsMustBe2D",
                         "The operands of '*' must be 2-D, or one a scalar.");
  MAT_TRY(unifyFactors(context, "mtimes", a, b));
  MAT_TRY(checkInnerExtents(context, a, b));
  return call.result(multiplyMatrices(context, a, b, Form::Plain));
}

// `a' * b`, without a copy of `a` where that is a full matrix.
MAT_BUILTIN(adjoint_times_, .arguments = {2, 2}, .accepts = AcceptsAll) {
  Context &context = call.context;
  Value a = call[0], b = call[1];
  auto isMatrix = [](const Value &x) {
    return isFloat(x.cls()) && x.rank() == 2 && !x.isScalar();
  };
  if (isMatrix(a) && isMatrix(b) && !a.isVector() && a.rows() == b.rows()) {
    MAT_TRY(unifyFactors(context, "mtimes", a, b));
    return call.result(multiplyMatrices(context, a, b, Form::Adjoint));
  }
  a = MAT_TRY(callOne(context, mat_builtin_ctranspose.callable, {&a, 1}));
  return call.result(
      callOne(context, mat_builtin_mtimes.callable, std::array{a, b}));
}

/// The page of `operand` that implicit expansion pairs with page `index` of an
/// array of `shape`.
static int64_t expandedPage(const Value &operand, const Shape &shape,
                            int64_t index) {
  int64_t page = 0, stride = 1;
  for (int dim = 2; dim < operand.rank(); index /= shape[dim++]) {
    page += index % shape[dim] % operand.extent(dim) * stride;
    stride *= operand.extent(dim);
  }
  return page;
}

MAT_BUILTIN(multiplyPages_, .arguments = {2, 2}) {
  Context &context = call.context;
  Value a = call[0], b = call[1];
  MAT_TRY(unifyFactors(context, "pagemtimes", a, b));
  MAT_TRY(checkInnerExtents(context, a, b));
  Shape shape(a.rows(), b.columns());
  for (int dim = 2; dim < std::max(a.rank(), b.rank()); ++dim) {
    int64_t left = a.extent(dim), right = b.extent(dim);
    if (left != right && left != 1 && right != 1)
      return raiseSizeMismatch(context);
    shape.set(dim, left == 1 ? right : left);
  }
  Value c = MAT_TRY(Value::create(context, a.cls(), shape, a.isComplex()));
  int64_t pages = c.isEmpty() ? 0 : shape.product(2);
  visitFloat(c, [&]<typename T>(T) {
    for (int64_t page = 0; page < pages; ++page)
      multiplyPages(pageOf<T>(a, expandedPage(a, shape, page)),
                    pageOf<T>(b, expandedPage(b, shape, page)),
                    pageOf<T>(c, page));
  });
  c.narrowComplex();
  return call.result(std::move(c));
}
