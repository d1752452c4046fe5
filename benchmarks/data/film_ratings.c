/* Recommenders: factors the ratings that n viewers gave to 200 films, by alternating least squares.
 */
#include "../bench.h"

enum { FILMS = 200, K = 5 };

/* Overwrites b with A \ b by Cholesky's method, from the lower triangle of A. */
static void solve(double A[K][K], double *restrict b) {
  for (int i = 0; i < K; i++) {
    for (int j = 0; j <= i; j++) {
      double s = A[i][j];
      for (int l = 0; l < j; l++) s -= A[i][l] * A[j][l];
      A[i][j] = i == j ? sqrt(s) : s / A[j][j];
    }
    for (int l = 0; l < i; l++) b[i] -= A[i][l] * b[l];
    b[i] /= A[i][i];
  }
  for (int i = K - 1; i >= 0; i--) {
    for (int l = i + 1; l < K; l++) b[i] -= A[l][i] * b[l];
    b[i] /= A[i][i];
  }
}

/* The rating of row i and column j is R[i * down + j * across]. */
static void fit_side(double (*restrict U)[K], double (*restrict V)[K], const double *R, int rows,
                     int columns, int down, int across, double lambda) {
  for (int i = 0; i < rows; i++) {
    double A[K][K] = {0}, b[K] = {0};
    for (int j = 0; j < columns; j++) {
      double rating = R[i * down + j * across];
      if (rating == 0) continue;
      for (int p = 0; p < K; p++) {
        for (int q = 0; q <= p; q++) A[p][q] += V[j][p] * V[j][q];
        b[p] += V[j][p] * rating;
      }
    }
    for (int p = 0; p < K; p++) A[p][p] += lambda;
    solve(A, b);
    memcpy(U[i], b, sizeof b);
  }
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double *R = NEW(double, n *FILMS);
  for (int f = 1; f <= FILMS; f++)
    for (int v = 1; v <= n; v++)
      if ((v * f + 3 * v + 7 * f) % 31 <= 4)
        R[v - 1 + (f - 1) * n] =
            round(3 + 1.2 * sin(v) * cos(0.7 * f) + 0.9 * cos(0.3 * v) * sin(1.9 * f));

  double start = now(), V[FILMS][K], misfit = 0;
  double (*U)[K] = checked(calloc(n, sizeof *U));
  for (int f = 0; f < FILMS; f++)
    for (int p = 0; p < K; p++) V[f][p] = cos((f + 1) * (p + 1) * 0.4);
  for (int iteration = 0; iteration < 10; iteration++) {
    fit_side(U, V, R, n, FILMS, 1, n, 0.5);
    fit_side(V, U, R, FILMS, n, n, 1, 0.5);
  }
  for (int f = 0; f < FILMS; f++)
    for (int v = 0; v < n; v++) {
      if (R[v + f * n] == 0) continue;
      double predicted = 0;
      for (int p = 0; p < K; p++) predicted += U[v][p] * V[f][p];
      misfit += (predicted - R[v + f * n]) * (predicted - R[v + f * n]);
    }
  KEEP(misfit);
  double t = now() - start;

  report(misfit, t);
}
