/* Structures: a cantilever truss of n bays sags under its weight, by dynamic relaxation. */
#include "../bench.h"

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  int nodes = 2 * (n + 1), bars = 4 * n, *from = NEW(int, bars), *to = NEW(int, bars);
  double *xy = NEW(double, 2 * nodes), *rest = NEW(double, bars), stiffness = 1000, dt = 0.01;
  for (int i = 0; i < nodes; i++) xy[2 * i] = i / 2, xy[2 * i + 1] = i % 2;
  const int ends[4][2] = {{0, 2}, {1, 3}, {2, 3}, {0, 3}};
  for (int e = 0; e < bars; e++) {
    from[e] = 2 * (e % n) + ends[e / n][0];
    to[e] = 2 * (e % n) + ends[e / n][1];
    rest[e] = e < 3 * n ? 1 : sqrt(2);
  }

  double start = now();
  double *restrict pos = NEW(double, 2 * nodes), *restrict vel = NEW(double, 2 * nodes);
  double *restrict force = NEW(double, 2 * nodes);
  memcpy(pos, xy, 2 * nodes * sizeof *pos);
  for (int step = 0; step < 200; step++) {
    for (int i = 0; i < nodes; i++) force[2 * i] = 0, force[2 * i + 1] = -0.5;
    for (int e = 0; e < bars; e++) {
      int a = 2 * from[e], b = 2 * to[e];
      double d[2] = {pos[b] - pos[a], pos[b + 1] - pos[a + 1]};
      double len = sqrt(d[0] * d[0] + d[1] * d[1]), tension = stiffness * (len - rest[e]) / rest[e];
      for (int k = 0; k < 2; k++) {
        double pull = tension * d[k] / len;
        force[a + k] += pull;
        force[b + k] -= pull;
      }
    }
    for (int i = 4; i < 2 * nodes; i++) {
      vel[i] = 0.98 * vel[i] + dt * force[i];
      pos[i] += dt * vel[i];
    }
  }
  double t = now() - start;

  double sum = 0;
  for (int i = 0; i < 2 * nodes; i++) sum += (pos[i] - xy[i]) * (pos[i] - xy[i]);
  report(sum, t);
}
