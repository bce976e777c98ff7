#include "harness/report/reproducers.h"

#include "harness/store/printable.h"
#include "harness/targets/targets.h"

#include <stdio.h>

// Each is some kilobytes, and takes a run of the oracle.
enum { MOST_REPRODUCERS = 2000 };

static Checker *checker_for(Reproducers *all, const TargetClass *class) {
  for (uint32_t i = 0; i < all->checkers.count; i++)
    if (all->checkers.at[i]->target->class == class)
      return all->checkers.at[i];
  Target *target = ARENA_ARRAY(&all->arena, Target, 1);
  Checker *checker = ARENA_ARRAY(&all->arena, Checker, 1);
  Diag diag;
  if (!target_open(target, &(TargetOptions){.name = class->name, .offline = true}, &diag))
    return NULL;
  if (!checker_init(checker, target, &diag)) {
    target_close(target);
    return NULL;
  }
  VEC_PUSH(&all->arena, &all->checkers, checker);
  return checker;
}

static Failure stored_failure(Arena *arena, const json_t *finding, const Case *c) {
  Failure failure;
  failure_set(&failure, failure_kind_named(row_text(finding, "kind")), row_text(finding, "pass"),
              row_text(finding, "signature"), "%s", row_text(finding, "detail"));
  snprintf(failure.rewrite, sizeof failure.rewrite, "%s", row_text(finding, "rewrite"));
  failure.input = finding_input_index(arena, finding, c);
  return failure;
}

Reproducer reproducer_of(Reproducers *all, Arena *arena, const json_t *finding) {
  const Reproducer none = {"", ""};
  const TargetClass *class = target_class_named(row_text(finding, "target"), NULL);
  // A fault of passfuzz itself may be one of the exporter.
  if (!class || !class->language || row_int(finding, "ours") || all->written == MOST_REPRODUCERS)
    return none;
  Checker *checker = checker_for(all, class);
  Case c;
  Diag diag;
  if (!checker ||
      !finding_parse_case(checker->target, arena, finding_case_text(finding), &c, &diag))
    return none;
  Failure failure = stored_failure(arena, finding, &c);
  checker->target->version = row_text(finding, "target_version");
  Text text = {.arena = arena};
  arena_reset(&checker->scratch);
  if (!class->language->export_case(checker, &c, &failure, &text, &diag))
    return none;
  all->written++;
  return (Reproducer){printable(arena, text_string(&text)), class->language->suffix};
}

void reproducers_destroy(Reproducers *all) {
  for (uint32_t i = 0; i < all->checkers.count; i++) {
    checker_destroy(all->checkers.at[i]);
    target_close(all->checkers.at[i]->target);
  }
  arena_destroy(&all->arena);
}
