/* Biochemistry: the most hydrogen bonds that an RNA of n bases can fold into, after Nussinov. */
#include "../bench.h"

static int bonds(char a, char b) {
  if ((a == 'G' && b == 'C') || (a == 'C' && b == 'G')) return 3;
  if ((a == 'A' && b == 'U') || (a == 'U' && b == 'A')) return 2;
  return (a == 'G' && b == 'U') || (a == 'U' && b == 'G');
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  char *rna = NEW(char, n);
  for (int64_t k = 1; k <= n; k++) rna[k - 1] = "ACGU"[k * k * 7919 % 10007 / 3 % 4];

  double start = now();
  int *best = NEW(int, n *n);
  for (int span = 4; span < n; span++)
    for (int i = 0; i < n - span; i++) {
      int j = i + span, most = best[i + 1 + (j - 1) * n] + bonds(rna[i], rna[j]);
      for (int k = i; k < j; k++) {
        int split = best[i + k * n] + best[k + 1 + j * n];
        most = split > most ? split : most;
      }
      best[i + j * n] = most;
    }
  double t = now() - start;

  double sum = 0;
  for (int k = 0; k < n * n; k++) sum += best[k];
  report(sum, t);
}
