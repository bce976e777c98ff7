// Telling programs of the basic language from those of the wider one.
#include "src/ir/ir.h"

static const char *wide_type_among(const Module *m, const ValueId *values, uint32_t count,
                                   Arena *arena) {
  for (uint32_t i = 0; i < count; i++) {
    TypeId type = value_type_id(m, values[i]);
    if (type < m->types.all.count && ir_type(m, type)->is_wide) {
      Text text = {.arena = arena};
      text_add(&text, "the type `");
      type_print(&text, &m->types, type);
      text_add_char(&text, '`');
      return text_string(&text);
    }
  }
  return NULL;
}

static const char *wide_part_of_region(const Module *m, RegionId id, Arena *arena) {
  const Region *region = ir_region(m, id);
  const char *part = wide_type_among(m, region->params, region->param_count, arena);
  for (OpId next = region->first; next && !part; next = ir_op(m, next)->next) {
    const Op *op = ir_op(m, next);
    OpKind kind = op->attrs.combine < OP_KIND_COUNT && kind_has(op->attrs.combine, TRAIT_WIDE)
                      ? op->attrs.combine
                      : op->kind;
    if (kind_has(kind, TRAIT_WIDE))
      return arena_printf(arena, "the op `%s`", op_table[kind].name);
    if (op->attrs.flags)
      return arena_printf(arena, "the flag `%s`", flag_table[__builtin_ctz(op->attrs.flags)].name);
    part = wide_type_among(m, op->results, op->result_count, arena);
    for (uint32_t i = 0; i < op->region_count && !part; i++)
      part = wide_part_of_region(m, op->regions[i], arena);
  }
  return part;
}

const char *module_wide_part(const Module *m, Arena *arena) {
  FOR_FUNCS(func, m) {
    const char *part = wide_part_of_region(m, ir_func(m, func)->body, arena);
    if (part)
      return part;
  }
  return NULL;
}

bool module_require_basic(const Module *m, const char *who, Diag *diag) {
  const char *part = module_wide_part(m, m->arena);
  return !part || diag_fail(diag, "%s knows only the basic language, which lacks %s", who, part);
}
