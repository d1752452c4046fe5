/* Hydrology: routes rain down the steepest slopes of an n-by-n terrain, and rates its wetness. */
#include "../bench.h"

typedef struct {
  int height, index;
} Cell;

static int higher_first(const void *a, const void *b) {
  return ((const Cell *)b)->height - ((const Cell *)a)->height;
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  int cells = n * n, *height = NEW(int, cells);
  for (int x = 1; x <= n; x++)
    for (int y = 1; y <= n; y++)
      height[y - 1 + (x - 1) * n] =
          round(40 * x + 900 * sin(0.05 * y) * cos(0.03 * x)) + x * y % 17;

  double start = now(), *slope = NEW(double, cells);
  int *receiver = NEW(int, cells), *drained = NEW(int, cells);
  for (int j = 1; j < n - 1; j++)
    for (int i = 1; i < n - 1; i++) {
      int k = i + j * n, lowest = k;
      double steepest = 0;
      for (int dj = -1; dj <= 1; dj++)
        for (int di = -1; di <= 1; di++) {
          double drop = (height[k] - height[k + di + dj * n]) / (di && dj ? M_SQRT2 : 1);
          if (drop > steepest) steepest = drop, lowest = k + di + dj * n;
        }
      receiver[k] = lowest;
      slope[k] = steepest;
    }
  Cell *order = NEW(Cell, cells);
  for (int k = 0; k < cells; k++) order[k] = (Cell){height[k], k}, drained[k] = 1;
  qsort(order, cells, sizeof *order, higher_first);
  for (int r = 0; r < cells; r++) {
    int k = order[r].index;
    if (slope[k] > 0) drained[receiver[k]] += drained[k];
  }
  double wetness = 0;
  int flowing = 0, rivers = 0;
  for (int k = 0; k < cells; k++)
    if (slope[k] > 0) wetness += log(100.0 * drained[k] / slope[k]), flowing++;
  KEEP(wetness);
  double t = now() - start;

  for (int k = 0; k < cells; k++) rivers += drained[k] > 20;
  report(1000 * wetness / flowing + rivers, t);
}
