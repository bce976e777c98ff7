BENCH_NEEDS += $(BUILD)/time_oracle $(BUILD)/time_proofs $(BUILD)/time_vm $(BUILD)/tests/unit/smt_test
BENCH_PACKAGES += libcmocka-dev

$(BUILD)/time_oracle $(BUILD)/time_proofs $(BUILD)/time_vm: $(BUILD)/%: $(BUILD)/obj/tests/bench/%.o $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) -rdynamic $< -Wl,--whole-archive $(LIBRARY) -Wl,--no-whole-archive $(LIBS) -o $@
