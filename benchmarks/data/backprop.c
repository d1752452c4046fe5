/* Machine learning: trains a network with one hidden layer for n epochs, a sample at a time. */
#include "../bench.h"

enum { SAMPLES = 300, IN = 8, HIDDEN = 16, OUT = 3 };

typedef struct {
  double W1[IN][HIDDEN], b1[HIDDEN], W2[HIDDEN][OUT], b2[OUT];
} Net;

static void forward(const Net *net, const double *x, double *restrict p, double *restrict hidden) {
  memcpy(hidden, net->b1, sizeof net->b1);
  memcpy(p, net->b2, sizeof net->b2);
  for (int i = 0; i < IN; i++)
    for (int h = 0; h < HIDDEN; h++) hidden[h] += net->W1[i][h] * x[i];
  for (int h = 0; h < HIDDEN; h++) hidden[h] = tanh(hidden[h]);
  for (int h = 0; h < HIDDEN; h++)
    for (int o = 0; o < OUT; o++) p[o] += net->W2[h][o] * hidden[h];
  double top = fmax(p[0], fmax(p[1], p[2])), sum = 0;
  for (int o = 0; o < OUT; o++) sum += p[o] = exp(p[o] - top);
  for (int o = 0; o < OUT; o++) p[o] /= sum;
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double X[SAMPLES][IN], rate = 0.005;
  int label[SAMPLES];
  for (int s = 0; s < SAMPLES; s++) {
    for (int i = 1; i <= IN; i++) X[s][i - 1] = sin(i * (s + 1) * 0.37 + i * i);
    label[s] = (X[s][0] + X[s][1] > 0) + (X[s][2] * X[s][3] > 0);
  }
  Net net = {0};
  for (int h = 0; h < HIDDEN; h++) {
    for (int i = 0; i < IN; i++) net.W1[i][h] = 0.3 * sin((h + 1) * (i + 1) * 1.1);
    for (int o = 0; o < OUT; o++) net.W2[h][o] = 0.3 * cos((o + 1) * (h + 1) * 0.9);
  }

  double start = now(), loss = 0;
  for (int epoch = 0; epoch < n; epoch++)
    for (int s = 0; s < SAMPLES; s++) {
      double d2[OUT], d1[HIDDEN], hidden[HIDDEN];
      forward(&net, X[s], d2, hidden);
      loss -= log(d2[label[s]]) / SAMPLES;
      d2[label[s]] -= 1;
      for (int h = 0; h < HIDDEN; h++) {
        double back = 0;
        for (int o = 0; o < OUT; o++) {
          back += net.W2[h][o] * d2[o];
          net.W2[h][o] -= rate * d2[o] * hidden[h];
        }
        d1[h] = back * (1 - hidden[h] * hidden[h]);
        net.b1[h] -= rate * d1[h];
      }
      for (int o = 0; o < OUT; o++) net.b2[o] -= rate * d2[o];
      for (int i = 0; i < IN; i++)
        for (int h = 0; h < HIDDEN; h++) net.W1[i][h] -= rate * d1[h] * X[s][i];
    }
  KEEP(loss);
  double t = now() - start;

  report(loss, t);
}
