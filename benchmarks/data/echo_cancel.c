/* Audio: an adaptive filter (normalized LMS) removes a room's echo from n samples. */
#include "../bench.h"

enum { TAPS = 64 };

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double *far = NEW(double, n), *near = NEW(double, n), room[TAPS], step = 0.2, least = 1e-3;
  for (int64_t k = 1; k <= n; k++) {
    far[k - 1] = k * k * 31 % 10007 / 5003.0 - 1;
    near[k - 1] = 0.05 * sin(0.03 * k);
  }
  for (int i = 0; i < TAPS; i++) room[i] = exp(-i / 12.0) * cos(0.9 * i);

  double start = now(), w[TAPS] = {0}, before = 0, after = 0;
  double *restrict speaker = NEW(double, n + TAPS) + TAPS;
  for (int k = 0; k < n; k++) speaker[k] = far[k] + 0.6 * speaker[k - 1];
  double *restrict microphone = NEW(double, n);
  for (int k = 0; k < n; k++) {
    double heard = 0;
    for (int i = 0; i < TAPS; i++) heard += room[i] * speaker[k - i];
    microphone[k] = heard + near[k];
  }
  for (int k = 0; k < n; k++) before += microphone[k] * microphone[k];
  for (int k = TAPS - 1; k < n; k++) {
    double guess = 0, power = 0;
    for (int i = 0; i < TAPS; i++)
      guess += w[i] * speaker[k - i], power += speaker[k - i] * speaker[k - i];
    double e = microphone[k] - guess, gain = step * e / (least + power);
    for (int i = 0; i < TAPS; i++) w[i] += gain * speaker[k - i];
    after += e * e;
  }
  double reduction = 10 * log10(before / after);
  KEEP(reduction);
  double t = now() - start;

  double squares = 0;
  for (int i = 0; i < TAPS; i++) squares += w[i] * w[i];
  report(reduction + sqrt(squares), t);
}
