// Contexts work side by side, move between threads, and can be interrupted.
// RUN: %cc %s -o %t %link_capi -pthread && %t

#include "Inputs/check.h"

#include <pthread.h>
#include <stdatomic.h>

/// It keeps handle objects and a persistent count from call to call.
static const char counter[] =
    "function n = f(x)\npersistent maps\n"
    "for k = 1:2000, m = containers.Map(); m('self') = m; end\n"
    "maps{end + 1} = m;\nn = numel(maps);";

static void *countAlone(void *unused) {
  MatContext context = matContextCreate();
  MatValue f = compile(context, counter, "f", NULL);
  for (int k = 1; k <= 5; ++k)
    EXPECT(take(apply(f, matDoubleCreate(context, 0))) == k);
  matValueDestroy(f);
  matContextDestroy(context);
  return NULL;
}

static MatContext shared;
static atomic_bool hasStarted;

static void *callOnce(void *function) {
  matValueDestroy(apply(*(MatValue *)function, matDoubleCreate(shared, 1)));
  return NULL;
}

static void noteStart(const char *text, size_t length, void *unused) {
  hasStarted = true;
}

int main(void) {
  pthread_t threads[3];
  for (int k = 0; k < 3; ++k)
    pthread_create(&threads[k], NULL, countAlone, NULL);
  for (int k = 0; k < 3; ++k)
    pthread_join(threads[k], NULL);

  shared = matContextCreate();
  MatValue f = compile(shared, counter, "f", NULL);
  for (int k = 0; k < 3; ++k) {
    pthread_create(&threads[k], NULL, callOnce, &f);
    pthread_join(threads[k], NULL);
  }
  // An interrupt between calls stops nothing.
  matContextInterrupt(shared);
  EXPECT(take(apply(f, matDoubleCreate(shared, 1))) == 4);

  MatValue spin = compile(
      shared, "function x = g(x)\ndisp(1);\nwhile x, try, catch, end, end", "g",
      NULL);
  matContextSetOutput(shared, noteStart, NULL, NULL);
  pthread_create(&threads[0], NULL, callOnce, &spin);
  while (!hasStarted)
    sched_yield();
  matContextInterrupt(shared);
  pthread_join(threads[0], NULL);
  EXPECT(hasError(shared, "MATLAB:interrupt"));
  matValueDestroy(spin);
  matValueDestroy(f);
  matContextDestroy(shared);
}
