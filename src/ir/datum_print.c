#include "src/ir/array_text.h"

// Shared immutable data can be exponentially larger as text than in memory.
enum { LONGEST_LINE = 256 << 20 };

typedef struct Visit {
  const Datum *datum;
  uint32_t next_item;
} Visit;

typedef struct DataPrinter {
  Text *out;
  bool with_geometry;
  Map mentions; // for each storage or compound, how often the text mentions it, up to 2
  Map labels;
  bool has_mutable;
  VEC(Visit) stack;
  size_t start;
} DataPrinter;

static uint64_t identity_of(const Datum *datum) {
  return datum->kind == TYPE_BUFFER ? (uintptr_t)datum->storage : (uintptr_t)datum;
}

static bool has_items(const Datum *datum) {
  return datum->kind > TYPE_BUFFER && datum->kind != TYPE_FUNCTION;
}

static void note_mention(DataPrinter *p, const Datum *datum) {
  if (datum->kind != TYPE_BUFFER && !has_items(datum))
    return;
  bool is_mutable = type_kind_is_mutable(datum->kind);
  p->has_mutable |= is_mutable;
  uint64_t mentions = ++*map_slot(p->out->arena, &p->mentions, identity_of(datum));
  // A list or ref is written out once; anything else each time.
  if (has_items(datum) && mentions <= (is_mutable ? 1 : 2))
    VEC_PUSH(p->out->arena, &p->stack, (Visit){datum, 0});
}

static void count_mentions(DataPrinter *p, Datum *const *data, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    note_mention(p, data[i]);
  while (p->stack.count) {
    const Datum *datum = VEC_POP(&p->stack).datum;
    for (uint32_t i = 0; i < datum->item_count; i++)
      note_mention(p, datum->items[i]);
  }
}

// Tells whether the contents must follow.
static bool print_label(DataPrinter *p, const Datum *datum) {
  if (!type_kind_is_mutable(datum->kind) || map_get(&p->mentions, identity_of(datum)) < 2)
    return true;
  uint64_t *label = map_slot(p->out->arena, &p->labels, identity_of(datum));
  bool with_contents = !*label || datum->kind == TYPE_BUFFER;
  if (!*label)
    *label = p->labels.count;
  text_printf(p->out, "&%u%s", (uint32_t)*label, with_contents ? " " : "");
  return with_contents;
}

static void open_datum(DataPrinter *p, const Datum *datum) {
  Text *out = p->out;
  if (datum->kind == TYPE_SCALAR) {
    element_print(out, datum->elem, datum->cell, datum->mark);
  } else if (datum->kind == TYPE_FUNCTION) {
    text_add(out, "fn");
  } else if (!print_label(p, datum)) {
    return;
  } else if (!has_items(datum)) {
    array_print_header(out, datum, p->with_geometry);
    array_print(out, datum);
  } else {
    text_add(out, datum->kind == TYPE_SUM   ? datum->constructor_name
                  : datum->kind == TYPE_REF ? "ref"
                                            : "");
    if (datum->kind == TYPE_SUM && !datum->item_count)
      return;
    text_add_char(out, datum->kind == TYPE_LIST ? '[' : '(');
    VEC_PUSH(out->arena, &p->stack, (Visit){datum, 0});
  }
}

static void print_data(DataPrinter *p, Datum *const *data, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (i)
      text_add(p->out, ", ");
    open_datum(p, data[i]);
    while (p->stack.count) {
      Visit *top = &VEC_LAST(&p->stack);
      if (p->out->length - p->start > LONGEST_LINE) {
        text_add(p->out, "...");
        p->stack.count = 0;
      } else if (top->next_item == top->datum->item_count) {
        text_add_char(p->out, VEC_POP(&p->stack).datum->kind == TYPE_LIST ? ']' : ')');
      } else {
        text_add(p->out, top->next_item ? ", " : "");
        open_datum(p, top->datum->items[top->next_item++]);
      }
    }
  }
}

void input_print(Text *out, const Input *input) {
  DataPrinter p = {.out = out, .with_geometry = true, .start = out->length};
  count_mentions(&p, input->arguments, input->argument_count);
  print_data(&p, input->arguments, input->argument_count);
}

static void print_end(DataPrinter *p, const Outcome *outcome) {
  static const char *const ends[] = {[END_RETURNED] = "none",
                                     [END_ASSERT] = "trap assert ",
                                     [END_LIST_INDEX] = "trap list_index",
                                     [END_OUT_OF_FUEL] = "out of fuel",
                                     [END_TOO_DEEP] = "calls too deep",
                                     [END_OUT_OF_MEMORY] = "out of memory",
                                     [END_UNDEFINED] = "undefined: "};
  if (outcome->end == END_RETURNED && outcome->result_count) {
    count_mentions(p, outcome->results, outcome->result_count);
    print_data(p, outcome->results, outcome->result_count);
    return;
  }
  text_add(p->out, ends[outcome->end]);
  if (outcome->end == END_ASSERT)
    text_add_uint(p->out, outcome->assert_code);
  if (outcome->end == END_UNDEFINED)
    text_add(p->out, hazard_name(outcome->cause));
}

void outcome_print_end(Text *out, const Outcome *outcome) {
  print_end(&(DataPrinter){.out = out, .start = out->length}, outcome);
}

static void print_traced(DataPrinter *p, const char *opening, const Datum *value) {
  text_add(p->out, opening);
  type_print_cells(p->out, value->kind, value->elem, &value->shape);
  text_add_char(p->out, ' ');
  open_datum(p, value);
}

void outcome_print(Text *out, const Outcome *outcome) {
  if (!outcome_finished(outcome)) {
    outcome_print_end(out, outcome);
    return;
  }
  DataPrinter p = {.out = out, .start = out->length};
  count_mentions(&p, outcome->arguments, outcome->argument_count);
  bool shows_arguments = p.has_mutable;
  print_end(&p, outcome);
  if (shows_arguments) {
    text_add(out, " | args ");
    print_data(&p, outcome->arguments, outcome->argument_count);
  }
  for (uint32_t i = 0; i < outcome->trace.count; i++) {
    const TraceEntry *entry = &outcome->trace.at[i];
    if (!entry->callee) {
      print_traced(&p, entry->is_draw ? " | draw " : " | print ", entry->value);
      continue;
    }
    text_printf(out, " | call @%s(", entry->callee);
    for (uint32_t k = 0; k < entry->value->item_count; k++)
      print_traced(&p, k ? ", " : "", entry->value->items[k]);
    text_add_char(out, ')');
  }
}
