// One depth-first walk of each routine visits every block once. It keeps the height of each stack,
// and a trail by which it undoes the changes when it backs up.
#include "src/lower/stack_verify.h"

#include "src/analysis/graph.h"
#include "src/support/rng.h"

typedef struct Height {
  uint32_t height;
  uint32_t since; // the clock when it last rose from 0
} Height;

// A way into a block. `from` is 0 for a routine's entry.
typedef struct Edge {
  BlockId from, to;
  uint32_t index; // among the targets of `from`
  uint32_t trail_count;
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
  uint64_t salt;
  VarUsage *usage;
  Height *heights;
  Visit *visits;
  const uint32_t *ranks;
  uint32_t rank; // of the routine that is being walked
  uint64_t hash;
  uint32_t held;      // the sum of the heights
  VEC(int32_t) trail; // a variable for a push, its negative for a pop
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

static inline uint64_t var_hash(const Verifier *v, VarId var) {
  return rng_next(&(Rng){v->salt + var});
}

static inline void raise_height(Verifier *v, VarId var) {
  Height *h = &v->heights[var];
  if (h->height++)
    v->usage[var].nests = true;
  else
    h->since = v->clock;
  v->hash += var_hash(v, var);
  v->held++;
}

static inline void drop_height(Verifier *v, VarId var) {
  Height *h = &v->heights[var];
  if (!--h->height && h->since < v->clock) {
    VarUsage *usage = &v->usage[var];
    usage->outlives_block = true;
    usage->held_over_recursion |= h->since < v->last_recursion;
    if (h->since < v->last_call && usage->highest_holder < v->rank)
      usage->highest_holder = v->rank;
  }
  v->hash -= var_hash(v, var);
  v->held--;
}

// The trail has room: see reserve_trail.
static inline void push(Verifier *v, VarId var) {
  raise_height(v, var);
  v->trail.at[v->trail.count++] = (int32_t)var;
}

static inline void pop(Verifier *v, VarId var) {
  drop_height(v, var);
  v->trail.at[v->trail.count++] = -(int32_t)var;
}

static void reserve_trail(Verifier *v, size_t changes) {
  VEC_RESERVE(v->scratch, &v->trail, changes);
}

static void undo(Verifier *v, uint32_t trail_count) {
  while (v->trail.count > trail_count) {
    int32_t change = VEC_POP(&v->trail);
    if (change > 0)
      drop_height(v, (VarId)change);
    else
      raise_height(v, (VarId)-change);
  }
}

static inline void note_write(Verifier *v, VarId var) {
  VarUsage *usage = &v->usage[var];
  if (!usage->write_count++ || v->rank < usage->lowest_writer)
    usage->lowest_writer = v->rank;
}

// For values that come into a block from outside it. `written` is false if others pushed them.
static void receive(Verifier *v, VarList vars, bool written) {
  reserve_trail(v, vars.count);
  for (uint32_t i = 0; i < vars.count; i++) {
    push(v, vars.at[i]);
    v->usage[vars.at[i]].outlives_block = true;
    if (written)
      note_write(v, vars.at[i]);
  }
}

static bool fail(Verifier *v, const char *rule, BlockId block, uint32_t instr, VarId var) {
  *v->flaw = (StackFlaw){rule, block, instr, var};
  return false;
}

static bool fail_at_exit(Verifier *v, const char *rule, BlockId block, VarId var) {
  return fail(v, rule, block, v->p->blocks.at[block].count, var);
}

static bool run_instrs(Verifier *v, BlockId id) {
  const Block *block = &v->p->blocks.at[id];
  reserve_trail(v, (size_t)block->count + 1);
  for (uint32_t i = 0; i < block->count; i++) {
    const Instr *instr = &v->p->instrs.at[block->first + i];
    VarId output = instr->output;
    if (instr->kind == INSTR_POP) {
      if (!v->heights[output].height)
        return fail(v, "pops an empty stack", id, i, output);
      pop(v, output);
      continue;
    }
    for (uint32_t k = 0; k < instr->input_count; k++) {
      if (!v->heights[instr->inputs[k]].height)
        return fail(v, "reads an empty stack", id, i, instr->inputs[k]);
      v->usage[instr->inputs[k]].is_read = true;
    }
    if (!output)
      continue;
    if (instr->kind == INSTR_MOVE &&
        v->p->vars.at[output].type != v->p->vars.at[instr->inputs[0]].type)
      return fail(v, "moves a value to a variable of another type", id, i, output);
    if (!instr->updates)
      push(v, output);
    else if (!v->heights[output].height)
      return fail(v, "updates an empty stack", id, i, output);
    note_write(v, output);
    v->usage[output].written_by_const |= instr->kind == OP_CONST;
  }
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
  if (!v->held)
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
    if (!v->heights[exit->subject].height)
      return fail_at_exit(v, "reads an empty stack", id, exit->subject);
    v->usage[exit->subject].is_read = true;
    if (exit->pops)
      pop(v, exit->subject);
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
  undo(v, 0);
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
    undo(v, edge.trail_count);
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
      VEC_PUSH(v->scratch, &v->pending, (Edge){edge.to, exit->targets[i], i, v->trail.count});
  }
  // Every path may end in a loop, and then only undoing shows what is still held.
  if (v->held)
    undo(v, 0);
  v->trail.count = 0;
  return true;
}

const VarUsage *stack_verify(const StackProgram *p, Arena *scratch, uint64_t salt,
                             StackFlaw *flaw) {
  *flaw = (StackFlaw){0};
  Verifier v = {.p = p,
                .scratch = scratch,
                .flaw = flaw,
                .salt = salt,
                .usage = ARENA_ZEROED(scratch, VarUsage, p->vars.count),
                .heights = ARENA_ZEROED(scratch, Height, p->vars.count),
                .visits = ARENA_ZEROED(scratch, Visit, p->blocks.count),
                .ranks = rank_routines(p, scratch)};
  reserve_trail(&v, p->instrs.count);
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
