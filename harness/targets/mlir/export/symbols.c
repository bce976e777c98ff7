// Globals and external functions.
#include "harness/targets/mlir/export/parts.h"

#include "harness/targets/mlir_text.h"

#include <ctype.h>

static bool have_same_types(const Module *m, const ValueId *a, const ValueId *b, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (value_type_id(m, a[i]) != value_type_id(m, b[i]))
      return false;
  return true;
}

const Op *mlir_initializer(const Module *m, const Op *global) {
  ValueId value = global->operands[0];
  while (value_op_if(m, value, OP_CAST))
    value = ir_op(m, value_op(m, value))->operands[0];
  const Op *constant = value_op_if(m, value, OP_CONST);
  return constant ? constant : value_op_if(m, value, OP_POISON);
}

static bool mean_the_same(const Module *m, const Op *a, const Op *b) {
  if (a->kind != b->kind || a->operand_count != b->operand_count ||
      a->result_count != b->result_count || !op_attrs_equal(m, a, b) ||
      !have_same_types(m, a->operands, b->operands, a->operand_count) ||
      !have_same_types(m, a->results, b->results, a->result_count))
    return false;
  if (a->kind != OP_GLOBAL)
    return true;
  const Op *x = mlir_initializer(m, a), *y = mlir_initializer(m, b);
  return x->kind == y->kind && value_type_id(m, x->results[0]) == value_type_id(m, y->results[0]) &&
         op_attrs_equal(m, x, y);
}

static void note_symbol(Arena *arena, const Module *m, Symbols *symbols, const Op *op) {
  bool is_global = op->kind == OP_GLOBAL;
  OpList *list = is_global ? &symbols->globals : &symbols->externs;
  uint64_t key = is_global ? op->attrs.index : hash_bytes(op->attrs.name, strlen(op->attrs.name));
  uint64_t *place = map_slot(arena, &symbols->places, key << 1 | is_global);
  if (!*place) {
    VEC_PUSH(arena, list, op);
    *place = list->count;
  } else if (!symbols->clash && !mean_the_same(m, list->at[*place - 1], op)) {
    symbols->clash = op;
  }
  const Op *next = ir_op(m, op->next);
  if (is_global && (next->kind != OP_PROTECT || next->operands[0] != op->results[0]))
    *map_slot(arena, &symbols->writable, key) = true;
}

static void find_in(Arena *arena, const Module *m, Symbols *symbols, RegionId region) {
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    if (op->kind == OP_GLOBAL || op->kind == OP_EXTERN)
      note_symbol(arena, m, symbols, op);
    for (uint32_t i = 0; i < op->region_count; i++)
      find_in(arena, m, symbols, op->regions[i]);
  }
}

Symbols mlir_find_symbols(Arena *arena, const Module *m) {
  Symbols symbols = {0};
  FOR_FUNCS(func, m)
    find_in(arena, m, &symbols, ir_func(m, func)->body);
  return symbols;
}

static Term global_type(const Writer *w, const Op *global) {
  return mlir_fresh_type(w, value_type_id(w->m, global->results[0]));
}

static const char *global_name(Writer *w, const Op *global) {
  return arena_printf(w->arena, "@%sglobal_%llu", w->prefix,
                      (unsigned long long)global->attrs.index);
}

const Term *mlir_get_global(Writer *w, const Op *global) {
  return mlir_define(w, global_type(w, global), "memref.get_global $s : $r",
                     global_name(w, global));
}

// Row-major, with the broadcast done. NULL for poison.
static const uint64_t *first_contents(Writer *w, const Op *global) {
  const Op *constant = mlir_initializer(w->m, global);
  if (constant->kind != OP_CONST)
    return NULL;
  const Shape *from = &value_type(w->m, constant->results[0])->shape;
  const Type *type = value_type(w->m, global->results[0]);
  uint64_t *cells = ARENA_ARRAY(w->arena, uint64_t, type->cell_count + 1);
  for (uint32_t n = 0; n < type->cell_count; n++) {
    uint32_t place = 0, stride = 1, rest = n;
    for (uint32_t i = 1; i <= from->rank; i++) {
      uint32_t size = type->shape.dims[type->shape.rank - i], own = from->dims[from->rank - i];
      place += rest % size % own * stride;
      stride *= own;
      rest /= size;
    }
    cells[n] = const_cells(constant)[place];
  }
  return cells;
}

void mlir_put_global(Writer *w, const char *name, const Term *type, const uint64_t *cells,
                     bool is_writable) {
  mlir_begin(w, "memref.global \"private\" $s$s : $t = ", is_writable ? "" : "constant ", name,
             type);
  if (cells)
    mlir_text_dense(w->out, type->elem, &type->shape, cells);
  mlir_put(w, cells ? "\n" : "uninitialized\n");
}

void mlir_reset_globals(Writer *w, const Symbols *symbols) {
  for (uint32_t i = 0; i < symbols->globals.count; i++) {
    const Op *global = symbols->globals.at[i];
    const uint64_t *cells = first_contents(w, global);
    if (cells && map_get(&symbols->writable, global->attrs.index))
      mlir_store_each(w, mlir_get_global(w, global), cells, NULL);
  }
}

// A run must not reach a function of the C library by its name.
void mlir_put_extern_name(Writer *w, const Op *call) {
  const char *name = call->attrs.name;
  bool is_plain = isalpha((unsigned char)*name) || *name == '_';
  for (const char *at = name; *at; at++)
    is_plain &= isalnum((unsigned char)*at) || *at == '_';
  mlir_put(w, is_plain ? "@$s$s" : "@\"$s$s", w->prefix, w->is_runnable ? "ext_" : "");
  for (const unsigned char *at = (const unsigned char *)name; *at; at++)
    text_printf(w->out, isalnum(*at) || *at == '_' || *at == '.' ? "%c" : "\\%02X", *at);
  mlir_put(w, is_plain ? "" : "\"");
}

static void export_extern(Writer *w, const Op *call) {
  w->next_number = 0;
  Terms params = mlir_name_joined(w, call->operands, call->operand_count);
  Terms results = mlir_name_joined(w, call->results, call->result_count);
  mlir_begin(w, "func.func private ");
  mlir_put_extern_name(w, call);
  mlir_put(w, w->is_runnable ? "($P) -> ($T)" : "($T) -> ($T)\n", params, results);
  if (w->is_runnable)
    mlir_define_extern(w, call, params, results);
}

void mlir_export_symbols(Writer *w, const Symbols *symbols) {
  for (uint32_t i = 0; i < symbols->globals.count; i++) {
    const Op *global = symbols->globals.at[i];
    Term type = global_type(w, global);
    mlir_put_global(w, global_name(w, global), &type, first_contents(w, global),
                    map_get(&symbols->writable, global->attrs.index));
  }
  for (uint32_t i = 0; i < symbols->externs.count; i++)
    export_extern(w, symbols->externs.at[i]);
}
