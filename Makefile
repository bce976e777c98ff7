# `make` builds build/passfuzz and installs nothing. README.md lists the other targets.

VERSION := 0.3.0
BUILD ?= build
CFLAGS ?= -O2 -g
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL)$(filter -j%,$(MAKEFLAGS)),0)
MAKEFLAGS += -j$(shell nproc)
endif

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2
# Floats round after each op, so the compiler must not contract them. The objects also go into
# shared libraries.
REQUIRED_CFLAGS := -std=c17 -D_GNU_SOURCE -I. -fPIC -fno-semantic-interposition -ffp-contract=off -fno-math-errno $(WARNINGS)
COMPILE = $(CC) $(REQUIRED_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(FILE_CFLAGS) $(if $(WERROR),-Werror) -MMD -MP
LIBS := -lsqlite3 -ljansson -ldl -lm

# Debian's names of what the build and the tests need. Each part adds its own.
BUILD_PACKAGES := gcc libc6-dev libsqlite3-dev libjansson-dev libdw-dev libxxhash-dev
TEST_PACKAGES := libcmocka-dev python3 sqlite3
NEED := tests/need-packages

# A second build, with ASan and UBSan.
SANITIZED_BUILD := $(BUILD)/sanitized
SANITIZED_MAKE = $(MAKE) BUILD=$(SANITIZED_BUILD) CC='$(CLANG)' \
  CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'
CLANG ?= clang

PROGRAM := $(BUILD)/passfuzz
LIBRARY := $(BUILD)/libpassfuzz.a

.PHONY: all fuzz test test-sanitized run-tests clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
all: $(PROGRAM)

# A part with its own rules has a .mk file beside its sources. It may add to SEPARATE_SOURCES (kept
# out of the library), TEST_NEEDS (built before the tests), LIBS and the package lists.
SEPARATE_SOURCES := harness/cli/main.c
TEST_NEEDS :=
ALL_SOURCES := $(sort $(shell find src oracle harness -name '*.c'))
LIBRARY_SOURCES = $(filter-out $(SEPARATE_SOURCES),$(ALL_SOURCES))
LIBRARY_OBJECTS = $(LIBRARY_SOURCES:%.c=$(BUILD)/obj/%.o) $(BUILD)/obj/version.o
include $(sort $(shell find src oracle harness tests docs -name '*.mk'))

# Rewrites a file only when its text changes, so that what depends on it is not remade in vain.
record = mkdir -p $(@D) && printf '%s\n' '$(subst ','\'',$(1))' | { cmp -s - $@ || printf '%s\n' '$(subst ','\'',$(1))' > $@; }

$(BUILD)/flags: FORCE
	@$(call record,$(CC) $(REQUIRED_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS))

$(BUILD)/sources: FORCE
	@$(call record,$(LIBRARY_SOURCES))

COMMIT := $(shell cat .commit 2>/dev/null || git rev-parse --short=12 HEAD 2>/dev/null || echo unknown)
$(BUILD)/version.c: FORCE
	@$(call record,const char passfuzz_version[] = "$(VERSION)"; const char passfuzz_commit[] = "$(COMMIT)";)

$(BUILD)/obj/version.o: $(BUILD)/version.c $(BUILD)/flags
	@mkdir -p $(@D)
	@$(COMPILE) -c $< -o $@

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -c $< -o $@

$(LIBRARY): $(LIBRARY_OBJECTS) $(BUILD)/sources
	@rm -f $@
	@$(AR) qcs $@ $(LIBRARY_OBJECTS)

# Loading SQLite as a shared library would take a sixth of a short command's time.
# PROGRAM_SQLITE=-lsqlite3 does so all the same.
PROGRAM_SQLITE ?= -l:libsqlite3.a -Wl,--exclude-libs,libsqlite3.a

# The program exports its symbols to the plugins and modules that it loads.
$(PROGRAM): $(BUILD)/obj/harness/cli/main.o $(LIBRARY_OBJECTS) $(BUILD)/sources
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -rdynamic $(filter %.o,$^) $(LIBS:-lsqlite3=$(PROGRAM_SQLITE)) -o $@

fuzz:
	@$(NEED) $(BUILD_PACKAGES)
	@$(MAKE) all
	$(PROGRAM) fuzz --time $(or $(TIME),10s) --db $(or $(DB),passfuzz.db)

# Each tests/unit/*_test.c is a cmocka program; the other files there are their shared helpers.
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
UNIT_HELPERS := $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %_test.c,$(wildcard tests/unit/*.c)))
$(BUILD)/tests/unit/%: $(BUILD)/obj/tests/unit/%.o $(UNIT_HELPERS) $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -rdynamic $^ $(LIBS) -lcmocka -o $@

test:
	@$(NEED) $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(MAKE) run-tests

test-sanitized:
	@$(NEED) $(BUILD_PACKAGES) $(TEST_PACKAGES) $(ENGINE_PACKAGES)
	@+$(SANITIZED_MAKE) run-tests

run-tests: all $(UNIT_TESTS) $(TEST_NEEDS)
	@PASSFUZZ_BUILD=$(BUILD) python3 -B tests/run.py $(ONLY)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
