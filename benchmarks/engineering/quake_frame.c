/* Earthquakes: a ten-storey frame under n samples of ground motion, by Newmark's method. */
#include "../bench.h"

enum { N = 10 };

/* y += A * x, where A is symmetric. */
static inline void accumulate(double *restrict y, double A[N][N], const double *x) {
  for (int j = 0; j < N; j++)
    for (int i = 0; i < N; i++) y[i] += A[j][i] * x[j];
}

/* Gauss-Jordan in place, where A is positive definite. */
static void invert(double A[N][N]) {
  for (int k = 0; k < N; k++) {
    double pivot = A[k][k];
    A[k][k] = 1;
    for (int j = 0; j < N; j++) A[k][j] /= pivot;
    for (int i = 0; i < N; i++) {
      if (i == k) continue;
      double factor = A[i][k];
      A[i][k] = 0;
      for (int j = 0; j < N; j++) A[i][j] -= factor * A[k][j];
    }
  }
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double dt = 0.01, M[N][N] = {0}, K[N][N] = {0}, C[N][N], F[N][N], *ground = NEW(double, n);
  for (int i = 0; i < N; i++) {
    double storey = 900 - 40 * (i + 1);
    M[i][i] = 1.5 - 0.05 * (i + 1);
    K[i][i] = storey;
    if (i) K[i - 1][i - 1] += storey, K[i - 1][i] = K[i][i - 1] = -storey;
  }
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) C[i][j] = 0.2 * M[i][j] + 0.002 * K[i][j];
  for (int k = 0; k < n; k++) {
    double time = (k + 1) * dt;
    ground[k] = pow(sin(0.3 * time), 2) * (2 * sin(4.1 * time) + sin(11.3 * time));
  }

  double start = now(), u[N] = {0}, v[N] = {0}, a[N] = {0}, drift[N] = {0}, work = 0;
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) F[i][j] = K[i][j] + 2 / dt * C[i][j] + 4 / (dt * dt) * M[i][j];
  invert(F);
  for (int k = 0; k < n; k++) {
    double inertia[N], rate[N], rhs[N] = {0}, next[N] = {0}, damping[N] = {0}, power = 0;
    for (int i = 0; i < N; i++) {
      inertia[i] = 4 / (dt * dt) * u[i] + 4 / dt * v[i] + a[i] - ground[k];
      rate[i] = 2 / dt * u[i] + v[i];
    }
    accumulate(rhs, M, inertia);
    accumulate(rhs, C, rate);
    accumulate(next, F, rhs);
    for (int i = 0; i < N; i++) {
      double du = next[i] - u[i];
      a[i] = 4 / (dt * dt) * du - 4 / dt * v[i] - a[i];
      v[i] = 2 / dt * du - v[i];
      u[i] += du;
    }
    accumulate(damping, C, v);
    for (int i = 0; i < N; i++) {
      double lean = fabs(u[i] - (i ? u[i - 1] : 0));
      drift[i] = lean > drift[i] ? lean : drift[i];
      power += v[i] * damping[i];
    }
    work += dt * power;
  }
  KEEP(work);
  double t = now() - start;

  for (int i = 0; i < N; i++) work += 1000 * drift[i];
  report(work, t);
}
