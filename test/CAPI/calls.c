// Calls, errors, output, added builtins and diagnostics.
// RUN: %cc %s -o %t %link_capi && %t

#include "Inputs/check.h"

static void specializes(MatContext context) {
  MatValue f = compile(context,
                       "function s = f(x)\ns = 0;\n"
                       "for k = 1:3, s = s + abs(sqrt(double(x(end)))); end",
                       "f", NULL);
  double numbers[] = {4, 0.25, -16, 1e18};
  double expected[] = {6, 1.5, 12, 3e9};
  for (int k = 0; k < 4; ++k)
    EXPECT(take(apply(f, matDoubleCreate(context, numbers[k]))) == expected[k]);
  EXPECT(take(apply(f, matCharsCreate(context, "1@", 2))) == 24);
  MatValue result;
  EXPECT(matFunctionCall(f, 1, &result, 0, NULL) == MatStatusError);
  EXPECT(hasError(context, "MATLAB:minrhs") && matValueIsNull(result));
  matValueDestroy(f);
}

static void checksTypes(MatContext context) {
  MatValue f = compile(context, "function y = f(x, z)\ny = x + nargin;", "f",
                       "f(double)");
  EXPECT(take(apply(f, matDoubleCreate(context, 2))) == 3);
  EXPECT(matValueIsNull(apply(f, matLogicalCreate(context, true))));
  EXPECT(strcmp(matErrorGetMessage(context),
                "Argument 1 of 'f' must be double, not a 1x1 logical.") == 0);
  matValueDestroy(f);
}

static void survives(MatContext context) {
  char output[64] = "";
  matContextSetOutput(context, append, append, output);
  MatValue f = compile(context,
                       "function y = f(x)\nfprintf('%d', x);\n"
                       "if x == 1, error('my:id', 'No.'); end\n"
                       "if x == 2, exit(3); end\n"
                       "y = 7;\nif x == 3, y = deep(x); end\nend\n"
                       "function y = deep(x)\ny = deep(x + 1) + deep(x);\nend",
                       "f", NULL);
  EXPECT(matValueIsNull(apply(f, matDoubleCreate(context, 1))));
  EXPECT(hasError(context, "my:id") && matErrorGetNumFrames(context) == 1);
  EXPECT(matErrorGetLine(context, 0) == 3);
  EXPECT(matValueIsNull(apply(f, matDoubleCreate(context, 2))));
  EXPECT(!matErrorIsCatchable(context) && matErrorGetExitCode(context) == 3);
  EXPECT(matValueIsNull(apply(f, matDoubleCreate(context, 3))));
  EXPECT(hasError(context, "MATLAB:lang:StackOverflow"));
  EXPECT(take(apply(f, matDoubleCreate(context, 4))) == 7);
  EXPECT(strcmp(output, "1234") == 0);
  matContextSetOutput(context, NULL, NULL, NULL);
  matValueDestroy(f);
}

static MatStatus halve(MatContext context, intptr_t numResults,
                       MatValue *results, intptr_t numArguments,
                       const MatValue *arguments, void *userData) {
  if (numArguments != 1)
    return matErrorRaise(context, "host:count", "One, please.");
  results[0] = matDoubleCreate(context, matArrayGetDouble(arguments[0], 0) / 2);
  return MatStatusOk;
}

static void addsBuiltin(MatContext context, int *deleted) {
  MatValue callback = matFunctionCreate(context, halve, count, deleted);
  EXPECT(matContextAddBuiltin(context, "halve", callback) == MatStatusOk);
  matValueDestroy(callback);
  MatValue f = compile(context,
                       "function y = f(x)\ntry, halve(); catch e, end\n"
                       "y = halve(x) + numel(e.identifier);",
                       "f", NULL);
  EXPECT(take(apply(f, matDoubleCreate(context, 8))) == 14);
  matValueDestroy(f);
}

static void note(const MatDiagnostic *diagnostic, void *lines) {
  ((int *)lines)[diagnostic->severity] = diagnostic->line;
}

static void reports(MatContext context) {
  int lines[4] = {0};
  MatCompiler compiler = matCompilerCreate();
  matCompilerSetDiagnostics(compiler, note, true, lines);
  EXPECT(matValueIsNull(matCompileSource(compiler, context, "\nx = (1 + );")));
  EXPECT(hasError(context, "MatDialect:compile"));
  EXPECT(lines[MatSeverityError] == 2);
  matCompilerAddExport(compiler, "f(double(1,:), double(1,:))");
  matValueDestroy(matCompileSource(
      compiler, context,
      "function s = f(a, at)\ns = 0;\nfor k = 1:9, s = s + a(at(k)); end\n"
      "if s < 0, absent(1); end"));
  EXPECT(lines[MatSeverityRemark] != 0 && lines[MatSeverityWarning] == 4);
  matCompilerDestroy(compiler);
}

int main(void) {
  int deleted = 0;
  MatContext context = matContextCreate();
  specializes(context);
  checksTypes(context);
  survives(context);
  addsBuiltin(context, &deleted);
  reports(context);
  EXPECT(deleted == 0);
  matContextDestroy(context);
  EXPECT(deleted == 1);
}
