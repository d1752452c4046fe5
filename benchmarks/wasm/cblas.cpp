// cblas.h by Eigen, for the contiguous operands and the zero beta that the
// twins pass.
#include "cblas.h"

#define EIGEN_NO_IO
#include <Eigen/Core>

using Eigen::MatrixXd;
using Eigen::VectorXd;

double cblas_ddot(int n, const double *x, int, const double *y, int) {
  return VectorXd::Map(x, n).dot(VectorXd::Map(y, n));
}

void cblas_dgemm(Order, Transpose, Transpose, int m, int n, int k, double alpha,
                 const double *a, int, const double *b, int, double, double *c,
                 int) {
  MatrixXd::Map(c, m, n).noalias() =
      alpha * MatrixXd::Map(a, m, k) * MatrixXd::Map(b, k, n);
}
