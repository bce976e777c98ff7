# The kernels mark their loops with `omp simd`, which needs no run-time library. Tracking the
# variables of so many small functions would double the time that they take to compile.
$(BUILD)/obj/src/vm/kernels%.o: FILE_CFLAGS := -fopenmp-simd -fno-trapping-math -g1
