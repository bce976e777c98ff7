// passfuzz analyze: the program, with what the analyses know of each op beside it.
#include "harness/cli/cli.h"
#include "harness/report/words.h"
#include "src/analysis/alias_db.h"
#include "src/analysis/call_graph.h"
#include "src/analysis/liveness.h"
#include "src/analysis/purity.h"
#include "src/ir/print.h"

enum { DEFAULT_LIMIT = 32, MASK_BITS = 64 };
enum { SHOW_LIVENESS = 1 << 0, SHOW_ALIAS = 1 << 1, SHOW_PURITY = 1 << 2, SHOW_ALL = 7 };
static const char *const analysis_names[] = {"liveness", "alias", "purity"};

static const Option option_only = {
    "only", "NAME", "print one analysis: liveness, alias or purity", OPTION_TEXT, 0, 0};
static const Option option_limit = {"limit",       "N", "cut each list after N items (default 32)",
                                    OPTION_NUMBER, 1,   1000000};

typedef struct Listing {
  Arena *arena;
  const Module *m;
  uint32_t shown, limit;
  const AliasDb *db;
  const Liveness *liveness;
  CallGraph calls;
  IdVec sets_of_bit[MASK_BITS];
  uint32_t *set_numbers, set_count; // by NodeId, in the order of first mention
  uint32_t *visits, visit;          // by NodeId
  ValueId *live;
  json_t *lines; // NULL for text

  // The line being annotated. It gets lists of items, each under a key.
  Printer *printer;
  Text *out;
  json_t *line;
  const char *key;
  uint32_t item_count;
  bool has_comment;
} Listing;

static void start_list(Listing *l, const char *key) {
  l->key = key;
  l->item_count = 0;
}

// Takes back what was printed since `start`, and adds it as an item of the list.
static void end_item(Listing *l, size_t start) {
  const char *item = arena_string(l->arena, l->out->chars + start, l->out->length - start);
  l->out->length = start;
  if (l->item_count > l->limit)
    return;
  if (l->item_count == l->limit)
    item = "...";
  if (l->line) {
    if (!l->item_count)
      json_object_set_new(l->line, l->key, json_array());
    json_array_append_new(json_object_get(l->line, l->key), json_string(item));
  } else {
    if (!l->item_count) {
      text_add(l->out, l->has_comment ? "; " : "  // ");
      text_add(l->out, l->key);
      text_add_char(l->out, ':');
    }
    text_add_char(l->out, ' ');
    text_add(l->out, item);
  }
  l->has_comment = true;
  l->item_count++;
}

static void add_word_if(Listing *l, bool condition, const char *word) {
  size_t start = l->out->length;
  if (!condition)
    return;
  text_add(l->out, word);
  end_item(l, start);
}

// Adds "s1" or, for a wildcard, "w1"; after "%value=" or the like if `relation` is not NULL.
static void add_set(Listing *l, ValueId value, const char *relation, NodeId set) {
  size_t start = l->out->length;
  if (relation) {
    printer_add_value(l->printer, value);
    text_add(l->out, relation);
  }
  if (!l->set_numbers[set])
    l->set_numbers[set] = ++l->set_count;
  text_add_char(l->out, l->db->nodes.at[set].flags & NODE_WILD ? 'w' : 's');
  text_add_uint(l->out, l->set_numbers[set]);
  end_item(l, start);
}

// The budget ends the walk of long chains, such as a list of a sum type.
static void add_held_sets(Listing *l, ValueId value, NodeId id, uint32_t *budget) {
  const AliasNode *node = &l->db->nodes.at[id];
  TypeKind kind = ir_type(l->m, node->type)->kind;
  if (!id || l->visits[id] == l->visit || kind == TYPE_FUNCTION || !*budget)
    return;
  l->visits[id] = l->visit;
  --*budget;
  if (type_kind_is_mutable(kind) || (node->flags & NODE_WILD))
    add_set(l, value, id == alias_set_of(l->db, value) ? "=" : ">", id);
  for (uint32_t i = 0; i < node->part_count; i++)
    add_held_sets(l, value, node->parts[i], budget);
}

static void add_sets_of_values(Listing *l, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t budget = MAX_NESTING;
    l->visit++;
    add_held_sets(l, values[i], alias_node_id(l->db, values[i]), &budget);
  }
}

static void list_mask(Listing *l, const char *key, StorageMask mask) {
  start_list(l, key);
  for (; mask; mask &= mask - 1) {
    IdVec sets = l->sets_of_bit[__builtin_ctzll(mask)];
    for (uint32_t i = 0; i < sets.count && l->item_count <= l->limit; i++)
      add_set(l, 0, NULL, sets.at[i]);
  }
}

static void annotate_aliases(Listing *l, OpId id, const Op *op) {
  start_list(l, "sets");
  add_sets_of_values(l, op->results, op->result_count);
  for (uint32_t r = 0; r < op->region_count; r++) {
    const Region *region = ir_region(l->m, op->regions[r]);
    add_sets_of_values(l, region->params, region->param_count);
  }
  Effects effects = effects_of(l->db, id);
  list_mask(l, "reads", effects.reads);
  list_mask(l, "writes", effects.writes);
}

