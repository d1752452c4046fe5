/* The part of CBLAS that the C twins call. On wasm32, which has no OpenBLAS,
 * Eigen provides it. */
#ifndef WASM_CBLAS_H
#define WASM_CBLAS_H

#ifdef __cplusplus
extern "C" {
#endif

enum Order { CblasColMajor };
enum Transpose { CblasNoTrans };

static inline void openblas_set_num_threads(int count) { (void)count; }
double cblas_ddot(int n, const double *x, int xStep, const double *y,
                  int yStep);
void cblas_dgemm(enum Order order, enum Transpose aForm, enum Transpose bForm,
                 int m, int n, int k, double alpha, const double *a,
                 int aStride, const double *b, int bStride, double beta,
                 double *c, int cStride);

#ifdef __cplusplus
}
#endif

#endif
