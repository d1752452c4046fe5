/* Fatigue: rainflow counting and Miner's damage at n gauges, each under a mix of two loads. */
#include "../bench.h"

enum { SAMPLES = 5000 };
static const double ultimate = 6000;

static double count_damage(const double *peaks, int count) {
  double stack[SAMPLES], damage = 0;
  int top = -1;
  for (int i = 0; i < count; i++) {
    stack[++top] = peaks[i];
    while (top >= 3) {
      double *s = stack + top, inner = fabs(s[-1] - s[-2]);
      if (inner > fabs(s[0] - s[-1]) || inner > fabs(s[-2] - s[-3])) break;
      double a = 0.5 * inner / (1 - (s[-1] + s[-2]) / 2 / ultimate) / 1000;
      damage += a * a * a;
      s[-2] = s[0];
      top -= 2;
    }
  }
  return damage;
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  static double bending[SAMPLES], torsion[SAMPLES], peaks[SAMPLES];
  for (int k = 1; k <= SAMPLES; k++) {
    bending[k - 1] = round(80 * sin(0.31 * k) + 45 * sin(1.13 * k) + 30 * sin(0.017 * k));
    torsion[k - 1] = round(50 * sin(0.71 * k) + 25 * cos(2.03 * k));
  }

  double start = now(), damage = 0;
  for (int gauge = 1; gauge <= n; gauge++) {
    double a = 1 + gauge % 7, b = gauge % 11, last = a * bending[0] + b * torsion[0], slope = 0;
    int count = 0;
    peaks[count++] = last;
    for (int k = 1; k < SAMPLES; k++) {
      double stress = a * bending[k] + b * torsion[k];
      if (stress == last) continue;
      if (slope * (stress - last) < 0) peaks[count++] = last;
      slope = stress - last;
      last = stress;
    }
    peaks[count++] = last;
    damage += count_damage(peaks, count);
  }
  KEEP(damage);
  double t = now() - start;

  report(damage, t);
}
