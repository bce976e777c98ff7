// A function around a user's entry points that has the types which the driver passes and prints.
#include "harness/targets/mlir/adapter.h"

#include "harness/targets/mlir_text.h"

typedef struct Adapter {
  Text params, body, results, result_types;
  uint32_t next_number;
  bool changes_meaning, changes_types;
} Adapter;

// The type that the driver uses for a value of the user's type.
static const char *driver_type(Arena *arena, const MlirType *type, TypeKind kind) {
  Text text = {.arena = arena};
  bool is_array = type->rank || kind == TYPE_BUFFER;
  text_add(&text, !is_array ? "" : kind == TYPE_BUFFER ? "memref<" : "tensor<");
  for (uint32_t axis = 0; axis < type->rank; axis++)
    text_printf(&text, "%lldx", (long long)type->dims[axis]);
  text_printf(&text, "%s%s%s", is_array && !type->rank ? "1x" : "", mlir_text_elem(type->elem),
              is_array ? ">" : "");
  return text_string(&text);
}

static uint32_t add_step(Adapter *a, const char *op, uint32_t value, const char *properties,
                         const char *from, const char *to) {
  text_printf(&a->body, "    %%%u = \"%s\"(%%%u) %s: (%s) -> %s\n", a->next_number, op, value,
              properties, from, to);
  a->changes_types = true;
  return a->next_number++;
}

static uint32_t adapt_param(Adapter *a, const MlirType *type) {
  Arena *arena = a->body.arena;
  const char *ours = driver_type(arena, type, type->kind);
  const char *theirs = arena_string(arena, type->text.chars, type->text.length);
  uint32_t value = a->next_number++;
  text_printf(&a->params, "%s%%%u: %s", a->params.length ? ", " : "", value, ours);
  if (strcmp(ours, theirs) == 0)
    return value;
  if (type->kind == TYPE_BUFFER && !type->rank) {
    a->changes_meaning = true;
    return add_step(a, "memref.collapse_shape", value, "<{reassociation = []}> ", ours, theirs);
  }
  return add_step(a,
                  type->kind == TYPE_BUFFER ? "memref.cast"
                  : type->is_index          ? "arith.index_cast"
                                            : "tensor.from_elements",
                  value, "", ours, theirs);
}

// A memref result is observed by its contents.
static void adapt_result(Adapter *a, const MlirType *type, uint32_t value) {
  Arena *arena = a->body.arena;
  const char *ours = driver_type(arena, type, TYPE_TENSOR);
  const char *theirs = arena_string(arena, type->text.chars, type->text.length);
  a->changes_meaning |= type->kind == TYPE_BUFFER;
  if (type->kind == TYPE_BUFFER && type->rank)
    value = add_step(a, "bufferization.to_tensor", value, "<{restrict}> ", theirs, ours);
  else if (strcmp(ours, theirs) != 0)
    value = add_step(a,
                     type->kind == TYPE_BUFFER ? "memref.load"
                     : type->is_index          ? "arith.index_cast"
                                               : "tensor.extract",
                     value, "", theirs, ours);
  text_printf(&a->results, "%s%%%u", a->results.length ? ", " : "", value);
  text_printf(&a->result_types, "%s%s", a->result_types.length ? ", " : "", ours);
}

static void adapt_entry(Adapter *a, MlirSyntax *syntax, const MlirOp *entry) {
  MlirTypes params, results;
  mlir_function_types(syntax, entry, &params, &results);
  Text call = {.arena = syntax->arena};
  for (uint32_t i = 0; i < params.count; i++)
    text_printf(&call, "%s%%%u", i ? ", " : "", adapt_param(a, params.at[i]));
  uint32_t first = a->next_number;
  text_add(&a->body, "    ");
  for (uint32_t i = 0; i < results.count; i++)
    text_printf(&a->body, "%%%u%s", a->next_number++, i + 1 < results.count ? ", " : " = ");
  Word name = mlir_attribute(entry, "sym_name"), type = mlir_attribute(entry, "function_type");
  text_printf(&a->body, "func.call @%.*s(%s) : %.*s\n", (int)name.length, name.chars,
              text_string(&call), (int)type.length, type.chars);
  for (uint32_t i = 0; i < results.count; i++)
    adapt_result(a, results.at[i], first + i);
}

MlirAdapter mlir_adapt(MlirSyntax *syntax, const MlirOp *const *entries, uint32_t count) {
  Text empty = {.arena = syntax->arena};
  Adapter a = {empty, empty, empty, empty, .changes_meaning = count > 1};
  for (uint32_t i = 0; i < count; i++)
    adapt_entry(&a, syntax, entries[i]);
  const char *types = text_string(&a.result_types);
  const char *text = arena_printf(
      syntax->arena, "  func.func @" MLIR_ADAPTER "(%s) -> (%s) {\n%s    return %s%s%s\n  }\n",
      text_string(&a.params), types, text_string(&a.body), text_string(&a.results),
      *types ? " : " : "", types);
  return (MlirAdapter){text, a.changes_meaning, a.changes_types};
}
