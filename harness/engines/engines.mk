# libFuzzer and AFL++; see docs/engines.md.
ENGINE_SOURCES := $(addprefix harness/engines/,entry_case.c entry_parser.c blocks.c compared.c afl_mutator.c)
SEPARATE_SOURCES += $(ENGINE_SOURCES)
ENGINE_PACKAGES := clang libclang-rt-dev llvm

# Only the compiler under test gives coverage: that of the parser and the oracle would reward
# programs for being new to them.
COVERED_SOURCES := $(filter src/analysis/% src/passes/% src/lower/% src/vm/%,$(ALL_SOURCES))
PARSER_SOURCES := $(filter src/ir/% src/support/%,$(ALL_SOURCES))
UNCOVERED_OBJECTS = $(filter-out $(COVERED_SOURCES:%.c=$(BUILD)/obj/%.o),$(LIBRARY_OBJECTS)) \
  $(addprefix $(BUILD)/obj/harness/engines/,entry_case.o blocks.o compared.o)
# Our hooks of comparisons replace the engines' own, also for the plugins that an entry loads.
hook = -Wl,--defsym=__sanitizer_$(1)=compared_$(2)
IGNORED_HOOKS := $(addprefix cov_trace_,switch const_cmp1 const_cmp2 cmp1 cmp2 cmp4 cmp8) \
  $(addprefix weak_hook_,memcmp strcmp strncmp)
COMPARISON_HOOKS := $(call hook,cov_trace_const_cmp4,note_32) $(call hook,cov_trace_const_cmp8,note_64) \
  $(foreach name,$(IGNORED_HOOKS),$(call hook,$(name),ignore))
