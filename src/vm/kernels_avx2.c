#include "src/vm/kernels.h"

#ifdef __x86_64__
#define DENSE __attribute__((target("avx2")))
#define DENSE_CELLS 4
#define DENSE_NAME "avx2"
#include "src/vm/kernels_dense.h"
#endif

const Kernels *kernels_avx2(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2"))
    return &dense_kernels;
#endif
  return NULL;
}
