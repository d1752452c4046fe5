/* Astrophysics: the potential of a turning bar at n angles, by multigrid V-cycles. */
#include "../bench.h"

enum { M = 129, LEVELS = 7 };

/* The scratch grid keeps a border of zeros. */
typedef struct {
  double *u, *f, *scratch;
} Level;

static void smooth(int m, double *restrict to, const double *u, const double *f, double h) {
  for (int j = 1; j < m - 1; j++)
    for (int k = j * m + 1; k < j * m + m - 1; k++)
      to[k] = 0.2 * (u[k] + u[k - 1] + u[k + 1] + u[k - m] + u[k + m] + h * h * f[k]);
}

static void relax(int m, Level *level, double h) {
  smooth(m, level->scratch, level->u, level->f, h);
  smooth(m, level->u, level->scratch, level->f, h);
}

static void correct(int m, double *restrict u, const double *e) {
  int c = (m + 1) / 2;
  for (int j = 1; j < m - 1; j++) {
    const double *left = e + j / 2 * c, *right = e + (j + 1) / 2 * c;
    for (int i = 0; i < c - 1; i++) {
      double here = (left[i] + right[i]) / 2, below = (left[i + 1] + right[i + 1]) / 2;
      u[2 * i + j * m] += here;
      u[2 * i + 1 + j * m] += (here + below) / 2;
    }
  }
}

static void vcycle(int m, Level *level, double h) {
  relax(m, level, h);
  if (m == 3) return;
  int c = (m + 1) / 2;
  double *u = level->u, *f = level->f, *r = level->scratch, *coarse = level[1].f;
  for (int j = 1; j < m - 1; j++)
    for (int k = j * m + 1; k < j * m + m - 1; k++)
      r[k] = f[k] + (u[k - 1] + u[k + 1] + u[k - m] + u[k + m] - 4 * u[k]) / (h * h);
  for (int j = 1; j < c - 1; j++)
    for (int i = 1; i < c - 1; i++) {
      const double *p = r + 2 * i + 2 * j * m;
      coarse[i + j * c] = p[0] / 2 + (p[-1] + p[1] + p[-m] + p[m]) / 8;
    }
  memset(level[1].u, 0, c * c * sizeof *u);
  vcycle(c, level + 1, 2 * h);
  correct(m, u, level[1].u);
  relax(m, level, h);
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double h = 2.0 / (M - 1);

  double start = now(), energy = 0;
  Level levels[LEVELS];
  for (int l = 0, m = M; l < LEVELS; l++, m = (m + 1) / 2)
    levels[l] = (Level){NEW(double, m *m), NEW(double, m *m), NEW(double, m *m)};
  double *phi = levels[0].u, *density = levels[0].f;
  for (int frame = 1; frame <= n; frame++) {
    double c = cos(0.1 * frame), s = sin(0.1 * frame), sum = 0;
    for (int j = 0; j < M; j++)
      for (int i = 0; i < M; i++) {
        double x = j * h - 1, y = i * h - 1, along = x * c + y * s;
        density[i + j * M] = 1 / (0.05 + x * x + y * y + 4 * along * along);
      }
    for (int cycle = 0; cycle < 3; cycle++) vcycle(M, levels, h);
    for (int k = 0; k < M * M; k++) sum += phi[k] * density[k];
    energy += h * h * sum;
  }
  KEEP(energy);
  double t = now() - start;

  report(energy, t);
}
