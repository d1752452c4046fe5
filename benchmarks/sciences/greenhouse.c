/* Climate: a grey atmosphere of 30 layers over n latitudes warms towards equilibrium. */
#include "../bench.h"

enum { LAYERS = 30 };

static inline double fourth(double x) { return x * x * (x * x); }

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double sigma = 5.67e-8, *restrict sunlight = NEW(double, n),
         *restrict absorb = NEW(double, n *LAYERS);
  for (int i = 0; i < n; i++) {
    double c = cos((-80 + 160.0 * i / (n - 1)) * M_PI / 180);
    sunlight[i] = 420 * c;
    for (int k = 0; k < LAYERS; k++)
      absorb[i + k * n] = 1 - exp(-(1 + 2 * c) * (LAYERS - k) / (LAYERS * (LAYERS + 1) / 2));
  }

  double start = now();
  double *restrict T = NEW(double, n *LAYERS), *restrict ground = NEW(double, n);
  double *restrict up = NEW(double, n *(LAYERS + 1)), *restrict down = NEW(double, n *(LAYERS + 1));
  for (int i = 0; i < n * LAYERS; i++) T[i] = 250;
  for (int i = 0; i < n; i++) ground[i] = 280;
  for (int step = 0; step < 200; step++) {
    double mean = 0;
    for (int i = 0; i < n; i++) up[i] = sigma * fourth(ground[i]), mean += ground[i];
    mean /= n;
    for (int k = 0; k < LAYERS; k++)
      for (int i = k * n; i < (k + 1) * n; i++)
        up[i + n] = up[i] * (1 - absorb[i]) + sigma * absorb[i] * fourth(T[i]);
    for (int k = LAYERS - 1; k >= 0; k--)
      for (int i = k * n; i < (k + 1) * n; i++) {
        down[i] = down[i + n] * (1 - absorb[i]) + sigma * absorb[i] * fourth(T[i]);
        T[i] -= 0.3 * (up[i + n] - down[i + n] - (up[i] - down[i]));
      }
    for (int i = 0; i < n; i++) {
      double albedo = ground[i] < 263 ? 0.6 : 0.3;
      ground[i] += 0.02 * ((1 - albedo) * sunlight[i] + down[i] - up[i] + 2 * (mean - ground[i]));
    }
  }
  double t = now() - start;

  double sum = 0;
  for (int i = 0; i < n; i++) sum += ground[i];
  for (int i = 0; i < n * LAYERS; i++) sum += T[i] / LAYERS;
  report(sum, t);
}
