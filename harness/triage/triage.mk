# The assembler includes these, so neither the compiler's list of dependencies nor ccache sees them.
$(BUILD)/obj/harness/targets/listed_bugs.o: corpus/bugs/known.json
$(BUILD)/obj/harness/triage/upstream.o: harness/triage/mlir_passes.txt
$(BUILD)/obj/harness/targets/listed_bugs.o $(BUILD)/obj/harness/triage/upstream.o: private FILE_CFLAGS = \
  -frandom-seed=$(firstword $(shell cat $(filter %.json %.txt,$^) | cksum))
