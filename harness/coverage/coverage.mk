# The library that is preloaded into a compiler, so it is built without the sanitizers that CFLAGS
# may name. Its breakpoints are those of x86-64.
PROBE_SOURCES := $(wildcard harness/coverage/preload/*.c)
SEPARATE_SOURCES += $(PROBE_SOURCES)

ifeq ($(shell uname -m),x86_64)
BUILD_PACKAGES += libzydis-dev
all: $(BUILD)/passfuzz_coverage.so
INSTALLED_MODULES += $(BUILD)/passfuzz_coverage.so
endif

$(BUILD)/passfuzz_coverage.so: $(PROBE_SOURCES) harness/coverage/elf_file.c \
  $(wildcard harness/coverage/*.h harness/coverage/preload/*.h)
	@mkdir -p $(@D)
	@$(CC) $(REQUIRED_CFLAGS) $(if $(WERROR),-Werror) -O2 -g -fvisibility=hidden -shared -static-libgcc \
	  -Wl,-z,now $(filter %.c,$^) -lZydis -ldl -o $@
