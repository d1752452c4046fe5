/* Epidemiology: an outbreak in eight age groups, for n rates of transmission. */
#include "../bench.h"

enum { G = 8, N = 3 * G };

typedef struct {
  double contacts[G][G], people[G], onset, recovery, beta;
} Model;

static void slopes(double *restrict dy, const double *y, const Model *p) {
  const double *S = y, *E = y + G, *sick = y + 2 * G;
  double force[G] = {0};
  for (int j = 0; j < G; j++) {
    double share = sick[j] / p->people[j];
    for (int i = 0; i < G; i++) force[i] += p->contacts[j][i] * share;
  }
  for (int i = 0; i < G; i++) {
    double infections = p->beta * S[i] * force[i];
    dy[i] = -infections;
    dy[G + i] = infections - p->onset * E[i];
    dy[2 * G + i] = p->onset * E[i] - p->recovery * sick[i];
  }
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  Model p = {.onset = 1.0 / 4, .recovery = 1.0 / 6};
  double severe[G], dt = 0.5;
  for (int i = 0; i < G; i++) {
    for (int j = 0; j < G; j++) p.contacts[j][i] = 0.3 + 2.0 / (1 + abs(i - j));
    p.people[i] = 1000 * (11 - i);
    severe[i] = 0.002 * (i + 1) * (i + 1);
  }

  double start = now(), sum = 0;
  for (int trial = 0; trial < n; trial++) {
    p.beta = 0.02 + 0.06 * trial / (n - 1);
    double y[N], z[N], k1[N], k2[N], k3[N], k4[N], peak = 0;
    for (int i = 0; i < G; i++) y[i] = p.people[i] - 1, y[G + i] = 0, y[2 * G + i] = 1;
    for (int step = 0; step < 400; step++) {
      slopes(k1, y, &p);
      for (int i = 0; i < N; i++) z[i] = y[i] + dt / 2 * k1[i];
      slopes(k2, z, &p);
      for (int i = 0; i < N; i++) z[i] = y[i] + dt / 2 * k2[i];
      slopes(k3, z, &p);
      for (int i = 0; i < N; i++) z[i] = y[i] + dt * k3[i];
      slopes(k4, z, &p);
      for (int i = 0; i < N; i++) y[i] += dt / 6 * (k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i]);
      double beds = 0;
      for (int i = 0; i < G; i++) beds += severe[i] * y[2 * G + i];
      peak = fmax(peak, beds);
    }
    sum += peak;
  }
  KEEP(sum);
  double t = now() - start;

  report(sum, t);
}
