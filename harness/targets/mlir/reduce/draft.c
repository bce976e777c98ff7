#include "harness/targets/mlir/reduce/draft.h"

#include <ctype.h>
#include <stdlib.h>

static void add_ops_in(Draft *d, MlirOp *parent) {
  for (uint32_t i = 0; i < parent->regions.count; i++) {
    for (uint32_t k = 0; k < parent->regions.at[i]->blocks.count; k++) {
      for (MlirOp *op = parent->regions.at[i]->blocks.at[k]->first; op; op = op->next) {
        VEC_PUSH(d->arena, &d->ops, op);
        *map_slot(d->arena, &d->parents, (uintptr_t)op) = (uintptr_t)parent;
        add_ops_in(d, op);
      }
    }
  }
}

bool draft_open(Arena *arena, const char *text, Draft *draft) {
  *draft = (Draft){.arena = arena};
  if (!mlir_parse(arena, text, &draft->syntax, &(Diag){0}))
    return false;
  add_ops_in(draft, draft->syntax.root);
  return true;
}

MlirOp *draft_parent(const Draft *draft, const MlirOp *op) {
  return (MlirOp *)(uintptr_t)map_get(&draft->parents, (uintptr_t)op);
}

bool draft_is_gone(const Draft *draft, const void *part) {
  return map_get(&draft->gone, (uintptr_t)part);
}

void draft_drop_value(Draft *draft, const MlirValue *value, MlirValue *heir) {
  *map_slot(draft->arena, &draft->gone, (uintptr_t)value) = true;
  if (heir)
    *map_slot(draft->arena, &draft->heirs, (uintptr_t)value) = (uintptr_t)heir;
}

void draft_drop_op(Draft *draft, const MlirOp *op) {
  *map_slot(draft->arena, &draft->gone, (uintptr_t)op) = true;
  for (uint32_t i = 0; i < op->results.count; i++)
    draft_drop_value(draft, op->results.at[i], NULL);
}

void draft_drop_block(Draft *draft, const MlirBlock *block) {
  *map_slot(draft->arena, &draft->gone, (uintptr_t)block) = true;
}

void draft_set_attribute(Draft *draft, MlirOp *op, const char *name, const char *value) {
  bool is_property = mlir_attribute(&(MlirOp){.properties = op->properties}, name).chars;
  Word *dictionary = is_property ? &op->properties : &op->attributes;
  Text text = {.arena = draft->arena};
  for (size_t at = 0; at < dictionary->length;) {
    Word entry = {dictionary->chars + at, 0};
    entry.length = (size_t)(mlir_skip_item(entry.chars) - entry.chars);
    at += entry.length + strlen(", ");
    const char *comma = text.length ? ", " : "";
    if (!mlir_attribute(&(MlirOp){.properties = entry}, name).chars)
      text_printf(&text, "%s%.*s", comma, (int)entry.length, entry.chars);
    else if (value)
      text_printf(&text, "%s%s = %s", comma, name, value);
  }
  *dictionary = mlir_word(text_string(&text));
}

IdVec draft_segments(const Draft *draft, const MlirOp *op) {
  Word array = mlir_attribute(op, "operandSegmentSizes");
  IdVec sizes = {0};
  for (size_t i = 0; i < array.length; i++)
    if (array.chars[i] == ':' || array.chars[i] == ',')
      VEC_PUSH(draft->arena, &sizes, (uint32_t)strtoul(array.chars + i + 1, NULL, 10));
  return sizes;
}

// The op that stand-ins are put at the start of, and the values that the next op may use.
typedef struct Scope {
  MlirOp *function;
  MlirValues visible;
  MlirOp *constants;
} Scope;

