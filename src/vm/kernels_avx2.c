#include "src/vm/kernels.h"

#ifdef __x86_64__
#define DENSE __attribute__((target("avx2")))
#define DENSE_CELLS 4
#define DENSE_NAME "avx2"
#include "src/vm/kernels_dense.h"
#include "src/vm/x86.h"
#endif

const Kernels *kernels_avx2(void) {
#ifdef __x86_64__
  if (X86_HAS(AVX2, "avx2"))
    return &dense_kernels;
#endif
  return NULL;
}