static void annotate_purity(Listing *l, OpId id, const Op *op) {
  uint32_t flags = effects_of(l->db, id).flags;
  bool pure = purity_of_op(l->db, id);
  start_list(l, "is");
  add_word_if(l, !pure, "impure");
  add_word_if(l, pure && (op->region_count || kind_has(op->kind, TRAIT_CALLS)), "pure");
  add_word_if(l, flags & EFFECT_ORDERED, "ordered");
  add_word_if(l, flags & EFFECT_TRAPS, "trapping");
  add_word_if(l, flags & EFFECT_DIVERGES, "looping");
  add_word_if(l, flags & EFFECT_CONVERGENT, "convergent");
  for (int wanted = 1; wanted >= 0; wanted--) {
    start_list(l, wanted ? "call-pure" : "call-impure");
    for (uint32_t i = 0; i < op->result_count; i++) {
      size_t start = l->out->length;
      if (value_type(l->m, op->results[i])->kind != TYPE_FUNCTION ||
          purity_of_calling(l->db, op->results[i]) != wanted)
        continue;
      printer_add_value(l->printer, op->results[i]);
      end_item(l, start);
    }
  }
}

static void annotate_liveness(Listing *l, OpId op) {
  start_list(l, "live");
  uint32_t count = liveness_list(l->liveness, op, 0, l->live, l->limit + 1);
  for (uint32_t i = 0; i < count; i++) {
    size_t start = l->out->length;
    printer_add_value(l->printer, l->live[i]);
    end_item(l, start);
  }
}

static void annotate_func(Listing *l, FuncId id) {
  const Func *func = ir_func(l->m, id);
  const Region *body = ir_region(l->m, func->body);
  start_list(l, "sets");
  if (l->shown & SHOW_ALIAS)
    add_sets_of_values(l, body->params, body->param_count);
  if (!(l->shown & SHOW_PURITY))
    return;
  start_list(l, "is");
  add_word_if(l, true, purity_of_func(l->db, id) ? "call-pure" : "call-impure");
  add_word_if(l, l->calls.nodes[id].recursive && !func->opaque, "recursive");
  add_word_if(l, !l->calls.nodes[id].reachable, "unreachable");
}

static json_t *add_json_line(Listing *l, FuncId func) {
  const Text *out = l->out;
  size_t start = out->length;
  while (start && out->chars[start - 1] != '\n')
    start--;
  while (out->chars[start] == ' ')
    start++;
  json_t *line = json_pack("{ssss%}", "function", ir_func(l->m, func)->name, "text",
                           out->chars + start, out->length - start);
  json_array_append_new(l->lines, line);
  return line;
}

static void annotate(void *context, Printer *printer, Text *out, FuncId func, OpId id) {
  Listing *l = context;
  l->printer = printer;
  l->out = out;
  l->has_comment = false;
  if (id && ir_func(l->m, func)->opaque)
    return;
  l->line = l->lines ? add_json_line(l, func) : NULL;
  if (!id) {
    annotate_func(l, func);
    return;
  }
  if (l->shown & SHOW_ALIAS)
    annotate_aliases(l, id, ir_op(l->m, id));
  if (l->shown & SHOW_PURITY)
    annotate_purity(l, id, ir_op(l->m, id));
  if (l->shown & SHOW_LIVENESS)
    annotate_liveness(l, id);
}

static void run_analyses(Listing *l) {
  l->db = alias_db_new(l->arena, l->m);
  l->liveness = liveness_new(l->arena, l->m);
  l->calls = call_graph_new(l->arena, l->m);
  l->live = ARENA_ARRAY(l->arena, ValueId, l->limit + 1);
  l->set_numbers = ARENA_ZEROED(l->arena, uint32_t, l->db->nodes.count);
  l->visits = ARENA_ZEROED(l->arena, uint32_t, l->db->nodes.count);
  for (NodeId set = NODE_FIRST; set < l->db->nodes.count; set++)
    if (l->db->nodes.at[set].bit)
      VEC_PUSH(l->arena, &l->sets_of_bit[__builtin_ctzll(l->db->nodes.at[set].bit)], set);
}

static uint32_t analyses_named(const char *name) {
  for (size_t i = 0; name && i < COUNT_OF(analysis_names); i++)
    if (strcmp(name, analysis_names[i]) == 0)
      return 1U << i;
  return name ? 0 : SHOW_ALL;
}

static int run_analyze(Args *args, Diag *diag) {
  const char *only = args_text(args, &option_only, NULL);
  Listing listing = {.arena = args->scratch, .shown = analyses_named(only)};
  if (!listing.shown) {
    diag_fail(diag, "--only takes liveness, alias or purity, not '%s'", only);
    return EXIT_USAGE;
  }
  Case c;
  if (!case_read(args->arena, args->scratch, args->operands.at[0], &c, diag) ||
      !module_require_basic(c.module, "the built-in compiler", diag))
    return EXIT_USAGE;
  listing.m = c.module;
  listing.limit = args_number(args, &option_limit, DEFAULT_LIMIT);
  listing.lines = args_has(args, &option_json) ? json_array() : NULL;
  run_analyses(&listing);

  Text out = {.arena = args->arena};
  module_print_annotated(&out, c.module, annotate, &listing);
  if (listing.lines) {
    json_t *result = json_pack("{so}", "lines", listing.lines);
    out.length = 0;
    text_add_json(&out, result);
    text_add_char(&out, '\n');
    json_decref(result);
  }
  return cli_write(args, &out, EXIT_CLEAN, diag);
}

const Command command_analyze = {
    .name = "analyze",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print liveness, alias sets and purity beside a program's ops",
    .description =
        "`sets` gives the alias set that a value is in (%a=s1) and those that it holds (%t>s1); "
        "w1\n"
        "is a wildcard. `reads` and `writes` name the sets that an op touches, of those that are\n"
        "written anywhere. `live` lists the values that are live on entry to the op.",
    .example = "passfuzz analyze corpus/programs/fibonacci.pir --only liveness",
    .options =
        (const Option *const[]){&option_only, &option_limit, &option_json, &option_output, NULL},
    .run = run_analyze,
};
