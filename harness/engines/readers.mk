# `make fuzz-readers`: libFuzzer on the readers of lit files, MLIR, StableHLO and ONNX.
SEPARATE_SOURCES += harness/engines/entry_readers.c
READER_SOURCES := $(filter $(addprefix harness/targets/,mlir/syntax/% mlir/read/% xla/read/% onnx/read/% \
  mlir/files/lit.c mlir/files/test_file.c mlir/passes/flags.c),$(ALL_SOURCES))

$(BUILD)/entry-readers: $(READER_SOURCES:%.c=$(BUILD)/obj/%.libfuzzer.o) \
  $(BUILD)/obj/harness/engines/entry_readers.o $(LIBRARY)
	@echo "LINK $@"
	@$(CLANG) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $^ $(LIBS) -o $@

.PHONY: fuzz-readers
fuzz-readers:
	@$(NEED) $(BUILD_PACKAGES) $(ENGINE_PACKAGES)
	@+$(ENGINE_MAKE) $(ENGINE_BUILD)/entry-readers
	@mkdir -p "$(CORPUS)-readers"
	$(ENGINE_BUILD)/entry-readers -max_total_time=$(ENGINE_SECONDS:s=) -max_len=8192 -timeout=10 -verbosity=0 \
	  -only_ascii=1 -print_final_stats=1 "$(CORPUS)-readers" tests/fixtures/readers
