/* Control: scores an n-by-n grid of PID gains on a plant with dead time and a limited valve. */
#include "../bench.h"

enum { STEPS = 800, DELAY = 12 };

typedef struct {
  double gain, lag[2], limit, dt;
} Plant;

static void step_response(double *restrict y, const Plant *plant, double kp, double ki, double kd) {
  double pending[DELAY] = {0}, inner = 0, stored = 0, dt = plant->dt;
  y[0] = y[1] = 0;
  for (int k = 1; k < STEPS - 1; k++) {
    double e = 1 - y[k], wanted = kp * e + ki * stored - kd * (y[k] - y[k - 1]) / dt;
    double u = wanted < 0 ? 0 : wanted > plant->limit ? plant->limit : wanted;
    stored += dt * (e + u - wanted);
    inner += dt / plant->lag[0] * (plant->gain * pending[k % DELAY] - inner);
    y[k + 1] = y[k] + dt / plant->lag[1] * (inner - y[k]);
    pending[k % DELAY] = u;
  }
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  Plant plant = {2, {5, 1.5}, 1.2, 0.05};

  double start = now(), sum = 0, best = INFINITY, y[STEPS];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      step_response(y, &plant, 0.3 + 1.2 * i / (n - 1), 0.02 + 0.23 * j / (n - 1), 0.4);
      double area = 0, before = 0, peak = 1;
      for (int k = 1; k < STEPS; k++) {
        double miss = k * plant.dt * fabs(1 - y[k]);
        area += plant.dt * (before + miss) / 2;
        before = miss;
        peak = y[k] > peak ? y[k] : peak;
      }
      double cost = area + 10 * (peak - 1);
      sum += cost;
      best = fmin(best, cost);
    }
  KEEP(sum);
  double t = now() - start;

  report(sum + best, t);
}
