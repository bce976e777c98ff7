#include "src/passes/cond_motion/model.h"

#include <ctype.h>

#define PARAMETER ((OpKind)OP_BASIC_COUNT) // stands in the tables for a value that no op defines

static OpKind producer_kind(const Module *m, ValueId value) {
  return value_op(m, value) ? ir_op(m, value_op(m, value))->kind : PARAMETER;
}

static bool table_worth_moving(OpKind kind, OpKind first_producer) {
  switch (kind) {
  case OP_CONVERT:
  case OP_UCONVERT:
    // Elsewhere, and above all after a matmul, it costs nothing beside its producer.
    return first_producer == OP_ALL_REDUCE || first_producer == OP_RESHAPE ||
           first_producer == OP_PROJECT || first_producer == OP_IF || first_producer == OP_SWITCH;
  case OP_PROJECT:
    return first_producer != PARAMETER;
  case OP_ALL_REDUCE:
  case OP_BROADCAST:
  case OP_COPY:
  case OP_REDUCE:
  case OP_RESHAPE:
  case OP_TRANSPOSE:
  case OP_TUPLE:
    return true;
  default:
    return op_table[kind].family == FAMILY_ELEMENTWISE;
  }
}

static bool table_has_reuse(OpKind producer, OpKind user) {
  if (producer == PARAMETER || producer == OP_CONST || producer == OP_PROJECT ||
      producer == OP_TUPLE)
    return false;
  return user != OP_PROJECT && user != OP_TUPLE && !kind_has(user, TRAIT_TERMINATOR);
}

static void take_entry(Model *model, const SearchEntry *from, uint32_t conditional) {
  while (from < model->end && (from->conditional != conditional || !from->most))
    from++;
  model->entry = from < model->end ? from : NULL;
  model->to_skip = model->entry ? from->start : 0;
  model->flipped = 0;
}

Model model_new(const Module *m, Arena *scratch, const Search *search, uint32_t conditional) {
  Model model = {.m = m, .scratch = scratch, .end = search->entries + search->count};
  for (const SearchEntry *entry = search->entries; entry < model.end && !model.mode; entry++)
    if (entry->conditional == conditional)
      model.mode = entry->flips_reuse ? MODEL_FLIP_REUSE : MODEL_FLIP_MOVES;
  take_entry(&model, search->entries, conditional);
  return model;
}

static bool next_is_flipped(Model *model) {
  if (!model->entry)
    return false;
  if (model->to_skip) {
    model->to_skip--;
    return false;
  }
  model->to_skip = model->entry->stride;
  if (++model->flipped == model->entry->most)
    take_entry(model, model->entry + 1, model->entry->conditional);
  return true;
}

static bool decide(Model *model, uint64_t cell, bool usual) {
  enum { NO = 1, YES };
  uint64_t *decision = map_slot(model->scratch, &model->decisions, cell);
  if (!*decision)
    *decision = usual != next_is_flipped(model) ? YES : NO;
  return *decision == YES;
}

bool model_worth_moving(Model *model, const Op *op) {
  if (model->mode == MODEL_FLIP_MOVES)
    return decide(model, op->kind, true);
  return table_worth_moving(op->kind, op->operand_count ? producer_kind(model->m, op->operands[0])
                                                        : PARAMETER);
}

int32_t model_reuse(Model *model, ValueId value, const Op *user) {
  OpKind producer = producer_kind(model->m, value);
  bool has_reuse = table_has_reuse(producer, user->kind);
  if (model->mode == MODEL_FLIP_REUSE)
    has_reuse = decide(model, (uint64_t)producer * OP_BASIC_COUNT + user->kind, has_reuse);
  if (!has_reuse || user->operand_count > FULL_REUSE)
    return 0;
  uint32_t fan_in = 0;
  for (uint32_t i = 0; i < user->operand_count; i++)
    fan_in += producer_kind(model->m, user->operands[i]) != OP_CONST;
  return (int32_t)(FULL_REUSE / max_u64(value_use_count(model->m, value), 1) / max_u64(fan_in, 1));
}

// `negative` is NULL where no sign may stand.
static bool parse_field(const char **at, uint32_t *number, bool *negative) {
  enum { MOST = 1000000000 };
  *at += strspn(*at, " ");
  if (negative && **at == '-') {
    *negative = true;
    ++*at;
  }
  const char *digits = *at;
  uint64_t value = 0;
  for (; isdigit((unsigned char)**at) && value <= MOST; ++*at)
    value = value * 10 + (**at - '0');
  *number = (uint32_t)value;
  bool found = *at > digits && value <= MOST;
  *at += strspn(*at, " ");
  return found;
}

bool search_parse(const char *text, Search *search, Diag *diag) {
  search->count = 0;
  for (const char *at = text; at && *at;) {
    if (search->count == MAX_SEARCH_ENTRIES)
      return diag_fail(diag, "a search has at most %d entries", MAX_SEARCH_ENTRIES);
    const char *start = at;
    SearchEntry entry = {0};
    if (!parse_field(&at, &entry.conditional, NULL) || *at++ != ',' ||
        !parse_field(&at, &entry.start, NULL) || *at++ != ',' ||
        !parse_field(&at, &entry.most, &entry.flips_reuse) || *at++ != ',' ||
        !parse_field(&at, &entry.stride, &entry.flips_reuse) || (*at && *at++ != ';'))
      return diag_fail(diag, "expected 'index,start,max,stride' in whole numbers, found '%.*s'",
                       (int)min_u64(strcspn(start, ";"), 60), start);
    search->entries[search->count++] = entry;
  }
  return true;
}

// Generated programs have a few conditionals, each with a few decisions.
void search_draw(Rng *rng, Text *out) {
  enum { CONDITIONALS = 8, ENTRIES = 10 };
  uint32_t conditional = 0;
  for (uint32_t entry = 0; entry < ENTRIES && conditional < CONDITIONALS; entry++) {
    uint32_t start = rng_below(rng, 4), most = rng_below(rng, 4), stride = rng_below(rng, 3);
    bool flips_reuse = most && rng_percent(rng, 40);
    text_printf(out, "%s%u,%u,%s%u,%u", entry ? ";" : "", conditional, start,
                flips_reuse ? "-" : "", most, stride);
    conditional += rng_percent(rng, 80) ? 1 : 2 * rng_below(rng, 2);
  }
}
