// Values pass both ways, and a wrong use is an error.
// RUN: %cc %s -o %t %link_capi && %t

#include "Inputs/check.h"

static void borrows(MatContext context) {
  double data[100] = {1, 2, 3};
  int64_t extents[] = {10, 10};
  int deleted = 0;
  MatValue array = matArrayBorrow(context, MatClassDouble, false, 2, extents,
                                  data, count, &deleted);
  EXPECT(matArrayGetData(array) == data);
  MatValue bump = compile(context,
                          "function a = bump(a)\n"
                          "for k = 1:3, a(k) = a(k) + 1; end\n"
                          "for k = 1:2, a = a * 2; end",
                          "bump", NULL);
  EXPECT(take(apply(bump, matValueCopy(array))) == 8);
  EXPECT(data[0] == 1 && deleted == 0);
  MatValue copy = matValueCopy(array);
  *(double *)matArrayGetMutableData(copy) = 7;
  EXPECT(take(copy) == 7 && data[0] == 1);
  matValueDestroy(array);
  EXPECT(deleted == 1);

  extents[0] = -1;
  EXPECT(matValueIsNull(matArrayBorrow(context, MatClassDouble, false, 2,
                                       extents, data, count, &deleted)));
  EXPECT(deleted == 2 && hasError(context, "MatDialect:api"));
  extents[0] = extents[1] = (int64_t)1 << 40;
  EXPECT(matValueIsNull(
      matArrayCreate(context, MatClassDouble, false, 2, extents, NULL)));
  matValueDestroy(bump);
}

static void nests(MatContext context) {
  int64_t extents[] = {1, 2};
  MatValue cell = matCellCreate(context, 2, extents);
  MatValue text = matCharsCreate(context, "\xc3\xa9t\xc3\xa9", 5);
  MatValue record = matStructCreate(context, 0, NULL);
  EXPECT(matElementSet(cell, 1, text) == MatStatusOk);
  EXPECT(matElementSet(cell, 2, text) == MatStatusError);
  EXPECT(matStructSetField(record, 0, "parts", cell) == MatStatusOk);
  EXPECT(matStructSetField(record, 0, "no name", cell) == MatStatusError);
  EXPECT(matContextSetVariable(context, "s", record) == MatStatusOk);
  EXPECT(matContextEvaluate(context, "t = upper(s.parts{2});") == MatStatusOk);
  MatValue upper = matContextGetVariable(context, "t");
  char buffer[16] = "";
  EXPECT(matTextGet(upper, append, buffer) == MatStatusOk);
  EXPECT(strcmp(buffer, "\xc3\x89T\xc3\x89") == 0);
  EXPECT(matValueGetExtent(upper, 1) == 3);
  EXPECT(matValueIsNull(matStructGetField(record, 0, "other")));

  MatContext other = matContextCreate();
  EXPECT(matContextSetVariable(other, "s", record) == MatStatusError);
  matContextDestroy(other);
  MatValue all[] = {cell, text, record, upper};
  for (int k = 0; k < 4; ++k)
    matValueDestroy(all[k]);
}

static void compresses(MatContext context) {
  int64_t starts[] = {0, 3, 3}, rows[] = {2, 0, 2};
  double real[] = {1, 5, 2};
  MatSparseParts parts = {3, 2, starts, rows, real, NULL, false}, back;
  MatValue transpose = matFunctionFind(context, "transpose");
  MatValue flipped = apply(transpose, matSparseCreate(context, &parts));
  EXPECT(matSparseGetParts(flipped, &back) == MatStatusOk);
  EXPECT(back.numRows == 2 && back.starts[3] == 2 && !back.imaginary);
  EXPECT(back.real[0] == 5 && back.real[1] == 3);
  rows[0] = 3;
  EXPECT(matValueIsNull(matSparseCreate(context, &parts)));
  matValueDestroy(flipped);
  matValueDestroy(transpose);
}

int main(void) {
  MatContext context = matContextCreate();
  borrows(context);
  nests(context);
  compresses(context);
  // A value keeps its context, and so the code of its constants, alive.
  MatValue literal =
      compile(context, "function y = f(x)\ny = [4 5 6];", "f", 0);
  MatValue row = apply(literal, matDoubleCreate(context, 0));
  matValueDestroy(literal);
  matContextDestroy(context);
  EXPECT(take(row) == 4);
}
