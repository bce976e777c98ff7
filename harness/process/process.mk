# The library that makes a fork server of another program. That program loads it, so it is built
# without the sanitizers that CFLAGS may name.
PRELOAD := $(BUILD)/passfuzz_preload.so
PRELOAD_SOURCES := $(wildcard harness/process/preload/*.c)
SEPARATE_SOURCES += $(PRELOAD_SOURCES)
INSTALLED_MODULES += $(PRELOAD)
all: $(PRELOAD)

$(PRELOAD): $(PRELOAD_SOURCES) $(wildcard harness/process/preload/*.h)
	@mkdir -p $(@D)
	@$(CC) $(REQUIRED_CFLAGS) -O2 -shared -Wl,-z,now $(PRELOAD_SOURCES) -ldl -o $@