# A call at each comparison is slow, so the analyses and the VM, which hardly look at a program's
# constants, make none.
COMPARING_SOURCES := $(filter src/passes/% src/lower/%,$(ALL_SOURCES))
ENGINE_CFLAGS = $(REQUIRED_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(FILE_CFLAGS) -MMD -MP
AFL_CLANG ?= afl-clang-fast

TRACED := -fsanitize-coverage=trace-cmp
$(patsubst %.c,$(BUILD)/obj/%.libfuzzer.o,$(filter-out $(COMPARING_SOURCES),$(COVERED_SOURCES))): TRACED :=
$(BUILD)/obj/%.libfuzzer.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "CC $< for libFuzzer"
	@$(CLANG) $(ENGINE_CFLAGS) -fsanitize-coverage=inline-8bit-counters,pc-table $(TRACED) -c $< -o $@

# AFL++'s compiler drops -fsanitize-coverage, but its runtime also counts the edges of plain clang.
AFL_COMPILER = AFL_QUIET=1 AFL_DONT_OPTIMIZE=1 $(AFL_CLANG)
$(COMPARING_SOURCES:%.c=$(BUILD)/obj/%.afl.o): AFL_COMPILER = $(CLANG) -fsanitize-coverage=trace-pc-guard,trace-cmp
$(BUILD)/obj/%.afl.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "CC $< for AFL++"
	@$(AFL_COMPILER) $(ENGINE_CFLAGS) -c $< -o $@

$(BUILD)/entry-libfuzzer: $(COVERED_SOURCES:%.c=$(BUILD)/obj/%.libfuzzer.o) $$(UNCOVERED_OBJECTS)
	@echo "LINK $@"
	@$(CLANG) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $(COMPARISON_HOOKS) -rdynamic $^ $(LIBS) -o $@

# With -fsanitize=fuzzer, AFL++ links its own driver, which runs the entry in persistent mode.
$(BUILD)/entry-afl: $(COVERED_SOURCES:%.c=$(BUILD)/obj/%.afl.o) $$(UNCOVERED_OBJECTS)
	@echo "LINK $@"
	@AFL_QUIET=1 $(AFL_CLANG) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $(COMPARISON_HOOKS) -rdynamic $^ $(LIBS) -o $@

$(BUILD)/entry-parser: $(PARSER_SOURCES:%.c=$(BUILD)/obj/%.libfuzzer.o) $(BUILD)/obj/harness/engines/entry_parser.o
	@echo "LINK $@"
	@$(CLANG) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $^ -lm -o $@

AFL_MUTATOR := $(BUILD)/passfuzz-afl-mutator.so
$(AFL_MUTATOR): $(addprefix $(BUILD)/obj/harness/engines/,afl_mutator.o compared.o) $(LIBRARY)
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-Bsymbolic $^ $(LIBS) -o $@

# For OSS-Fuzz, whose CC and CFLAGS instrument everything. The hooks must not call themselves.
$(BUILD)/obj/harness/engines/compared.o: override CFLAGS := -O2
$(BUILD)/oss-fuzz-case: $(COVERED_SOURCES:%.c=$(BUILD)/obj/%.o) $$(UNCOVERED_OBJECTS)
$(BUILD)/oss-fuzz-parser: $(PARSER_SOURCES:%.c=$(BUILD)/obj/%.o) $(BUILD)/obj/harness/engines/entry_parser.o
$(BUILD)/oss-fuzz-case: ENTRY_LIBS = $(COMPARISON_HOOKS) $(LIBS)
$(BUILD)/oss-fuzz-case $(BUILD)/oss-fuzz-parser:
	$(CXX) $(CXXFLAGS) $^ $(LIB_FUZZING_ENGINE) $(ENTRY_LIBS) -lm -Wl,--disable-new-dtags,-rpath,'$$ORIGIN/lib' -o $@

# SANITIZE=no builds the entries without sanitizers, beside the usual objects.
ifeq ($(SANITIZE),no)
ENGINE_BUILD := $(BUILD)
ENGINE_MAKE = $(MAKE)
else
ENGINE_BUILD = $(SANITIZED_BUILD)
ENGINE_MAKE = $(SANITIZED_MAKE)
endif
# With MLIR_OPT, the engines test that tool in place of the built-in compiler.
ifdef MLIR_OPT
CORPUS ?= passfuzz-corpus-mlir
SEEDS ?=
ENGINE_TARGET = --target mlir --tool "$(MLIR_OPT)"
ENTRY_TARGET = PASSFUZZ_TARGET=mlir PASSFUZZ_TOOL="$(MLIR_OPT)"
endif
CORPUS ?= passfuzz-corpus
SEEDS ?= $(wildcard corpus/programs corpus/regressions corpus/seeds)
ENGINE_SECONDS = $(or $(TIME),30)

.PHONY: libfuzzer afl libfuzzer-entry afl-entry fuzz-parser minimize-corpus
libfuzzer-entry:
	@$(NEED) $(BUILD_PACKAGES) $(ENGINE_PACKAGES)
	@+$(ENGINE_MAKE) all $(ENGINE_BUILD)/entry-libfuzzer

afl-entry:
	@$(NEED) $(BUILD_PACKAGES) $(ENGINE_PACKAGES) afl++
	@$(MAKE) $(AFL_MUTATOR)
	@+$(ENGINE_MAKE) all $(ENGINE_BUILD)/entry-afl

afl: MUTATOR_OPTION = --mutator $(abspath $(AFL_MUTATOR))
libfuzzer afl: %: %-entry
	@$(ENGINE_BUILD)/passfuzz engine $@ $(ENGINE_BUILD)/entry-$@ $(SEEDS) $(MUTATOR_OPTION) --time $(ENGINE_SECONDS) \
	  --db "$(or $(DB),passfuzz.db)" --corpus "$(CORPUS)" $(if $(PLUGIN),--plugin "$(PLUGIN)") $(ENGINE_TARGET) $(OPTIONS)

fuzz-parser:
	@$(NEED) $(BUILD_PACKAGES) $(ENGINE_PACKAGES)
	@+$(ENGINE_MAKE) $(ENGINE_BUILD)/entry-parser
	@mkdir -p "$(CORPUS)-parser"
	$(ENGINE_BUILD)/entry-parser -max_total_time=$(ENGINE_SECONDS:s=) -max_len=2048 -timeout=10 -verbosity=0 \
	  -print_final_stats=1 "$(CORPUS)-parser" $(SEEDS)

# The old folder goes only once the new one is whole.
minimize-corpus: libfuzzer-entry
	@rm -rf "$(CORPUS).new" && mkdir "$(CORPUS).new"
	$(ENTRY_TARGET) PASSFUZZ_PLUGINS="$(PLUGIN)" $(ENGINE_BUILD)/entry-libfuzzer -merge=1 -use_counters=0 -verbosity=0 "$(CORPUS).new" "$(CORPUS)"
	@for file in "$(CORPUS).new"/*; do mv "$$file" "$$file.pir"; done
	@rm -r "$(CORPUS)" && mv "$(CORPUS).new" "$(CORPUS)"