// The text of 0 or 1 in this type, or NULL if arith.constant has none.
static const char *literal(Arena *arena, const MlirType *type, int number) {
  const char *text = type->text.chars;
  bool is_shaped = mlir_starts_with(text, "tensor<") || mlir_starts_with(text, "vector<");
  const char *element = is_shaped ? strchr(text, '<') + 1 : text;
  element += strspn(element, "0123456789x[]");
  bool is_float = *element == 'f' || mlir_starts_with(element, "bf");
  if (!is_float && *element != 'i')
    return NULL;
  return arena_printf(arena, is_shaped ? "dense<%d%s>" : "%d%s", number, is_float ? ".0" : "");
}

static MlirValue *new_stand_in(Draft *d, Scope *scope, MlirType *type) {
  MlirValue *value = ARENA_ZEROED(d->arena, MlirValue, 1);
  value->type = type;
  const char *number = literal(d->arena, type, d->stand_in == STAND_IN_ONE);
  bool wants_constant = d->stand_in == STAND_IN_ONE || d->stand_in == STAND_IN_ZERO;
  if (mlir_is_func(scope->function) && !(number && wants_constant)) {
    VEC_PUSH(d->arena, &mlir_body(scope->function)->arguments, value);
    return value;
  }
  MlirOp *op = ARENA_ZEROED(d->arena, MlirOp, 1);
  op->name = mlir_word(number ? "arith.constant" : "builtin.unrealized_conversion_cast");
  if (number)
    op->properties = mlir_word(arena_printf(d->arena, "value = %s : %.*s", number,
                                            (int)type->text.length, type->text.chars));
  VEC_PUSH(d->arena, &op->results, value);
  op->next = scope->constants;
  scope->constants = op;
  return value;
}

static MlirValue *living_value(Draft *d, Scope *scope, MlirValue *value) {
  // In a graph region, values may be each other's heirs.
  for (uint32_t left = d->heirs.count; left && map_get(&d->heirs, (uintptr_t)value); left--)
    value = (MlirValue *)(uintptr_t)map_get(&d->heirs, (uintptr_t)value);
  if (!draft_is_gone(d, value))
    return value;
  for (uint32_t i = scope->visible.count; d->stand_in == STAND_IN_EARLIER && i--;)
    if (scope->visible.at[i]->type == value->type)
      return scope->visible.at[i];
  MlirValue *heir = new_stand_in(d, scope, value->type);
  draft_drop_value(d, value, heir);
  return heir;
}

static void mend_segments(Draft *d, MlirOp *op) {
  IdVec sizes = draft_segments(d, op);
  Text text = {.arena = d->arena};
  for (uint32_t i = 0, at = 0; i < sizes.count; i++) {
    uint32_t kept = 0;
    for (uint32_t k = 0; k < sizes.at[i] && at < op->operands.count; k++)
      kept += op->operands.at[at++] != NULL;
    text_printf(&text, "%s%u%s", i ? ", " : "array<i32: ", kept, i + 1 == sizes.count ? ">" : "");
  }
  if (sizes.count)
    draft_set_attribute(d, op, "operandSegmentSizes", text_string(&text));
}

static void keep_living(const Draft *d, MlirValues *values) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < values->count; i++)
    if (values->at[i] && !draft_is_gone(d, values->at[i]))
      values->at[kept++] = values->at[i];
  values->count = kept;
}

static void mend_function_type(Draft *d, MlirOp *function) {
  MlirTypes params = {0}, results = {0};
  mlir_function_types(&d->syntax, function, &params, &results);
  const MlirRegion *region = function->regions.at[0];
  const MlirOp *exit = NULL;
  for (uint32_t i = 0; i < region->blocks.count; i++) {
    const MlirOp *last = region->blocks.at[i]->last;
    exit = last && word_is(last->name, "func.return") ? last : exit;
  }
  if (!exit)
    return;
  Text type = {.arena = d->arena};
  mlir_print_types(&type, &mlir_body(function)->arguments);
  text_add(&type, " -> ");
  mlir_print_types(&type, &exit->operands);
  draft_set_attribute(d, function, "function_type", text_string(&type));
  if (params.count != mlir_body(function)->arguments.count)
    draft_set_attribute(d, function, "arg_attrs", NULL);
  if (results.count != exit->operands.count)
    draft_set_attribute(d, function, "res_attrs", NULL);
}

