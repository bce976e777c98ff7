# install, uninstall, dist and deb. Parts add the modules that they build to INSTALLED_MODULES.
PREFIX ?= /usr/local
PACKAGE := $(BUILD)/package
SEPARATE_SOURCES += harness/packaging/describe.c
PACKAGED := $(addprefix $(PACKAGE)/,libpassfuzz.a passfuzz.pc passfuzz.1 passfuzz.bash)
TEST_NEEDS += $(PACKAGE)/passfuzz.1 $(PACKAGE)/passfuzz.bash
TEST_PACKAGES += groff-base g++ pkgconf

# The list of objects is not complete until every .mk file has been read; $(LIBRARY) stands for it.
$(PACKAGE)/describe: $(BUILD)/obj/harness/packaging/describe.o $(LIBRARY)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $< $(LIBRARY_OBJECTS) $(LIBS) -o $@

$(PACKAGE)/passfuzz.1: $(PACKAGE)/describe
	@$< man > $@

$(PACKAGE)/passfuzz.bash: $(PACKAGE)/describe harness/packaging/completion.bash
	@$< bash > $@
	@cat harness/packaging/completion.bash >> $@

$(PACKAGE)/passfuzz.pc: harness/packaging/passfuzz.pc.in Makefile
	@mkdir -p $(@D)
	@sed -e 's|@VERSION@|$(VERSION)|' -e 's|@LIBS@|$(LIBS)|' $< > $@

# With main in it, so that linking it with a file of passes gives a whole program.
$(PACKAGE)/libpassfuzz.a: $(LIBRARY) $(BUILD)/obj/harness/cli/main.o
	@mkdir -p $(@D)
	@cp $< $@
	@$(AR) qs $@ $(BUILD)/obj/harness/cli/main.o

INSTALL_ROOT = '$(subst ','\'',$(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX)))'

# Applies $(1) to each mode, file and place. The program finds lib/passfuzz from its own folder.
define each_installed
	@$(call $(1),755,$(PROGRAM),bin/passfuzz)
	@$(call $(1),644,$(PACKAGE)/libpassfuzz.a,lib/libpassfuzz.a)
	@$(call $(1),644,harness/plugin/passfuzz.h,include/passfuzz.h)
	@$(call $(1),644,$(PACKAGE)/passfuzz.pc,lib/pkgconfig/passfuzz.pc)
	@$(call $(1),644,$(PACKAGE)/passfuzz.1,share/man/man1/passfuzz.1)
	@$(call $(1),644,$(PACKAGE)/passfuzz.bash,share/bash-completion/completions/passfuzz)
endef
install_file = install -D -m $(1) $(2) $(INSTALL_ROOT)/$(3)
remove_file = rm -f $(INSTALL_ROOT)/$(3)

.PHONY: install uninstall dist deb
install: all $(PACKAGED)
	$(call each_installed,install_file)
	@install -D -m 644 -t $(INSTALL_ROOT)/lib/passfuzz $(WORKER_SCRIPTS) $(INSTALLED_MODULES)
	@for file in $(wildcard *.md LICENSE*) $$(find docs corpus/programs -type f); do \
	  mode=644; [ ! -x "$$file" ] || mode=755; \
	  install -D -m $$mode "$$file" $(INSTALL_ROOT)/share/doc/passfuzz/"$$file" || exit; \
	done
	@echo Installed $(INSTALL_ROOT)/bin/passfuzz

uninstall:
	$(call each_installed,remove_file)
	@rm -rf $(INSTALL_ROOT)/lib/passfuzz $(INSTALL_ROOT)/share/doc/passfuzz

dist:
	@[ -e .git ] || { echo "make dist packs the last commit, so it needs a git checkout" >&2; exit 2; }
	@git diff --quiet HEAD || echo "make dist leaves out the changes that are not committed" >&2
	@mkdir -p $(BUILD)
	git archive --prefix=passfuzz-$(VERSION)/ --add-virtual-file=passfuzz-$(VERSION)/.commit:$(COMMIT) \
	  -o $(BUILD)/passfuzz-$(VERSION).tar.gz HEAD

deb:
	@$(NEED) $(BUILD_PACKAGES) dpkg-dev
	@rm -rf $(PACKAGE)/stage
	@$(MAKE) install PREFIX=/usr DESTDIR=$(PACKAGE)/stage
	@harness/packaging/make-deb $(PACKAGE)/stage $(VERSION) $(BUILD)
