/* Aerodynamics: the wake of an elliptic wing rolls up, as n smoothed vortices. */
#include "../bench.h"

static void induced(int n, double *restrict v, double *restrict w, const double *y, const double *z,
                    const double *strength, double core) {
  for (int i = 0; i < n; i++) v[i] = w[i] = 0;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      double dy = y[i] - y[j], dz = z[i] - z[j];
      double kernel = strength[j] / (dy * dy + dz * dz + core * core);
      v[i] += dz * kernel;
      w[i] -= dy * kernel;
    }
  for (int i = 0; i < n; i++) v[i] /= 2 * M_PI, w[i] /= 2 * M_PI;
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double *strength = NEW(double, n), *y = NEW(double, n), *z = NEW(double, n), core = 0.2,
         dt = 0.02;
  for (int i = 0; i < n; i++) {
    strength[i] = sin(M_PI * (i + 1) / n) - sin(M_PI * i / n);
    y[i] = -cos(M_PI * (i + 0.5) / n);
  }

  double start = now();
  double *v = NEW(double, n), *w = NEW(double, n), *ym = NEW(double, n), *zm = NEW(double, n);
  for (int step = 0; step < 40; step++) {
    induced(n, v, w, y, z, strength, core);
    for (int i = 0; i < n; i++) ym[i] = y[i] + dt / 2 * v[i], zm[i] = z[i] + dt / 2 * w[i];
    induced(n, v, w, ym, zm, strength, core);
    for (int i = 0; i < n; i++) y[i] += dt * v[i], z[i] += dt * w[i];
  }
  double t = now() - start;

  double sum = 0;
  for (int i = 0; i < n; i++) sum += y[i] * y[i] + (z[i] - 1) * (z[i] - 1);
  report(sum, t);
}
