/* Machine learning: gradient boosting with 60 one-split trees, on n rows of six features. */
#include "../bench.h"

enum { FEATURES = 6, BINS = 32 };

typedef struct {
  int feature, cut;
  double left, right;
} Stump;

static Stump best_stump(int n, const int *B, const double *y, const double *fitted) {
  Stump stump = {0};
  double best = -INFINITY;
  for (int f = 0; f < FEATURES; f++) {
    double sums[BINS] = {0};
    int counts[BINS] = {0};
    for (int i = 0; i < n; i++) {
      int bin = B[i + f * n];
      sums[bin] += y[i] - fitted[i];
      counts[bin]++;
    }
    for (int b = 1; b < BINS; b++) sums[b] += sums[b - 1], counts[b] += counts[b - 1];
    for (int b = 0; b < BINS - 1; b++) {
      double rest = sums[BINS - 1] - sums[b], below = sums[b] / counts[b],
             above = rest / (n - counts[b]);
      double gain = below * sums[b] + above * rest;
      if (gain > best) best = gain, stump = (Stump){f, b, below, above};
    }
  }
  return stump;
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  const double primes[FEATURES] = {2, 3, 5, 7, 11, 13};
  double *y = NEW(double, n);
  int *B = NEW(int, n *FEATURES);
  for (int i = 0; i < n; i++) {
    double x[FEATURES];
    for (int f = 0; f < FEATURES; f++) {
      x[f] = sin((i + 1) * sqrt(primes[f]));
      B[i + f * n] = fmin(floor((x[f] + 1) / 2 * BINS), BINS - 1);
    }
    y[i] = x[0] * x[0] + 2 * (x[1] > 0.3) + x[2] * x[3] - 0.5 * x[4];
  }

  double start = now(), *restrict fitted = NEW(double, n), total = 0;
  for (int i = 0; i < n; i++) total += y[i];
  for (int i = 0; i < n; i++) fitted[i] = total / n;
  for (int tree = 0; tree < 60; tree++) {
    Stump s = best_stump(n, B, y, fitted);
    for (int i = 0; i < n; i++)
      fitted[i] += 0.3 * (B[i + s.feature * n] <= s.cut ? s.left : s.right);
  }
  double t = now() - start;

  double sum = 0;
  for (int i = 0; i < n; i++) sum += (y[i] - fitted[i]) * (y[i] - fitted[i]);
  report(sum, t);
}
