// Symbolic values, memory, and the merging of branches.
#include "oracle/smt/machine.h"

#include "oracle/smt/observation.h"

// Branches, calls and values nest on the C stack.
enum { MAX_VALUE_DEPTH = 4000 };

TermId *sym_new_cells(Machine *mc, uint32_t count, const Sym **sym) {
  terms_spend(mc->terms, 1 + count / 4);
  Sym *fresh = arena_alloc(mc->arena, sizeof(Sym) + count * sizeof(TermId));
  *fresh = (Sym){.cells = (TermId *)(fresh + 1), .count = count};
  *sym = fresh;
  return (TermId *)(fresh + 1);
}

const Sym **sym_new_items(Machine *mc, TermId head, uint32_t count, const Sym **sym) {
  terms_spend(mc->terms, 1 + count / 4);
  Sym *fresh = arena_zalloc(mc->arena, sizeof(Sym) + count * sizeof(Sym *));
  *fresh = (Sym){.items = (const Sym **)(fresh + 1), .count = count, .head = head};
  *sym = fresh;
  return (const Sym **)(fresh + 1);
}

const Sym *sym_of_term(Machine *mc, TermId term) {
  const Sym *sym = NULL;
  *sym_new_cells(mc, 1, &sym) = term;
  return sym;
}

static const Sym *select_at(Machine *mc, TermId condition, const Sym *x, const Sym *y,
                            uint32_t depth) {
  if (!x || !y || x == y)
    return x ? x : y;
  if (condition <= TERM_TRUE)
    return condition == TERM_TRUE ? x : y;
  if (depth == MAX_VALUE_DEPTH)
    terms_give_up(mc->terms, "a value is nested too deeply");
  const Sym *merged = NULL;
  if (x->cells && y->cells) {
    TermId *cells = sym_new_cells(mc, x->count, &merged);
    for (uint32_t i = 0; i < x->count; i++)
      cells[i] = term_select(mc->terms, condition, x->cells[i], y->cells[i]);
    return merged;
  }
  TermId head = x->head ? term_select(mc->terms, condition, x->head, y->head) : 0;
  const Sym **items = sym_new_items(mc, head, max_u64(x->count, y->count), &merged);
  for (uint32_t i = 0; i < merged->count; i++)
    items[i] = select_at(mc, condition, i < x->count ? x->items[i] : NULL,
                         i < y->count ? y->items[i] : NULL, depth + 1);
  return merged;
}

const Sym *sym_select(Machine *mc, TermId condition, const Sym *x, const Sym *y) {
  return select_at(mc, condition, x, y, 0);
}

static Contents select_contents(Machine *mc, TermId condition, Contents x, Contents y) {
  if (x.cell)
    return (Contents){.cell = term_select(mc->terms, condition, x.cell, y.cell)};
  return (Contents){.held = sym_select(mc, condition, x.held, y.held)};
}

uint32_t heap_add(Machine *mc, Location location) {
  VEC_PUSH(mc->arena, &mc->heap, location);
  return mc->heap.count - 1;
}

const Sym *heap_new_object(Machine *mc, Location location) {
  return sym_of_term(mc, term_i64(mc->terms, heap_add(mc, location)));
}

const Sym *heap_new_buffer(Machine *mc, const Sym *contents) {
  const Sym *buffer = NULL;
  TermId *addresses = sym_new_cells(mc, contents->count, &buffer);
  TermId storage = term_i64(mc->terms, mc->heap.count);
  for (uint32_t i = 0; i < contents->count; i++)
    addresses[i] =
        term_i64(mc->terms,
                 heap_add(mc, (Location){.contents.cell = contents->cells[i], .storage = storage}));
  return buffer;
}

typedef Contents Reader(Machine *mc, uint64_t address);

static Contents read_with(Machine *mc, TermId address, Reader *reader) {
  if (term_is_const(mc->terms, address))
    return reader(mc, term_at(mc->terms, address)->cell);
  const Choices *choices = term_choices(mc->terms, address);
  Contents result = reader(mc, VEC_LAST(choices).cell);
  for (uint32_t i = choices->count - 1; i--;)
    result = select_contents(mc, choices->at[i].when, reader(mc, choices->at[i].cell), result);
  return result;
}

static Contents contents_at(Machine *mc, uint64_t address) {
  return mc->heap.at[address].contents;
}

static Contents position_at(Machine *mc, uint64_t address) {
  TermId position = mc->heap.at[address].position;
  return (Contents){.cell = position ? position : term_i64(mc->terms, (int64_t)address)};
}

static Contents storage_at(Machine *mc, uint64_t address) {
  return (Contents){.cell = mc->heap.at[address].storage};
}

Contents heap_read(Machine *mc, TermId address) {
  return read_with(mc, address, contents_at);
}

TermId heap_position(Machine *mc, TermId address) {
  return read_with(mc, address, position_at).cell;
}

TermId heap_storage(Machine *mc, TermId address) {
  return read_with(mc, address, storage_at).cell;
}

const Sym *heap_read_buffer(Machine *mc, const Sym *buffer) {
  const Sym *contents = NULL;
  TermId *cells = sym_new_cells(mc, buffer->count, &contents);
  for (uint32_t i = 0; i < buffer->count; i++)
    cells[i] = heap_read(mc, buffer->cells[i]).cell;
  return contents;
}

