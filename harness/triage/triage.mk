$(BUILD)/obj/harness/triage/upstream.o: corpus/bugs/known.json harness/triage/mlir_passes.txt
