#include "src/vm/kernels.h"

#ifdef __x86_64__
#define DENSE __attribute__((target("avx512f,avx512dq,avx512vl,avx512bw")))
#define DENSE_CELLS 8
#define DENSE_NAME "avx512"
#include "src/vm/kernels_dense.h"
#include "src/vm/x86.h"
#endif

const Kernels *kernels_avx512(void) {
#ifdef __x86_64__
  // Every processor with these has VL too, for whose bit glibc's test shifts too far.
  if (X86_HAS(AVX512F, "avx512f") && X86_HAS(AVX512DQ, "avx512dq") && X86_HAS(AVX512BW, "avx512bw"))
    return &dense_kernels;
#endif
  return NULL;
}
