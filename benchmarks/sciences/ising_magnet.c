/* Statistical physics: n Metropolis sweeps of an Ising magnet at each of three temperatures. */
#include "../bench.h"

enum { L = 32 };

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  const double temperatures[3] = {1.8, 2.3, 3.0};
  int next[L], prev[L], spin[L][L];
  for (int i = 0; i < L; i++) next[i] = (i + 1) % L, prev[i] = (i + L - 1) % L;

  double start = now(), total = 0;
  uint64_t seed = 7;
  for (int k = 0; k < 3; k++) {
    double accept[2] = {exp(-4 / temperatures[k]), exp(-8 / temperatures[k])};
    for (int j = 0; j < L; j++)
      for (int i = 0; i < L; i++) spin[j][i] = 1;
    for (int sweep = 0; sweep < n; sweep++) {
      for (int j = 0; j < L; j++)
        for (int i = 0; i < L; i++) {
          int cost = 2 * spin[j][i] *
                     (spin[j][next[i]] + spin[j][prev[i]] + spin[next[j]][i] + spin[prev[j]][i]);
          double u = lcg(&seed);
          if (cost <= 0 || u < accept[cost / 4 - 1]) spin[j][i] = -spin[j][i];
        }
      int energy = 0, magnet = 0;
      for (int j = 0; j < L; j++)
        for (int i = 0; i < L; i++) {
          energy -= spin[j][i] * (spin[j][next[i]] + spin[next[j]][i]);
          magnet += spin[j][i];
        }
      total += abs(magnet) - energy;
    }
  }
  KEEP(total);
  double t = now() - start;

  report(total / n, t);
}
