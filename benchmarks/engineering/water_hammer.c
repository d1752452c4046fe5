/* Hydraulics: the surge after a valve closes on a pipe of n reaches, by characteristics. */
#include "../bench.h"

static double opening(double time) { return time < 3 ? pow(1 - time / 3, 1.5) : 0; }

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double length = 1200, bore = 0.5, wave = 1000, friction = 0.02, head = 150, flow = 0.4, g = 9.81;
  double area = M_PI * bore * bore / 4, dx = length / n, dt = dx / wave;
  double B = wave / (g * area), R = friction * dx / (2 * g * bore * area * area);

  double start = now();
  double *restrict Q = NEW(double, n + 1), *restrict H = NEW(double, n + 1);
  double *restrict Cp = NEW(double, n + 1), *restrict Cm = NEW(double, n + 1);
  double *restrict highest = NEW(double, n + 1);
  for (int i = 0; i <= n; i++) Q[i] = flow, highest[i] = H[i] = head - R * flow * flow * i;
  double valve_head = H[n];
  for (int step = 1; step <= 8 * n; step++) {
    for (int i = 0; i <= n; i++) {
      double surge = Q[i] * (B - R * fabs(Q[i]));
      Cp[i] = H[i] + surge;
      Cm[i] = H[i] - surge;
    }
    for (int i = 1; i < n; i++) {
      H[i] = (Cp[i - 1] + Cm[i + 1]) / 2;
      Q[i] = (Cp[i - 1] - Cm[i + 1]) / (2 * B);
      highest[i] = H[i] > highest[i] ? H[i] : highest[i];
    }
    Q[0] = (head - Cm[1]) / B;
    double through = flow * opening(step * dt), Cv = through * through / (2 * valve_head);
    Q[n] = -B * Cv + sqrt(B * Cv * B * Cv + 2 * Cv * Cp[n - 1]);
    H[n] = Cp[n - 1] - B * Q[n];
    highest[n] = fmax(highest[n], H[n]);
  }
  double t = now() - start;

  double sum = 0;
  for (int i = 0; i <= n; i++) sum += highest[i] + H[i];
  report(sum, t);
}
