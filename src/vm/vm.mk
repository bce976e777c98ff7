# The kernels mark their loops with `omp simd`, which needs no run-time library; clang would warn of
# those that call the math library and stay scalar. -g1 keeps so many small functions quick to build.
$(BUILD)/obj/src/vm/kernels%.o: FILE_CFLAGS := -fopenmp-simd -fno-trapping-math -Wno-pass-failed -g1
