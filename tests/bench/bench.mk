# Parts add the peers that they time to BENCH_PACKAGES, and what they build to BENCH_NEEDS.
BENCH_PACKAGES += python3 binaryen luajit

BENCH_NEEDS += $(BUILD)/tests/faulty_passes.so

.PHONY: bench
bench:
	@$(NEED) $(BUILD_PACKAGES) $(BENCH_PACKAGES)
	@$(MAKE) all $(BENCH_NEEDS)
	@PASSFUZZ_BUILD=$(BUILD) python3 -B tests/bench/run.py $(ONLY)
