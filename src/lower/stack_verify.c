// One depth-first walk of each routine visits every block once. It keeps the height of each stack,
// and a trail by which it undoes the changes when it backs up.
#include "src/lower/stack_verify.h"

#include "src/analysis/graph.h"
#include "src/support/rng.h"

typedef struct Height {
  uint32_t height;
  uint32_t since; // the clock when it last rose from 0
  uint64_t key;   // what each unit of height adds to the hash, which is 0 if nothing is held
} Height;

typedef struct Change {
  VarId var;
  int32_t change;
} Change;

// A way into a block. `from` is 0 for a routine's entry.
typedef struct Edge {
  BlockId from, to;
  uint32_t index; // among the targets of `from`
  uint32_t trail_count;
  uint64_t hash;
} Edge;

typedef struct Visit {
  bool seen;
  Edge edge;
  uint64_t hash; // of the heights on entry
} Visit;

typedef struct Verifier {
  const StackProgram *p;
  Arena *scratch;
  StackFlaw *flaw;
  VarUsage *usage;
  Height *heights;
  Visit *visits;
  const uint32_t *ranks;
  uint32_t rank; // of the routine that is being walked
  uint64_t hash;
  VEC(Change) trail;
  VEC(Edge) pending;
  // The clock ticks at the end of each block, so a value that is still there at a later time was
  // held over whatever happened between.
  uint32_t clock, last_call, last_recursion;
} Verifier;

// Ranks follow from the calls alone, so that the order of routines does not affect storage.
static const uint32_t *rank_routines(const StackProgram *p, Arena *scratch) {
  Graph graph = graph_new(scratch, p->routines.count);
  for (BlockId b = 1; b < p->blocks.count; b++)
    if (p->blocks.at[b].exit.kind == EXIT_CALL)
      graph_add_edge(&graph, p->blocks.at[b].routine, p->blocks.at[b].exit.callee);
  for (RoutineId r = 1; r < p->routines.count; r++)
    if (p->routines.at[r].kind == ROUTINE_CLOSURE)
      graph_add_edge(&graph, p->routines.at[r].convention, r);
  for (RoutineId r = 1; r < p->routines.count; r++)
    graph_visit(&graph, r);
  uint32_t *ranks = ARENA_ZEROED(scratch, uint32_t, p->routines.count);
  for (uint32_t start = 0, end = 0; start < graph.order.count; start = end) {
    end = graph_component_end(&graph, start);
    uint32_t highest_callee = 0;
    for (uint32_t i = start; i < end; i++)
      FOR_SUCCESSORS(callee, &graph, graph.order.at[i])
    highest_callee = (uint32_t)max_u64(highest_callee, ranks[callee]);
    for (uint32_t i = start; i < end; i++)
      ranks[graph.order.at[i]] = highest_callee + 1;
  }
  return ranks;
}

// For a value that has been there since that time.
static inline void note_held(const Verifier *v, VarUsage *usage, uint32_t since) {
  usage->outlives_block |= since < v->clock;
  if (since < v->last_call) {
    usage->held_over_recursion |= since < v->last_recursion;
    usage->highest_holder = (uint32_t)max_u64(usage->highest_holder, v->rank);
  }
}

// `change` is 1, 0 or -1. The trail has room: see reserve_trail.
static inline void record_change(Verifier *v, VarId var, int32_t change) {
  Height *h = &v->heights[var];
  uint32_t height = h->height + change;
  uint32_t since = (uint32_t)min_u64(h->since | mask_if(!h->height), v->clock);
  h->height = height;
  h->since = since;
  v->hash += h->key * (uint64_t)change;
  v->trail.at[v->trail.count++] = (Change){var, change};
  v->usage[var].nests |= height > 1;
  note_held(v, &v->usage[var], since);
}

static inline void push(Verifier *v, VarId var) {
  record_change(v, var, 1);
}

static inline void pop(Verifier *v, VarId var) {
  record_change(v, var, -1);
}

static void reserve_trail(Verifier *v, size_t changes) {
  VEC_RESERVE(v->scratch, &v->trail, changes);
}

// Goes back to where the edge starts. What is still held will not be seen popped, so it is noted
// now.
static void undo(Verifier *v, const Edge *edge) {
  const Change *first = v->trail.at + edge->trail_count, *end = v->trail.at + v->trail.count;
  for (const Change *done = first; v->hash && done < end; done++) {
    const Height *h = &v->heights[done->var];
    note_held(v, &v->usage[done->var], (uint32_t)pick_if(h->height, h->since, v->clock));
  }
  for (const Change *done = first; done < end; done++) {
    v->heights[done->var].height -= done->change;
    v->heights[done->var].since = v->clock;
  }
  v->trail.count = edge->trail_count;
  v->hash = edge->hash;
}

