# MLIR's runner loads this library, so it is built without the sanitizers that CFLAGS may name. It
# lies beside the program, or in ../lib/passfuzz/ once that is installed.
SEPARATE_SOURCES += harness/targets/mlir/jit/runtime.c
TEST_PACKAGES += mlir-19-tools
BENCH_PACKAGES += mlir-19-tools

all: $(BUILD)/passfuzz_mlir_runtime.so
INSTALLED_MODULES += $(BUILD)/passfuzz_mlir_runtime.so

$(BUILD)/passfuzz_mlir_runtime.so: harness/targets/mlir/jit/runtime.c
	@mkdir -p $(@D)
	@$(CC) $(REQUIRED_CFLAGS) -O2 -fPIC -shared $< -lm -o $@
