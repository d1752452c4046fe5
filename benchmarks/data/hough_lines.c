/* Computer vision: finds the strongest line in each of n frames, by Sobel edges and Hough votes. */
#include "../bench.h"

enum { W = 320, H = 240, ANGLES = 36, RHOS = 801 };

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  static int picture[W][H], votes[ANGLES * RHOS], cosines[ANGLES], sines[ANGLES];
  for (int a = 0; a < ANGLES; a++) {
    double theta = (0.5 + 5 * a) * M_PI / 180;
    cosines[a] = round(1024 * cos(theta));
    sines[a] = round(1024 * sin(theta));
  }

  double start = now(), sum = 0;
  for (int frame = 1; frame <= n; frame++) {
    for (int x = 1; x <= W; x++)
      for (int y = 1; y <= H; y++)
        picture[x - 1][y - 1] = x * y % 13 + 90 * (2 * y > x + 7 * frame % 150);
    for (int x = 199; x < 280; x++)
      for (int y = 59; y < 120; y++) picture[x][y] = 200;
    memset(votes, 0, sizeof votes);
    for (int col = 1; col < W - 1; col++) {
      const int *l = picture[col - 1], *c = picture[col], *r = picture[col + 1];
      bool edge[H];
      for (int i = 1; i < H - 1; i++) {
        int gx = r[i - 1] + 2 * r[i] + r[i + 1] - l[i - 1] - 2 * l[i] - l[i + 1];
        int gy = l[i + 1] + 2 * c[i + 1] + r[i + 1] - l[i - 1] - 2 * c[i - 1] - r[i - 1];
        edge[i] = gx * gx + gy * gy > 200 * 200;
      }
      for (int row = 1; row < H - 1; row++)
        if (edge[row])
          for (int a = 0; a < ANGLES; a++)
            votes[((col * cosines[a] + row * sines[a]) >> 10) + 400 + a * RHOS]++;
    }
    int where = 0, most = 0;
    for (int k = 0; k < ANGLES * RHOS; k++)
      if (votes[k] > most) most = votes[k], where = k;
    sum += most + 3 * (where % RHOS + 1) + 7 * (where / RHOS + 1);
  }
  KEEP(sum);
  double t = now() - start;

  report(sum, t);
}
