/* Solids: cyclic loading of n points of a hardening steel, by radial return. */
#include "../bench.h"

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double shear = 80e3, yield = 250, hardening = 1500, *restrict shape = NEW(double, 6 * n);
  for (int k = 1; k <= n; k++) {
    double row[6] = {sin(k),     cos(2 * k),       -sin(k) - cos(2 * k),
                     sin(3 * k), 0.5 * cos(5 * k), 0.3 * sin(7 * k)};
    for (int c = 0; c < 6; c++) shape[k - 1 + c * n] = row[c];
  }

  double start = now(), *restrict stress = NEW(double, 6 * n), *restrict flowed = NEW(double, n);
  for (int step = 1; step <= 200; step++) {
    double stretch = 1e-4 * cos(step / 15.0), twist = 4e-5 * sin(step / 9.0);
    for (int i = 0; i < n; i++) {
      double s[6], squares = 0;
      for (int c = 0; c < 6; c++) {
        double strain = stretch * shape[i + c * n];
        if (c == 3) strain += twist;
        s[c] = stress[i + c * n] + 2 * shear * strain;
        squares += (c < 3 ? 1 : 2) * s[c] * s[c];
      }
      double mises = sqrt(1.5 * squares), excess = mises - (yield + hardening * flowed[i]),
             scale = 1;
      if (excess > 0) {
        double slip = excess / (3 * shear + hardening);
        scale = 1 - 3 * shear * slip / mises;
        flowed[i] += slip;
      }
      for (int c = 0; c < 6; c++) stress[i + c * n] = s[c] * scale;
    }
  }
  double t = now() - start;

  double sum = 0;
  for (int i = 0; i < n; i++) sum += 1e4 * flowed[i];
  for (int i = 0; i < 6 * n; i++) sum += fabs(stress[i]);
  report(sum, t);
}
