# What stablehlo_suite.py runs.
.PHONY: stablehlo-reader
stablehlo-reader: all $(BUILD)/read_stablehlo

$(BUILD)/read_stablehlo: $(BUILD)/obj/tests/bench/read_stablehlo.o $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@
