/* Neuroscience: counts the spikes of n Hodgkin-Huxley neurons, each with its own current. */
#include "../bench.h"

static const double gNa = 120, gK = 36, gL = 0.3, ENa = 50, EK = -77, EL = -54.4, dt = 0.02;

static double gate(double x, double opens, double closes) {
  return x + dt * (opens * (1 - x) - closes * x);
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double *restrict current = NEW(double, n);
  for (int i = 0; i < n; i++) current[i] = 10 + 30.0 * i / (n - 1);

  double start = now();
  double *restrict V = NEW(double, n), *restrict m = NEW(double, n);
  double *restrict h = NEW(double, n), *restrict k = NEW(double, n);
  int *restrict spikes = NEW(int, n);
  for (int i = 0; i < n; i++) V[i] = -65, m[i] = 0.05, h[i] = 0.6, k[i] = 0.32;
  for (int step = 0; step < 1500; step++)
    for (int i = 0; i < n; i++) {
      double v = V[i];
      m[i] = gate(m[i], 0.1 * (v + 40) / (1 - exp(-(v + 40) / 10)), 4 * exp(-(v + 65) / 18));
      h[i] = gate(h[i], 0.07 * exp(-(v + 65) / 20), 1 / (1 + exp(-(v + 35) / 10)));
      k[i] = gate(k[i], 0.01 * (v + 55) / (1 - exp(-(v + 55) / 10)), 0.125 * exp(-(v + 65) / 80));
      double k2 = k[i] * k[i];
      double ionic =
          gNa * m[i] * m[i] * m[i] * h[i] * (v - ENa) + gK * k2 * k2 * (v - EK) + gL * (v - EL);
      V[i] = v + dt * (current[i] - ionic);
      spikes[i] += v < 0 && V[i] >= 0;
    }
  double t = now() - start;

  double sum = 0;
  for (int i = 0; i < n; i++) sum += spikes[i] + k[i];
  report(sum, t);
}
