$(BUILD)/against_jit: $(BUILD)/obj/tests/bench/against_jit.o $(LIBRARY) | $(BUILD)/passfuzz_mlir_runtime.so
	@$(CC) $(CFLAGS) $(LDFLAGS) $< $(LIBRARY) $(LIBS) -o $@
