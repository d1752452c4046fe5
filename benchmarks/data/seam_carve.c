/* Images: narrows an n-by-n photograph by a quarter, one least visible seam at a time. */
#include "../bench.h"

static inline int least(int a, int b) { return a < b ? a : b; }

/* Columns are n apart, and h of their elements are in use. */
static void accumulate(int n, int h, int *restrict cost, const uint8_t *photo) {
  for (int j = 0; j < n; j++) {
    const uint8_t *p = photo + j * n, *left = j ? p - n : p, *right = j < n - 1 ? p + n : p;
    int *c = cost + j * n;
    c[0] = abs(p[1] - p[0]) + abs(right[0] - left[0]);
    for (int i = 1; i < h - 1; i++) c[i] = abs(p[i + 1] - p[i - 1]) + abs(right[i] - left[i]);
    c[h - 1] = abs(p[h - 1] - p[h - 2]) + abs(right[h - 1] - left[h - 1]);
    if (!j) continue;
    const int *before = c - n;
    c[0] += least(before[0], before[1]);
    for (int i = 1; i < h - 1; i++) c[i] += least(before[i], least(before[i - 1], before[i + 1]));
    c[h - 1] += least(before[h - 2], before[h - 1]);
  }
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  uint8_t *photo = NEW(uint8_t, n *n);
  for (int x = 1; x <= n; x++)
    for (int y = 1; y <= n; y++)
      photo[y - 1 + (x - 1) * n] = round(120 + 80 * sin(0.05 * x) * cos(0.08 * y) + x * y % 23);

  double start = now();
  int *cost = NEW(int, n *n), h = n;
  for (; h > n - n / 4; h--) {
    accumulate(n, h, cost, photo);
    for (int j = n - 1, low = 0, high = h - 1; j >= 0; j--) {
      int seam = low;
      for (int i = low + 1; i <= high; i++)
        if (cost[i + j * n] < cost[seam + j * n]) seam = i;
      memmove(photo + seam + j * n, photo + seam + 1 + j * n, h - 1 - seam);
      low = seam ? seam - 1 : 0;
      high = least(seam + 1, h - 1);
    }
  }
  double t = now() - start;

  double sum = 0;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < h; i++) sum += weight(i + j * h) * photo[i + j * n];
  report(sum, t);
}