static inline void note_write(Verifier *v, VarId var, bool writes) {
  VarUsage *usage = &v->usage[var];
  usage->lowest_writer = (uint32_t)min_u64(usage->lowest_writer, v->rank | (writes - 1U));
  usage->write_count += writes;
}

// For values that come into a block from outside it. `written` is false if others pushed them.
static void receive(Verifier *v, VarList vars, bool written) {
  reserve_trail(v, vars.count);
  for (uint32_t i = 0; i < vars.count; i++) {
    push(v, vars.at[i]);
    v->usage[vars.at[i]].outlives_block = true;
    note_write(v, vars.at[i], written);
  }
}

static bool fail(Verifier *v, const char *rule, BlockId block, uint32_t instr, VarId var) {
  *v->flaw = (StackFlaw){rule, block, instr, var};
  return false;
}

static bool fail_at_exit(Verifier *v, const char *rule, BlockId block, VarId var) {
  return fail(v, rule, block, v->p->blocks.at[block].count, var);
}

// Tells whether the variable holds a value.
static inline bool note_read(Verifier *v, VarId var) {
  v->usage[var].is_read = true;
  return v->heights[var].height;
}

static inline bool moves_to_another_type(const Var *vars, const Instr *instr) {
  return (vars[instr->output].type ^ vars[instr->inputs[0]].type) &
         mask_if(instr->kind == INSTR_MOVE);
}

static bool fail_at_instr(Verifier *v, BlockId id, uint32_t index) {
  const Instr *instr = &v->p->instrs.at[v->p->blocks.at[id].first + index];
  for (uint32_t k = 0; k < instr->input_count; k++)
    if (!v->heights[instr->inputs[k]].height)
      return fail(v, "reads an empty stack", id, index, instr->inputs[k]);
  const char *rule = instr->kind == INSTR_POP ? "pops an empty stack"
                     : moves_to_another_type(v->p->vars.at, instr)
                         ? "moves a value to a variable of another type"
                         : "updates an empty stack";
  return fail(v, rule, id, index, instr->output);
}

static bool run_instrs(Verifier *verifier, BlockId id) {
  const Block *block = &verifier->p->blocks.at[id];
  reserve_trail(verifier, (size_t)block->count + 1);
  Verifier v = *verifier; // a copy, whose fields can stay in registers
  const Var *vars = v.p->vars.at;
  const Instr *first = v.p->instrs.at + block->first;
  for (const Instr *instr = first, *end = first + block->count; instr < end; instr++) {
    VarId output = instr->output;
    int32_t pops = instr->kind == INSTR_POP, change = 1 - 2 * pops - instr->updates;
    bool is_sound = note_read(&v, instr->inputs[0]) && note_read(&v, instr_last_input(instr)) &&
                    v.heights[output].height + (change > 0) && !moves_to_another_type(vars, instr);
    for (uint32_t k = 2; is_sound && k < instr->input_count; k++)
      is_sound = note_read(&v, instr->inputs[k - 1]);
    if (UNLIKELY(!is_sound))
      return fail_at_instr(verifier, id, (uint32_t)(instr - first));
    v.usage[output].written_by_const |= instr->kind == OP_CONST;
    note_write(&v, output, !pops);
    record_change(&v, output, change);
  }
  verifier->hash = v.hash;
  verifier->trail.count = v.trail.count;
  return true;
}

// Gives values to a callee or a caller.
static bool hand_over(Verifier *v, BlockId id, VarList vars, const char *rule) {
  reserve_trail(v, vars.count);
  for (uint32_t i = 0; i < vars.count; i++) {
    if (!v->heights[vars.at[i]].height)
      return fail_at_exit(v, rule, id, vars.at[i]);
    pop(v, vars.at[i]);
    v->usage[vars.at[i]].outlives_block = true;
  }
  return true;
}

static bool check_nothing_held(Verifier *v, BlockId id) {
  if (!v->hash)
    return true;
  VarId var = 1;
  while (!v->heights[var].height)
    var++;
  return fail_at_exit(v, "leaves its routine with a value still pushed", id, var);
}

static bool same_vars(VarList a, VarList b) {
  return a.count == b.count && (!a.count || memcmp(a.at, b.at, a.count * sizeof *a.at) == 0);
}

