/* Power systems: Gauss-Seidel load flow on a grid of 30 buses, for n hours of demand. */
#include "../bench.h"
#include <complex.h>

enum { BUSES = 30 };

static double complex current(const double complex *row, const double complex *V) {
  double re = 0, im = 0;
  for (int j = 0; j < BUSES; j++) {
    re += creal(row[j]) * creal(V[j]) - cimag(row[j]) * cimag(V[j]);
    im += creal(row[j]) * cimag(V[j]) + cimag(row[j]) * creal(V[j]);
  }
  return re + im * I;
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double complex Y[BUSES][BUSES] = {0}, demand[BUSES], V[BUSES];
  for (int a = 0; a < BUSES; a++) {
    for (int hop = 1; hop <= 7; hop += 6) {
      int b = (a + hop) % BUSES;
      double complex y = 1 / (0.01 * hop + I * (0.05 + 0.002 * (a + 1)));
      Y[a][a] += y, Y[b][b] += y, Y[a][b] -= y, Y[b][a] -= y;
    }
    demand[a] = (0.1 + 0.02 * ((a + 1) % 5)) * (1 + 0.4 * I);
  }

  double start = now(), losses = 0, *lowest = NEW(double, n);
  for (int k = 0; k < BUSES; k++) V[k] = 1;
  for (int hour = 1; hour <= n; hour++) {
    double level = 1 + 0.3 * sin(2 * M_PI * hour / 24), low = INFINITY;
    for (int sweep = 0; sweep < 25; sweep++)
      for (int k = 1; k < BUSES; k++)
        V[k] += 1.5 * (conj(-demand[k] * level / V[k]) - current(Y[k], V)) / Y[k][k];
    for (int k = 0; k < BUSES; k++) {
      losses += creal(V[k] * conj(current(Y[k], V)));
      low = fmin(low, cabs(V[k]));
    }
    lowest[hour - 1] = low;
  }
  double t = now() - start;

  for (int hour = 0; hour < n; hour++) losses += lowest[hour];
  report(losses, t);
}
