/* Statistics: an interval for a correlation, from n resamples in blocks of ten days. */
#include "../bench.h"

enum { DAYS = 500, BLOCK = 10 };

static double pearson(const double *x, const double *y) {
  double mx = 0, my = 0, xy = 0, xx = 0, yy = 0;
  for (int i = 0; i < DAYS; i++) mx += x[i], my += y[i];
  mx /= DAYS, my /= DAYS;
  for (int i = 0; i < DAYS; i++) {
    double dx = x[i] - mx, dy = y[i] - my;
    xy += dx * dy, xx += dx * dx, yy += dy * dy;
  }
  return xy / sqrt(xx * yy);
}

static int ascending(const void *a, const void *b) {
  double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double rain[DAYS], flow[DAYS], x[DAYS], y[DAYS];
  for (int k = 1; k <= DAYS; k++) {
    rain[k - 1] = fmax(0, 5 * sin(0.21 * k) + 3 * sin(1.9 * k));
    flow[k - 1] = 2 + 0.4 * rain[k - 1] + cos(0.77 * k);
  }

  double start = now(), *r = NEW(double, n);
  uint64_t seed = 3;
  for (int b = 0; b < n; b++) {
    for (int first = 0; first < DAYS; first += BLOCK) {
      lcg(&seed);
      int from = seed % (DAYS - BLOCK + 1);
      for (int i = 0; i < BLOCK; i++) x[first + i] = rain[from + i], y[first + i] = flow[from + i];
    }
    r[b] = pearson(x, y);
  }
  qsort(r, n, sizeof *r, ascending);
  double t = now() - start;

  double mean = 0, squares = 0;
  for (int b = 0; b < n; b++) mean += r[b] / n;
  for (int b = 0; b < n; b++) squares += (r[b] - mean) * (r[b] - mean);
  report(r[(n + 39) / 40 - 1] + r[(39 * n + 39) / 40 - 1] + sqrt(squares / (n - 1)), t);
}
