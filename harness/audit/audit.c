#include "harness/audit/state.h"

#include "src/ir/print.h"

#include <stdio.h>

static void enter(void *context, OpId call, RegionId body) {
  Audit *audit = context;
  VEC_PUSH(audit->arena, &audit->frames, (AuditFrame){call, ++audit->time});
  OpId closure = ir_region(audit->module, body)->owner;
  audit->previous = closure ? closure : AUDIT_FUNCTION_ENTRY;
}

static void leave(void *context) {
  Audit *audit = context;
  audit->previous = VEC_POP(&audit->frames).call;
}

Audit *audit_new(Arena *arena, const Module *m) {
  Audit *audit = ARENA_ZEROED(arena, Audit, 1);
  audit->arena = arena;
  audit->module = m;
  audit->main_body = ir_func(m, module_main(m))->body;
  audit->db = alias_db_new(arena, m);
  audit->liveness = liveness_new(arena, m);
  audit->confirmed = ARENA_ZEROED(arena, Effects, ir_op_limit(m));
  audit->checked_after = ARENA_ZEROED(arena, OpId, ir_op_limit(m));
  audit->known_alias = ARENA_ZEROED(arena, ValueId, ir_value_limit(m));
  audit->newly_live = ARENA_ARRAY(arena, ValueId, ir_value_limit(m));
  audit->observer =
      (Observer){audit, audit_step, audit_define, audit_access, audit_effect, enter, leave};
  return audit;
}

const Observer *audit_observer(Audit *audit) {
  audit->miss = (Miss){0};
  audit->time = audit->trace_checked_until = audit->frames.count = audit->objects.count = 0;
  Map *numbers = &audit->object_numbers;
  if (numbers->count)
    memset(numbers->entries, 0, numbers->capacity * sizeof *numbers->entries);
  numbers->count = 0;
  return &audit->observer;
}

static void describe_value(Text *out, const Module *m, const char *label, ValueId value) {
  if (!value)
    return;
  text_add(out, label);
  value_print(out, m, value);
  text_printf(out, " in @%s", ir_func(m, region_func(m, value_region(m, value)))->name);
}

// The place of a miss is only where it shows. If no op lacks a link, the mistake lies in the
// wildcards or in a query.
static void name_lost_alias(const Audit *audit, const Miss *miss, Failure *failure) {
  OpId unlinked = strcmp(miss->analysis, "liveness") != 0 ? audit_unlinked_op(audit) : 0;
  if (unlinked) {
    snprintf(failure->culprit, sizeof failure->culprit, "alias");
    snprintf(failure->change, sizeof failure->change, "loses an alias at %s",
             op_table[ir_op(audit->module, unlinked)->kind].name);
  } else if (miss->other) {
    const AliasDb *db = audit->db;
    bool are_apart = alias_is_wildcard(db, miss->value) && alias_is_wildcard(db, miss->other) &&
                     alias_set_of(db, miss->value) &&
                     alias_set_of(db, miss->value) != alias_set_of(db, miss->other);
    snprintf(failure->change, sizeof failure->change, "%s",
             are_apart ? "tells wildcards apart" : "denies an alias that it has linked");
  }
}

bool audit_found_miss(Audit *audit, Failure *failure) {
  const Miss *miss = &audit->miss;
  if (!miss->analysis)
    return false;
  const Module *m = audit->module;
  const char *signature =
      arena_printf(audit->arena, "%s (%s)", miss->cause ? miss->cause : miss->claim, miss->place);
  Text detail = {.arena = audit->arena};
  text_add(&detail, miss->claim);
  describe_value(&detail, m, ": ", miss->value);
  describe_value(&detail, m, " and ", miss->other);
  if (miss->op) {
    text_add(&detail, ", at `");
    op_print(&detail, m, miss->op);
    text_add(&detail, "`");
  }
  failure_set(failure, FAILURE_UNSOUND_ANALYSIS, miss->analysis, signature, "%s",
              text_string(&detail));
  name_lost_alias(audit, miss, failure);
  return true;
}

bool audit_found_missing_link(Audit *audit, Failure *failure) {
  OpId op = audit_unlinked_op(audit);
  if (op)
    audit_report(audit, (Miss){"alias", "an op does not link the values that it passes on",
                               op_table[ir_op(audit->module, op)->kind].name, op, 0, 0, NULL});
  return audit_found_miss(audit, failure);
}
