#include "harness/targets/xla/read/dialect.h"

#include "harness/targets/xla/read/stablehlo.h"

const KnownOp *hlo_find_in(const KnownOp *table, Word name) {
  while (table->read && !word_is(name, table->name))
    table++;
  return table->read ? table : NULL;
}

static void check_types(Reader *r, MlirValues values) {
  for (uint32_t i = 0; i < values.count; i++) {
    MlirType *type = values.at[i]->type;
    if (type->kind != TYPE_TENSOR)
      mlir_refuse_type(r, type);
    if (ir_type(r->m, mlir_type_id(r, type))->dynamic_count)
      mlir_refuse_as(r, HLO_REASON_DYNAMIC, " with sizes that only a run knows");
  }
}

static void read_op(Reader *r) {
  static const KnownOp *const tables[] = {hlo_elementwise_ops, hlo_layout_ops,  hlo_control_ops,
                                          hlo_fold_ops,        hlo_product_ops, hlo_indexing_ops,
                                          hlo_transform_ops};
  const KnownOp *known = NULL;
  for (size_t i = 0; !known && i < COUNT_OF(tables); i++)
    known = hlo_find_in(tables[i], r->op->name);
  check_types(r, r->op->operands);
  check_types(r, r->op->results);
  if (hlo_read_if_complex(r, known))
    return;
  if (!known)
    mlir_refuse(r, "");
  r->detail = known->detail;
  known->read(r);
}

Module *hlo_read(Arena *arena, Arena *scratch, MlirSyntax *syntax, MlirReadOptions options,
                 Diag *diag) {
  options.dialect = &(MlirDialect){"xla", read_op};
  Module *m = mlir_read(arena, scratch, syntax, &options, diag);
  // StableHLO has no `index`.
  for (ValueId value = 1; m && value < ir_value_limit(m); value++)
    if (value_type_id(m, value) == ELEM_INDEX)
      value_set_type(m, value, ELEM_I64);
  return m;
}
