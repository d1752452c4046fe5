/* Quantum mechanics: four levels of a quartic well on n points, by Numerov shooting. */
#include "../bench.h"

/* Gives the number of sign changes. The summed form keeps rounding errors small on fine grids. */
static int shoot(int n, const double *V, double E, double h) {
  double psi = h, w = (1 + h * h / 12 * (2 * (E - V[1]))) * h, slope = w;
  int crossings = 0;
  for (int i = 1; i < n - 1; i++) {
    slope -= h * h * (2 * (E - V[i])) * psi;
    w += slope;
    double next = w / (1 + h * h / 12 * (2 * (E - V[i + 1])));
    crossings += psi * next < 0;
    psi = next;
  }
  return crossings;
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double h = 6.0 / (n - 1), *V = NEW(double, n);
  for (int i = 0; i < n; i++) {
    double x = -3 + i * h;
    V[i] = 0.1 * x * x * x * x + 0.2 * x;
  }

  double start = now(), sum = 0;
  for (int state = 1; state <= 4; state++) {
    double low = -1, high = 8;
    while (high - low > 1e-10) {
      double E = (low + high) / 2;
      if (shoot(n, V, E, h) >= state)
        high = E;
      else
        low = E;
    }
    sum += (low + high) / 2;
  }
  KEEP(sum);
  double t = now() - start;

  report(sum, t);
}
