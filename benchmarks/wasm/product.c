/* Twin of product.m. */
#include "../bench.h"
#include <cblas.h>

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  size_t count = (size_t)n * n;
  double *a = NEW(double, count), *b = NEW(double, count), *c = NEW(double, count);
  for (size_t i = 0; i < count; i++) {
    a[i] = (i + 1) % 7;
    b[i] = (i + 1) % 5;
  }
  double checksum = 0, seconds = 0;
  for (int round = 0; round < 5; round++) {
    for (size_t i = 0; i < count; i++) b[i] += 1;
    double start = now();
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c, n);
    seconds += now() - start;
    checksum += weighted_sum(c, count);
  }
  report(checksum, seconds);
}
