#include "harness/plugin/host.h"

void host_misuse(PfPass *p, const char *function, const char *cause) {
  p->run->trouble = PASS_CRASHED;
  diag_fail(p->run->diag, "misuse of %s: %s", function, cause);
  longjmp(p->escape, 1);
}

static void need_id(PfPass *p, const char *function, uint32_t id, uint32_t limit,
                    const char *cause) {
  if (UNLIKELY(!id || id >= limit))
    host_misuse(p, function, cause);
}

const Op *host_op(PfPass *p, const char *function, PfOp op) {
  need_id(p, function, op, ir_op_limit(p->m), "there is no such op");
  return ir_op(p->m, op);
}

const Op *host_present_op(PfPass *p, const char *function, PfOp op) {
  if (!host_op(p, function, op)->parent)
    host_misuse(p, function, "the op has been erased");
  return ir_op(p->m, op);
}

const Region *host_region(PfPass *p, const char *function, PfRegion region) {
  need_id(p, function, region, ir_region_limit(p->m), "there is no such region");
  return ir_region(p->m, region);
}

const Func *host_func(PfPass *p, const char *function, PfFunc func) {
  need_id(p, function, func, ir_func_limit(p->m), "there is no such function");
  return ir_func(p->m, func);
}

const Type *host_type(PfPass *p, const char *function, PfType type) {
  need_id(p, function, type, p->m->types.all.count, "there is no such type");
  return ir_type(p->m, type);
}

ValueId host_value(PfPass *p, const char *function, PfValue value) {
  need_id(p, function, value, ir_value_limit(p->m), "there is no such value");
  return value;
}

uint32_t host_index(PfPass *p, const char *function, uint32_t index, uint32_t count) {
  if (UNLIKELY(index >= count))
    host_misuse(p, function, "the index is out of range");
  return index;
}

OpKind host_kind(PfPass *p, const char *function, const char *name) {
  uint8_t *guess = &p->recent_kinds[(uintptr_t)name % COUNT_OF(p->recent_kinds)];
  if (name && strcmp(op_table[*guess].name, name) == 0)
    return *guess;
  OpKind kind = name ? op_kind_named((Word){name, strlen(name)}) : OP_KIND_COUNT;
  if (kind == OP_KIND_COUNT || kind_has(kind, TRAIT_WIDE))
    host_misuse(p, function,
                arena_printf(p->run->scratch, "no op is named '%.40s'", name ? name : ""));
  *guess = kind;
  return kind;
}
