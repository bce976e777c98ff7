# The Python workers lie beside the program, or in ../lib/passfuzz/ once it is installed.
WORKER_SCRIPTS := $(wildcard harness/targets/worker/*.py)

all: $(WORKER_SCRIPTS:harness/targets/worker/%=$(BUILD)/%)

$(BUILD)/passfuzz_%.py: harness/targets/worker/passfuzz_%.py
	@mkdir -p $(@D)
	@cp $< $@
