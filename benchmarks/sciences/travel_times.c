/* Seismology: first arrivals through an n-by-n section with a salt dome, by fast sweeping. */
#include "../bench.h"

static inline double least(double a, double b) { return a < b ? a : b; }

static void sweep(int n, double *restrict T, const double *cost, int down, int across) {
  int m = n + 2;
  for (int j = across > 0 ? 1 : n; j >= 1 && j <= n; j += across)
    for (int i = down > 0 ? 1 : n; i >= 1 && i <= n; i += down) {
      double *p = T + i + j * m, a = least(p[-1], p[1]), b = least(p[-m], p[m]);
      double c = cost[i - 1 + (j - 1) * n];
      double arrival =
          fabs(a - b) >= c ? least(a, b) + c : (a + b + sqrt(2 * c * c - (a - b) * (a - b))) / 2;
      if (arrival < *p) *p = arrival;
    }
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  int m = n + 2;
  double h = 10.0 / n, *cost = NEW(double, n *n);
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      double x = (j + 1) * h, depth = (i + 1) * h;
      bool salt = (x - 6) * (x - 6) + (depth - 5) * (depth - 5) < M_PI;
      cost[i + j * n] = h / (salt ? 6 : 2 + 0.3 * depth + 0.2 * sin(2 * x));
    }

  double start = now(), *T = NEW(double, m *m);
  for (int i = 0; i < m * m; i++) T[i] = 1e6;
  T[1 + lround(n / 4.0) * m] = 0;
  for (int pass = 0; pass < 3; pass++) {
    sweep(n, T, cost, 1, 1);
    sweep(n, T, cost, -1, 1);
    sweep(n, T, cost, -1, -1);
    sweep(n, T, cost, 1, -1);
  }
  double t = now() - start;

  double sum = 0;
  for (int j = 1; j <= n; j++)
    for (int i = 1; i <= n; i++) sum += T[i + j * m];
  report(sum, t);
}
