/* Robotics: a six-joint arm follows n points of a circle, by damped least squares. */
#include "../bench.h"

typedef struct {
  double a[6], d[6], twist[6];
} Arm;

static void kinematics(const Arm *arm, const double *q, double *restrict tip, double J[6][3]) {
  double T[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}, spin[6][3], origin[6][3];
  for (int j = 0; j < 6; j++) {
    for (int i = 0; i < 3; i++) spin[j][i] = T[8 + i], origin[j][i] = T[12 + i];
    double c = cos(q[j]), s = sin(q[j]), ca = cos(arm->twist[j]), sa = sin(arm->twist[j]);
    double A[4][4] = {{c, s, 0, 0},
                      {-s * ca, c * ca, sa, 0},
                      {s * sa, -c * sa, ca, 0},
                      {arm->a[j] * c, arm->a[j] * s, arm->d[j], 1}};
    double next[16] = {0};
    for (int col = 0; col < 4; col++)
      for (int l = 0; l < 4; l++)
        for (int i = 0; i < 4; i++) next[i + 4 * col] += T[i + 4 * l] * A[col][l];
    memcpy(T, next, sizeof T);
  }
  memcpy(tip, T + 12, 3 * sizeof *tip);
  for (int j = 0; j < 6; j++)
    for (int i = 0; i < 3; i++) {
      int u = (i + 1) % 3, v = (i + 2) % 3;
      J[j][i] = spin[j][u] * (tip[v] - origin[j][v]) - spin[j][v] * (tip[u] - origin[j][u]);
    }
}

/* Overwrites b with M \ b, where M is positive definite. */
static void solve(double M[3][3], double *b) {
  for (int k = 0; k < 3; k++)
    for (int i = k + 1; i < 3; i++) {
      double factor = M[i][k] / M[k][k];
      for (int j = k + 1; j < 3; j++) M[i][j] -= factor * M[k][j];
      b[i] -= factor * b[k];
    }
  for (int i = 2; i >= 0; i--) {
    for (int j = i + 1; j < 3; j++) b[i] -= M[i][j] * b[j];
    b[i] /= M[i][i];
  }
}

int main(int argc, char **argv) {
  int n = size_arg(argc, argv);
  Arm arm = {{0, 0.43, 0.39}, {0.09, 0, 0, 0.11, 0.09, 0.08}, {M_PI_2, 0, 0, M_PI_2, -M_PI_2, 0}};
  const double home[6] = {0.3, -0.8, 1.2, 0.2, 0.5, 0};

  double start = now(), q[6], travel = 0;
  memcpy(q, home, sizeof q);
  for (int k = 1; k <= n; k++) {
    double miss[3] = {0.5 + 0.1 * cos(0.05 * k), 0.1 * sin(0.05 * k), 0.1};
    double tip[3], J[6][3], M[3][3] = {0}, squares = 0;
    kinematics(&arm, q, tip, J);
    for (int a = 0; a < 3; a++) {
      for (int b = 0; b < 3; b++)
        for (int j = 0; j < 6; j++) M[a][b] += J[j][a] * J[j][b];
      M[a][a] += 0.01;
      miss[a] -= tip[a];
    }
    solve(M, miss);
    for (int j = 0; j < 6; j++) {
      double dq =
          J[j][0] * miss[0] + J[j][1] * miss[1] + J[j][2] * miss[2] + 0.01 * (home[j] - q[j]);
      q[j] += dq;
      squares += dq * dq;
    }
    travel += sqrt(squares);
  }
  KEEP(travel);
  double t = now() - start;

  report(travel, t);
}
