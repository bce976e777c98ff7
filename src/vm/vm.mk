# gcc would move small structs as vectors just after writing their fields, which stalls the processor.
$(BUILD)/obj/src/vm/%.o $(BUILD)/obj/src/lower/%.o: FILE_CFLAGS := -fno-tree-slp-vectorize

# The kernels mark their loops with `omp simd`, which needs no run-time library; clang would warn of
# those that call the math library and stay scalar. -g1 keeps so many small functions quick to build.
$(BUILD)/obj/src/vm/kernels%.o: FILE_CFLAGS := -fopenmp-simd -fno-trapping-math -Wno-pass-failed -g1
