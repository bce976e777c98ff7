#include "src/vm/kernels.h"

#ifdef __x86_64__
#define DENSE __attribute__((target("avx512f,avx512dq,avx512vl,avx512bw")))
#define DENSE_CELLS 8
#define DENSE_NAME "avx512"
#include "src/vm/kernels_dense.h"
#endif

const Kernels *kernels_avx512(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw"))
    return &dense_kernels;
#endif
  return NULL;
}
