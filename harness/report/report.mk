# The assembler includes these, so the compiler's own list of dependencies misses them.
$(BUILD)/obj/harness/report/page.o: $(addprefix harness/report/,page.html page.css) \
  $(wildcard harness/report/*.js)
