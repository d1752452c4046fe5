/* Cell biology: n reactions of a gene that represses itself, by Gillespie's method. */
#include "../bench.h"

enum { BINS = 400 };

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  const double bind = 0.002, release = 0.1, transcribe = 2, translate = 1.5, decay[2] = {0.3, 0.05};
  const int change[6][3] = {{-1, 0, -1}, {1, 0, 1}, {0, 1, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, -1}};

  double start = now(), time = 0, dwell[BINS] = {0};
  int x[3] = {1, 0, 0};
  uint64_t seed = 11;
  for (int event = 0; event < n; event++) {
    double a[6] = {bind * x[0] * x[2], release * (1 - x[0]), transcribe * x[0],
                   translate * x[1],   decay[0] * x[1],      decay[1] * x[2]};
    for (int r = 1; r < 6; r++) a[r] += a[r - 1];
    double tau = -log(lcg(&seed)) / a[5], target = lcg(&seed) * a[5];
    dwell[x[2] < BINS ? x[2] : BINS - 1] += tau;
    time += tau;
    int reaction = 0;
    while (a[reaction] < target) reaction++;
    for (int i = 0; i < 3; i++) x[i] += change[reaction][i];
  }
  KEEP(time);
  double t = now() - start;

  double sum = 0;
  for (int i = 0; i < BINS; i++) sum += i * i * dwell[i];
  report(sum / time, t);
}
