// Blame by disabling passes. XLA has one fixed pipeline, so the search is over which of its passes
// may run: the guilty one is the last of the shortest stretch of the registry that still fails.
#include "harness/targets/xla/xla.h"

#include <stdio.h>

static const char *find_culprit(Checker *checker, const Case *c, ItemSet items,
                                const Failure *failure) {
  const Target *target = checker->target;
  ItemSet settings = items & ITEMS(XLA_QUICK_CODEGEN, XLA_FIRST_PASS);
  ItemSet enabled = xla_enabled(target, items), quick = ITEM(XLA_QUICK_CODEGEN);
  if (!enabled || framework_fails_alike(checker, c, settings, failure)) {
    if (framework_fails_alike(checker, c, settings ^ quick, failure))
      return items & ITEM(XLA_VMAP) && !framework_fails_alike(checker, c, quick, failure)
                 ? "vmap"
                 : "lowering";
    return settings & quick ? "quick-codegen" : "codegen";
  }
  // The passes before `failing` are enough, and those before `passing` are not.
  uint32_t passing = (uint32_t)__builtin_ctzll(enabled);
  uint32_t failing = 64 - (uint32_t)__builtin_clzll(enabled);
  while (failing - passing > 1) {
    uint32_t middle = (passing + failing) / 2;
    ItemSet tried = enabled & ITEMS(0, middle);
    bool fails = tried != (enabled & ITEMS(0, passing)) &&
                 (tried == (enabled & ITEMS(0, failing)) ||
                  framework_fails_alike(checker, c, settings | tried, failure));
    *(fails ? &failing : &passing) = middle;
  }
  return target->registry.passes[passing]->name;
}

void xla_blame(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  (void)reduced;
  if (strcmp(failure->culprit, CULPRIT_XLA_IMPORT) == 0)
    return;
  ItemSet items = framework_items(checker->target, &checker->scratch, c->passes);
  snprintf(failure->culprit, sizeof failure->culprit, "%s",
           find_culprit(checker, c, items, failure));
}
