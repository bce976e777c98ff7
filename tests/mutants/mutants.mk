# Automatic mutants of the passes; see docs/faults.md.
.PHONY: mutants
mutants:
	@$(NEED) $(BUILD_PACKAGES) python3
	@$(MAKE) all $(BUILD)/obj/tests/mutants/hunt.o
	@PASSFUZZ_BUILD=$(BUILD) python3 -B tests/mutants/run.py $(ONLY) --libraries='$(LDFLAGS) $(LIBS)' \
	  $(if $(COUNT),--count $(COUNT)) $(if $(PROGRAMS),--programs $(PROGRAMS)) $(if $(SEED),--seed $(SEED))
