/* Statistics: fits three Gaussians to n points of the plane, by expectation-maximization. */
#include "../bench.h"

typedef struct {
  double share, x, y, xx, xy, yy;
} Gaussian;

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double *restrict x = NEW(double, n), *restrict y = NEW(double, n);
  for (int k = 1; k <= n; k++) {
    int group = k % 3;
    x[k - 1] = 2 * group + sin(1.3 * k) + sin(2.9 * k);
    y[k - 1] = group * group + cos(0.7 * k) + 0.5 * sin(2.9 * k);
  }

  double start = now(), *restrict R = NEW(double, 3 * n), *restrict density = NEW(double, n);
  Gaussian model[3] = {{1. / 3, 0, 1, 1, 0, 1}, {1. / 3, 2, 0, 1, 0, 1}, {1. / 3, 3, 3, 1, 0, 1}};
  for (int iteration = 0; iteration < 30; iteration++) {
    for (int c = 0; c < 3; c++) {
      Gaussian g = model[c];
      double det = g.xx * g.yy - g.xy * g.xy, scale = g.share / (2 * M_PI * sqrt(det));
      double xx = g.yy / det, xy = -g.xy / det, yy = g.xx / det;
      for (int i = 0; i < n; i++) {
        double dx = x[i] - g.x, dy = y[i] - g.y;
        R[i + c * n] = scale * exp(-0.5 * (xx * dx * dx + 2 * xy * dx * dy + yy * dy * dy));
      }
    }
    for (int i = 0; i < n; i++) density[i] = R[i] + R[i + n] + R[i + 2 * n];
    for (int c = 0; c < 3; c++) {
      double *r = R + c * n, mass = 0, mx = 0, my = 0, xx = 0, xy = 0, yy = 0;
      for (int i = 0; i < n; i++) {
        r[i] /= density[i];
        mass += r[i], mx += r[i] * x[i], my += r[i] * y[i];
      }
      mx /= mass, my /= mass;
      for (int i = 0; i < n; i++) {
        double dx = x[i] - mx, dy = y[i] - my;
        xx += r[i] * dx * dx, xy += r[i] * dx * dy, yy += r[i] * dy * dy;
      }
      model[c] = (Gaussian){mass / n, mx, my, xx / mass, xy / mass, yy / mass};
    }
  }
  double t = now() - start;

  double sum = 0;
  for (int i = 0; i < n; i++) sum -= log(density[i]);
  report(sum, t);
}
