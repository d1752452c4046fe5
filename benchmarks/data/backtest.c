/* Finance: tries n moving-average rules on ten years of prices, with fees and drawdowns. */
#include "../bench.h"

enum { DAYS = 2520 };

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  double price[DAYS], change[DAYS - 1], total[DAYS], position[DAYS], gain[DAYS - 1], level = 0;
  for (int k = 1; k <= DAYS; k++) {
    level += 0.0002 + 0.002 * sin(k / 40.0) + 0.015 * (k * k * 131 % 2003 / 1001.0 - 1);
    price[k - 1] = 100 * exp(level);
  }
  for (int k = 0; k < DAYS - 1; k++) change[k] = (price[k + 1] - price[k]) / price[k];

  double start = now(), sum = 0;
  for (int trial = 1; trial <= n; trial++) {
    int fast = 2 + trial % 19, slow = 30 + trial % 101;
    double fee = 0.002 * trial / n, running = 0;
    for (int k = 0; k < DAYS; k++) total[k] = running += price[k];
    for (int k = 0; k < slow; k++) position[k] = 0;
    for (int k = slow; k < DAYS; k++)
      position[k] = (total[k] - total[k - fast]) / fast > (total[k] - total[k - slow]) / slow;
    double wealth = 1, peak = 0, drawdown = 0, mean = 0, squares = 0;
    for (int k = 0; k < DAYS - 1; k++) {
      gain[k] = position[k] * change[k] - fee * fabs(position[k + 1] - position[k]);
      mean += gain[k];
      wealth *= 1 + gain[k];
      peak = wealth > peak ? wealth : peak;
      double fall = 1 - wealth / peak;
      drawdown = fall > drawdown ? fall : drawdown;
    }
    mean /= DAYS - 1;
    for (int k = 0; k < DAYS - 1; k++) squares += (gain[k] - mean) * (gain[k] - mean);
    sum += sqrt(252) * mean / sqrt(squares / (DAYS - 2)) + drawdown;
  }
  KEEP(sum);
  double t = now() - start;

  report(sum, t);
}