static void show_values(Draft *d, Scope *scope, MlirValues *values) {
  keep_living(d, values);
  for (uint32_t i = 0; i < values->count; i++)
    VEC_PUSH(d->arena, &scope->visible, values->at[i]);
}

static void mend_op(Draft *d, Scope *scope, MlirOp *op);

static void mend_region(Draft *d, Scope *scope, MlirRegion *region) {
  uint32_t outer = scope->visible.count, dominating = outer;
  for (uint32_t i = 0; i < region->blocks.count; i++) {
    MlirBlock *block = region->blocks.at[i];
    if (draft_is_gone(d, block))
      continue;
    scope->visible.count = dominating;
    show_values(d, scope, &block->arguments);
    for (MlirOp *op = block->first; op; op = op->next) {
      if (draft_is_gone(d, op))
        continue;
      mend_op(d, scope, op);
      show_values(d, scope, &op->results);
    }
    dominating = i ? dominating : scope->visible.count;
  }
  scope->visible.count = outer;
}

static void mend_op(Draft *d, Scope *scope, MlirOp *op) {
  bool loses_operand = false;
  for (uint32_t i = 0; i < op->operands.count; i++) {
    if (op->operands.at[i])
      op->operands.at[i] = living_value(d, scope, op->operands.at[i]);
    else
      loses_operand = true;
  }
  if (loses_operand) {
    mend_segments(d, op);
    keep_living(d, &op->operands);
  }
  Scope own = {.function = op};
  bool is_isolated =
      mlir_first_op_in(op) && (op == d->syntax.root || mlir_attribute(op, "sym_name").chars);
  for (uint32_t i = 0; i < op->regions.count; i++)
    mend_region(d, is_isolated ? &own : scope, op->regions.at[i]);
  for (MlirOp *constant = own.constants, *next; constant; constant = next) {
    next = constant->next;
    constant->next = mlir_body(op)->first;
    mlir_body(op)->first = constant;
  }
  if (mlir_is_func(op))
    mend_function_type(d, op);
}

const char *draft_print(Draft *draft, Arena *arena) {
  MlirOp *root = draft->syntax.root;
  mend_op(draft, &(Scope){.function = root}, root);
  Text text = {.arena = arena};
  mlir_print_op(&text, draft, root);
  text_add(&text, root->text.chars + root->text.length); // its resources
  return text_string(&text);
}

static uint64_t size_of_text(Word text) {
  uint64_t size = 0;
  for (size_t i = 0; i < text.length; i++)
    size += 10 + (isdigit((unsigned char)text.chars[i]) ? (uint64_t)(text.chars[i] - '0') : 0);
  return size;
}

static uint64_t size_of_values(const MlirValues *values) {
  uint64_t size = (uint64_t)values->count << 32;
  for (uint32_t i = 0; i < values->count; i++)
    size += size_of_text(values->at[i]->type->text);
  return size;
}

static uint64_t size_of_op(const MlirOp *op) {
  uint64_t weight = (op->operands.count || op->regions.count ? 16 : 8) + op->operands.count;
  uint64_t size = (weight << 32) + size_of_values(&op->results) + size_of_text(op->properties) +
                  size_of_text(op->attributes);
  for (uint32_t i = 0; i < op->regions.count; i++)
    for (uint32_t k = 0; k < op->regions.at[i]->blocks.count; k++)
      size += size_of_values(&op->regions.at[i]->blocks.at[k]->arguments);
  return size;
}

uint64_t draft_size(const Draft *draft) {
  uint64_t size = size_of_op(draft->syntax.root);
  for (uint32_t i = 0; i < draft->ops.count; i++)
    size += size_of_op(draft->ops.at[i]);
  return size;
}
