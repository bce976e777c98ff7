# The Z3 module is built where Z3's header is, and only `prove` and `fuzz --prove` load it.
Z3_SOURCES := $(wildcard oracle/smt/z3/*.c)
Z3_OBJECTS := $(Z3_SOURCES:%.c=$(BUILD)/obj/%.o)
Z3_MODULE := $(BUILD)/passfuzz-z3.so
SEPARATE_SOURCES += $(Z3_SOURCES)
TEST_PACKAGES += libz3-dev
BENCH_PACKAGES += libz3-dev

ifeq ($(shell $(CC) $(CPPFLAGS) -E -include z3.h -x c /dev/null >/dev/null 2>&1 && echo found),found)
all: $(Z3_MODULE)
INSTALLED_MODULES += $(Z3_MODULE)
endif

$(Z3_OBJECTS): FILE_CFLAGS += -fPIC
$(Z3_MODULE): $(Z3_OBJECTS)
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared $^ -lz3 -lm -o $@

# The tests find the module as the program does, beside themselves.
$(addprefix $(BUILD)/tests/unit/,smt_test prove_test prove_wide_test): | $(BUILD)/tests/unit/passfuzz-z3.so
$(BUILD)/tests/unit/passfuzz-z3.so: $(Z3_MODULE)
	@mkdir -p $(@D)
	@cp $< $@