static void set_if(Machine *mc, TermId condition, uint32_t address, Contents contents) {
  Contents old = mc->heap.at[address].contents;
  if (mc->open_branches)
    VEC_PUSH(mc->arena, &mc->journal, (Write){address, old});
  mc->heap.at[address].contents = select_contents(mc, condition, contents, old);
}

static void write_if(Machine *mc, TermId condition, uint32_t address, Contents contents) {
  Terms *t = mc->terms;
  const Location *written = &mc->heap.at[address];
  set_if(mc, condition, address, contents);
  for (uint32_t i = 0; written->position && i < mc->argument_cells.count; i++) {
    const Location *other = &mc->heap.at[mc->argument_cells.at[i]];
    if (other->argument != written->argument &&
        term_elem(t, other->contents.cell) == term_elem(t, contents.cell))
      set_if(mc, term_and(t, condition, term_same(t, written->position, other->position)),
             mc->argument_cells.at[i], contents);
  }
  terms_spend(t, 1 + (written->position ? mc->argument_cells.count / 4 : 0));
}

void heap_write(Machine *mc, TermId address, Contents contents) {
  if (term_is_const(mc->terms, address)) {
    write_if(mc, TERM_TRUE, (uint32_t)term_at(mc->terms, address)->cell, contents);
    return;
  }
  const Choices *choices = term_choices(mc->terms, address);
  for (uint32_t i = 0; i < choices->count; i++)
    write_if(mc, choices->at[i].when, (uint32_t)choices->at[i].cell, contents);
}

typedef VEC(Write) Writes;

// Takes back the writes since `mark` to the first `known` locations, and gives what they left.
// Later locations are only reachable from the arm that made them, and keep their contents.
static Writes roll_back(Machine *mc, uint32_t mark, uint32_t known) {
  Writes left = {0};
  uint32_t stamp = ++mc->stamp;
  while (mc->journal.count > mark) {
    Write write = VEC_POP(&mc->journal);
    Location *location = &mc->heap.at[write.address];
    if (write.address >= known)
      continue;
    if (location->stamp != stamp)
      VEC_PUSH(mc->arena, &left, (Write){write.address, location->contents});
    location->stamp = stamp;
    location->contents = write.contents;
  }
  return left;
}

static void replay_if(Machine *mc, TermId condition, const Writes *writes) {
  for (uint32_t i = 0; i < writes->count; i++)
    set_if(mc, condition, writes->at[i].address, writes->at[i].contents);
}

bool machine_stop_at_bound(Machine *mc) {
  TermId defined = term_not(mc->terms, mc->hazardous);
  mc->beyond_bound =
      term_or(mc->terms, mc->beyond_bound, term_and(mc->terms, machine_reached(mc), defined));
  *map_slot(mc->arena, &mc->stopped_paths, mc->path) = true;
  return false;
}

bool machine_branch(Machine *mc, TermId condition, Continuation *next, void *context,
                    uint32_t result_count, const Sym **results) {
  Terms *t = mc->terms;
  const TermId path = mc->path, conditions[] = {condition, term_not(t, condition)};
  const TermId paths[] = {term_and(t, path, conditions[0]), term_and(t, path, conditions[1])};
  if (paths[0] == TERM_FALSE || paths[1] == TERM_FALSE)
    return next(mc, context, paths[1] == TERM_FALSE, results);

  const Sym **values[2];
  Writes writes[2];
  bool goes_on[2];
  uint32_t known = mc->heap.count, mark = mc->journal.count;
  mc->open_branches++;
  for (uint32_t arm = 0; arm < 2; arm++) {
    values[arm] = ARENA_ZEROED(mc->arena, const Sym *, result_count);
    mc->path = paths[arm];
    goes_on[arm] = map_get(&mc->paths_to_stop, mc->path) ? machine_stop_at_bound(mc)
                                                         : next(mc, context, arm == 0, values[arm]);
    writes[arm] = roll_back(mc, mark, known);
  }
  mc->open_branches--;
  mc->path = path;

  for (uint32_t arm = 2; arm--;)
    if (goes_on[arm])
      replay_if(mc, goes_on[!arm] ? conditions[arm] : TERM_TRUE, &writes[arm]);
  for (uint32_t i = 0; i < result_count; i++)
    results[i] = sym_select(mc, condition, goes_on[0] ? values[0][i] : NULL,
                            goes_on[1] ? values[1][i] : NULL);
  return goes_on[0] || goes_on[1];
}

// The run goes on as if nothing had happened: the first exit whose condition holds is what counts.
bool machine_trap_if(Machine *mc, TermId condition, RunEnd end, uint64_t code) {
  TermId when = term_and(mc->terms, mc->path, condition);
  if (when == TERM_FALSE)
    return true;
  machine_hazard_if(mc, HAZARD_TRAP, condition);
  VEC_PUSH(mc->arena, &mc->exits, (Exit){when, end, code, observation_freeze_arguments(mc)});
  mc->trapped = term_or(mc->terms, mc->trapped, when);
  return condition != TERM_TRUE;
}

void machine_hazard_if(Machine *mc, Hazards hazard, TermId condition) {
  if (mc->watched & hazard && condition != TERM_FALSE)
    mc->hazardous =
        term_or(mc->terms, mc->hazardous, term_and(mc->terms, machine_reached(mc), condition));
}
