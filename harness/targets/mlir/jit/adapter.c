// A function around a user's entry points that has the types which the driver passes and prints.
#include "harness/targets/mlir/jit/adapter.h"

#include <ctype.h>

typedef struct Adapter {
  Text params, body, results, result_types;
  uint32_t next_number;
  bool is_needed;
} Adapter;

static bool is_a(const MlirType *type, const char *kind) {
  return mlir_starts_with(type->text.chars, kind);
}

// What stands in a shaped type before its layout, as in `2x?xf32`.
static Word shape_and_element(const MlirType *type) {
  const char *start = strchr(type->text.chars, '<') + 1;
  return (Word){start, (size_t)(mlir_skip_item(start) - start)};
}

// The driver has no vectors, layouts or memref results.
static const char *driver_type(Arena *arena, const MlirType *type, bool is_result) {
  if (!is_a(type, "memref<") && !is_a(type, "vector<"))
    return arena_string(arena, type->text.chars, type->text.length);
  return arena_printf(arena, "%s<%.*s>", is_a(type, "memref<") && !is_result ? "memref" : "tensor",
                      WORD_ARGS(shape_and_element(type)));
}

// Gives the indices of a vector's first element, and the type of its elements.
static const char *add_origin(Adapter *a, const MlirType *type, Word *element) {
  uint32_t zero = a->next_number++;
  text_printf(&a->body, "    %%%u = arith.constant 0 : index\n", zero);
  Text indices = {.arena = a->body.arena};
  *element = shape_and_element(type);
  for (size_t digits; (digits = strspn(element->chars, "0123456789"));) {
    text_printf(&indices, "%s%%%u", indices.length ? ", " : "", zero);
    *element = (Word){element->chars + digits + 1, element->length - digits - 1};
  }
  return text_string(&indices);
}

static uint32_t adapt_param(Adapter *a, const MlirType *type) {
  const char *ours = driver_type(a->body.arena, type, false);
  uint32_t value = a->next_number++;
  text_printf(&a->params, "%s%%%u: %s", a->params.length ? ", " : "", value, ours);
  if (word_is(type->text, ours))
    return value;
  a->is_needed = true;
  if (is_a(type, "memref<")) {
    text_printf(&a->body, "    %%%u = memref.cast %%%u : %s to %.*s\n", a->next_number, value, ours,
                WORD_ARGS(type->text));
    return a->next_number++;
  }
  Word element;
  const char *origin = add_origin(a, type, &element);
  uint32_t padding = a->next_number++;
  text_printf(
      &a->body,
      "    %%%u = ub.poison : %.*s\n    %%%u = vector.transfer_read %%%u[%s], %%%u : %s, %.*s\n",
      padding, WORD_ARGS(element), a->next_number, value, origin, padding, ours,
      WORD_ARGS(type->text));
  return a->next_number++;
}

// A memref result is observed by its contents.
static void adapt_result(Adapter *a, const MlirType *type, uint32_t value) {
  const char *ours = driver_type(a->body.arena, type, true);
  if (is_a(type, "memref<")) {
    text_printf(&a->body,
                "    %%%u = \"bufferization.to_tensor\"(%%%u) <{restrict}> : (%.*s) -> %s\n",
                a->next_number, value, WORD_ARGS(type->text), ours);
    value = a->next_number++;
  } else if (is_a(type, "vector<")) {
    Word element;
    const char *origin = add_origin(a, type, &element);
    uint32_t empty = a->next_number++;
    text_printf(&a->body,
                "    %%%u = tensor.empty() : %s\n    %%%u = vector.transfer_write %%%u, %%%u[%s] : "
                "%.*s, %s\n",
                empty, ours, a->next_number, value, empty, origin, WORD_ARGS(type->text), ours);
    value = a->next_number++;
  }
  a->is_needed |= !word_is(type->text, ours);
  text_printf(&a->results, "%s%%%u", a->results.length ? ", " : "", value);
  text_printf(&a->result_types, "%s%s", a->result_types.length ? ", " : "", ours);
}

static bool is_plain_name(const char *name) {
  for (const char *at = name; *at; at++)
    if (!isalpha((unsigned char)*at) && *at != '_' && !(at > name && isdigit((unsigned char)*at)))
      return false;
  return *name;
}

static void adapt_entry(Adapter *a, MlirSyntax *syntax, const Function *entry) {
  MlirTypes params = {0}, results = {0};
  if (word_is(entry->op->name, "func.func"))
    mlir_function_types(syntax, entry->op, &params, &results);
  Text call = {.arena = syntax->arena};
  for (uint32_t i = 0; i < params.count; i++)
    text_printf(&call, "%s%%%u", i ? ", " : "", adapt_param(a, params.at[i]));
  uint32_t first = a->next_number;
  text_add(&a->body, "    ");
  for (uint32_t i = 0; i < results.count; i++)
    text_printf(&a->body, "%%%u%s", a->next_number++, i + 1 < results.count ? ", " : " = ");
  Word type = mlir_attribute(entry->op, "function_type");
  text_printf(&a->body, "func.call @\"%s\"(%s) : %.*s\n", entry->name, text_string(&call),
              (int)type.length, type.chars);
  for (uint32_t i = 0; i < results.count; i++)
    adapt_result(a, results.at[i], first + i);
  a->is_needed |= !is_plain_name(entry->name);
}

MlirAdapter mlir_adapt(MlirSyntax *syntax, const Function *entries, uint32_t count) {
  Text empty = {.arena = syntax->arena};
  Adapter a = {empty, empty, empty, empty, .is_needed = count > 1};
  for (uint32_t i = 0; i < count; i++)
    adapt_entry(&a, syntax, &entries[i]);
  const char *types = text_string(&a.result_types);
  const char *text = arena_printf(
      syntax->arena, "  func.func @" MLIR_ADAPTER "(%s) -> (%s) {\n%s    return %s%s%s\n  }\n",
      text_string(&a.params), types, text_string(&a.body), text_string(&a.results),
      *types ? " : " : "", types);
  return (MlirAdapter){text, a.is_needed};
}
