# `make lint` needs clang-format, clang-tidy, shellcheck, ruff, mypy and actionlint on PATH.
C_FILES = $(shell find src oracle harness tests docs -name '*.[ch]')
SHELL_FILES = .ci/run tests/need-packages $(shell find harness tests docs -name '*.sh')

.PHONY: lint lint-format lint-scripts
lint: lint-format lint-scripts $$(patsubst %.c,$(BUILD)/tidy/%.ok,$$(filter %.c,$$(C_FILES)))

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-scripts:
	shellcheck $(SHELL_FILES)
	ruff check --no-cache .
	ruff format --no-cache --check .
	mypy --strict --ignore-missing-imports --cache-dir=$(BUILD)/mypy harness/targets/worker docs/bug_tables.py docs/add_bug.py
	actionlint docs/examples/github/*.yml

# It runs clang's own warnings too. The analyzer's default depth would not fit CI's time.
$(BUILD)/tidy/%.ok: %.c .clang-tidy $(shell find src oracle harness tests -name '*.h')
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(REQUIRED_CFLAGS) -Iharness/plugin -fopenmp-simd -Werror -fno-caret-diagnostics \
	  -Xclang -analyzer-config -Xclang max-nodes=5000
	@touch $@
