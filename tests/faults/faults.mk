# The fault benchmark and the campaign's line coverage; see docs/faults.md.
TEST_PACKAGES += patch

.PHONY: faults grouping coverage
faults:
	@$(NEED) $(BUILD_PACKAGES) python3 patch
	@$(MAKE) all
	@PASSFUZZ_BUILD=$(BUILD) python3 -B tests/faults/run.py $(ONLY) $(if $(ENGINE),--engine $(ENGINE)) \
	  $(if $(RUNS),--runs $(RUNS)) $(if $(TIME),--time $(TIME:s=)) $(if $(SOAK),--soak $(SOAK:s=)) \
	  $(if $(RATE),--rate $(RATE)) $(if $(SEED),--seed $(SEED)) $(if $(JOBS),--jobs $(JOBS)) $(if $(ALL),--all)

grouping:
	@$(NEED) $(BUILD_PACKAGES) python3 patch
	@$(MAKE) all
	@PASSFUZZ_BUILD=$(BUILD) python3 -B tests/faults/grouping.py $(ONLY) $(if $(MLIR_OPT),--mlir $(MLIR_OPT)) \
	  $(if $(TIME),--time $(TIME:s=)) $(if $(SINGLES),--singles $(SINGLES)) $(if $(PAIRS),--pairs $(PAIRS)) \
	  $(if $(SEED),--seed $(SEED)) $(if $(JOBS),--jobs $(JOBS))

coverage:
	@$(NEED) $(BUILD_PACKAGES) python3
	@$(MAKE) all BUILD=$(BUILD)/coverage CFLAGS='-O0 --coverage'
	@PASSFUZZ_BUILD=$(BUILD)/coverage python3 -B tests/faults/coverage.py $(if $(COUNT),--count $(COUNT)) \
	  $(if $(MISSED),--missed)
