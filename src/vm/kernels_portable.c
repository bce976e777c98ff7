#define DENSE
#define DENSE_CELLS 2
#define DENSE_NAME "portable"
#include "src/vm/kernels_dense.h"

const Kernels *kernels_portable(void) {
  return &dense_kernels;
}
