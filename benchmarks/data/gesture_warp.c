/* Time series: matches n gestures to the nearest of eight templates, by dynamic time warping. */
#include "../bench.h"

enum { LEN = 100, BAND = 15, CLASSES = 8 };

static inline double least(double a, double b) { return a < b ? a : b; }

static void make_gesture(double *x, int c, double bend) {
  double mean = 0, squares = 0;
  for (int i = 0; i < LEN; i++) {
    double s = (i + 1.0) / LEN, bent = s + bend * s * (1 - s);
    mean += x[i] = sin((c + 2) * bent) + 0.5 * cos(3 * c * bent);
  }
  mean /= LEN;
  for (int i = 0; i < LEN; i++) squares += (x[i] - mean) * (x[i] - mean);
  double deviation = sqrt(squares / (LEN - 1));
  for (int i = 0; i < LEN; i++) x[i] = (x[i] - mean) / deviation;
}

static double warp_distance(const double *a, const double *b) {
  double D[LEN + 1][LEN + 1];
  for (int j = 0; j <= LEN; j++)
    for (int i = 0; i <= LEN; i++) D[j][i] = INFINITY;
  D[0][0] = 0;
  for (int j = 0; j < LEN; j++) {
    int first = j > BAND ? j - BAND : 0, last = j + BAND < LEN ? j + BAND : LEN - 1;
    for (int i = first; i <= last; i++)
      D[j + 1][i + 1] =
          (a[i] - b[j]) * (a[i] - b[j]) + least(least(D[j][i], D[j][i + 1]), D[j + 1][i]);
  }
  return sqrt(D[LEN][LEN]);
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double templates[CLASSES][LEN], query[LEN];
  for (int c = 0; c < CLASSES; c++) make_gesture(templates[c], c + 1, 0);

  double start = now(), sum = 0;
  for (int g = 1; g <= n; g++) {
    make_gesture(query, g % CLASSES + 1, 0.3 * sin(g));
    double nearest = INFINITY;
    int label = 0;
    for (int c = 0; c < CLASSES; c++) {
      double distance = warp_distance(query, templates[c]);
      if (distance < nearest) nearest = distance, label = c + 1;
    }
    sum += nearest + label;
  }
  KEEP(sum);
  double t = now() - start;

  report(sum, t);
}
