/* Fluids: n lattice Boltzmann steps of slow flow past a cylinder in a channel. */
#include "../bench.h"

enum { NX = 160, NY = 60, CELLS = NX * NY };
static const int cx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, cy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
static const int opposite[9] = {0, 3, 4, 1, 2, 7, 8, 5, 6};
static const double w[9] = {4. / 9,  1. / 9,  1. / 9,  1. / 9, 1. / 9,
                            1. / 36, 1. / 36, 1. / 36, 1. / 36};
static const double omega = 1.2, push = 1e-5;
static double rho[CELLS], ux[CELLS], uy[CELLS];
static bool solid[CELLS];

static void advance(double (*restrict g)[CELLS], double (*restrict f)[CELLS]) {
  for (int i = 0; i < CELLS; i++) {
    double r = 0;
    for (int k = 0; k < 9; k++) r += f[k][i];
    rho[i] = r;
    ux[i] = (f[1][i] + f[5][i] + f[8][i] - f[3][i] - f[6][i] - f[7][i]) / r + push;
    uy[i] = (f[2][i] + f[5][i] + f[6][i] - f[4][i] - f[7][i] - f[8][i]) / r;
  }
  for (int k = 0; k < 9; k++)
    for (int y = 0; y < NY; y++) {
      double out[NX + 2];
      for (int x = 0; x < NX; x++) {
        int i = x + y * NX;
        double u = ux[i], v = uy[i], cu = 3 * (cx[k] * u + cy[k] * v);
        double feq = w[k] * rho[i] * (1 + cu + 0.5 * cu * cu - 1.5 * (u * u + v * v));
        double relaxed = f[k][i] + omega * (feq - f[k][i]), back = f[opposite[k]][i];
        out[x + 1] = solid[i] ? back : relaxed;
      }
      out[0] = out[NX];
      out[NX + 1] = out[1];
      memcpy(g[k] + (y + cy[k] + NY) % NY * NX, out + 1 - cx[k], NX * sizeof *out);
    }
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  for (int y = 1; y <= NY; y++)
    for (int x = 1; x <= NX; x++)
      solid[x - 1 + (y - 1) * NX] =
          (x - 40) * (x - 40) + (y - 28) * (y - 28) < 64 || y == 1 || y == NY;

  double start = now();
  static double f[2][9][CELLS];
  for (int k = 0; k < 9; k++)
    for (int i = 0; i < CELLS; i++) f[0][k][i] = w[k];
  for (int step = 0; step < n; step++) advance(f[1 - step % 2], f[step % 2]);
  double t = now() - start;

  double sum = 0;
  for (int i = 0; i < CELLS; i++)
    if (!solid[i]) sum += 1 + 100 * ux[i];
  report(sum, t);
}
