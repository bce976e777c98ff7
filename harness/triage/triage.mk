# The assembler includes these, so neither the compiler's list of dependencies nor ccache sees them.
UPSTREAM_DATA := corpus/bugs/known.json harness/triage/mlir_passes.txt
$(BUILD)/obj/harness/triage/upstream.o: $(UPSTREAM_DATA)
$(BUILD)/obj/harness/triage/upstream.o: private FILE_CFLAGS = \
  -frandom-seed=$(firstword $(shell cat $(UPSTREAM_DATA) | cksum))
