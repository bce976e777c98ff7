BENCH_NEEDS += $(BUILD)/time_passes

$(BUILD)/time_passes: $(BUILD)/obj/tests/bench/time_passes.o $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) $< -Wl,--whole-archive $(LIBRARY) -Wl,--no-whole-archive $(LIBS) -o $@