static bool run_exit(Verifier *v, BlockId id) {
  const StackProgram *p = v->p;
  const Exit *exit = &p->blocks.at[id].exit;
  VarList results = p->routines.at[p->blocks.at[id].routine].results;
  if (exit->subject) {
    if (!note_read(v, exit->subject))
      return fail_at_exit(v, "reads an empty stack", id, exit->subject);
    record_change(v, exit->subject, -exit->pops);
  }
  if (exit->kind == EXIT_CALL) {
    const Routine *callee = &p->routines.at[exit->callee];
    if (!hand_over(v, id, callee->formals, "calls without pushing a formal"))
      return false;
    if (!exit->target_count) {
      if (!same_vars(callee->results, results))
        return fail_at_exit(v, "makes a tail call to a routine with other results", id, 0);
      return check_nothing_held(v, id);
    }
    v->last_call = v->clock + 1;
    if (v->ranks[exit->callee] == v->rank)
      v->last_recursion = v->last_call;
  } else if (exit->kind == EXIT_RETURN || exit->kind == EXIT_HALT) {
    if (exit->kind == EXIT_HALT && !same_vars(p->routines.at[p->main].results, results))
      return fail_at_exit(v, "halts in a routine whose results are not those of @main", id, 0);
    return hand_over(v, id, results, "returns without pushing a result") &&
           check_nothing_held(v, id);
  }
  v->clock++;
  return true;
}

static void follow(Verifier *v, const Edge *edge) {
  if (!edge->from) {
    const Routine *routine = &v->p->routines.at[v->p->blocks.at[edge->to].routine];
    receive(v, routine->formals, routine == &v->p->routines.at[v->p->main]);
    receive(v, routine->captures, true);
    return;
  }
  const Exit *exit = &v->p->blocks.at[edge->from].exit;
  if (exit->kind == EXIT_CALL)
    receive(v, v->p->routines.at[exit->callee].results, false);
  else if (exit->kind == EXIT_MATCH)
    receive(v, exit->fields[edge->index], true);
}

// Walks again the path by which a block was first reached, to find a stack that differs now.
static VarId find_unequal_stack(Verifier *v, BlockId block) {
  const Height *later = arena_copy(v->scratch, v->heights, v->p->vars.count * sizeof(Height));
  IdVec path = {0};
  for (BlockId b = block; b; b = v->visits[b].edge.from)
    VEC_PUSH(v->scratch, &path, b);
  undo(v, &(Edge){0});
  while (path.count) {
    BlockId b = VEC_POP(&path);
    follow(v, &v->visits[b].edge);
    if (b != block && run_instrs(v, b))
      run_exit(v, b);
  }
  for (VarId var = 1; var < v->p->vars.count; var++)
    if (later[var].height != v->heights[var].height)
      return var;
  return 0;
}

static bool walk_routine(Verifier *v, BlockId entry) {
  VEC_PUSH(v->scratch, &v->pending, (Edge){.to = entry});
  while (v->pending.count) {
    Edge edge = VEC_POP(&v->pending);
    undo(v, &edge);
    follow(v, &edge);
    Visit *visit = &v->visits[edge.to];
    if (visit->seen) {
      if (visit->hash != v->hash)
        return fail_at_exit(v, "reaches a block with another stack height than an earlier path",
                            edge.from, find_unequal_stack(v, edge.to));
      continue;
    }
    *visit = (Visit){true, edge, v->hash};
    if (!run_instrs(v, edge.to) || !run_exit(v, edge.to))
      return false;
    const Exit *exit = &v->p->blocks.at[edge.to].exit;
    for (uint32_t i = exit->target_count; i-- > 0;)
      VEC_PUSH(v->scratch, &v->pending,
               (Edge){edge.to, exit->targets[i], i, v->trail.count, v->hash});
  }
  // Every path may end in a loop, and then only undoing shows what is still held.
  if (v->hash)
    undo(v, &(Edge){0});
  v->trail.count = 0;
  return true;
}

const VarUsage *stack_verify(const StackProgram *p, Arena *scratch, uint64_t salt,
                             StackFlaw *flaw) {
  *flaw = (StackFlaw){0};
  Verifier v = {.p = p,
                .scratch = scratch,
                .flaw = flaw,
                .usage = ARENA_ARRAY(scratch, VarUsage, p->vars.count),
                .heights = ARENA_ARRAY(scratch, Height, p->vars.count),
                .visits = ARENA_ZEROED(scratch, Visit, p->blocks.count),
                .ranks = rank_routines(p, scratch)};
  for (VarId var = 0; var < p->vars.count; var++) {
    v.usage[var] = (VarUsage){.lowest_writer = UINT32_MAX};
    v.heights[var] = (Height){.key = rng_next(&(Rng){salt + var})};
  }
  v.heights[0] = (Height){.height = 1}; // a missing input or output is no flaw
  reserve_trail(&v, (size_t)p->instrs.count + 1);
  for (RoutineId r = 1; r < p->routines.count; r++) {
    const Routine *routine = &p->routines.at[r];
    v.rank = v.ranks[r];
    if (routine->kind == ROUTINE_CONVENTION)
      v.usage[routine->formals.at[0]].is_read = true;
    else if (!walk_routine(&v, routine->entry))
      return NULL;
  }
  VarList results = p->routines.at[p->main].results;
  for (uint32_t i = 0; i < results.count; i++)
    v.usage[results.at[i]].is_read = true;
  return v.usage;
}
