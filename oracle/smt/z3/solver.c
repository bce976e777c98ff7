// Puts queries to Z3, each in a forked process. Z3 can take many seconds to notice an interrupt,
// and a process can be stopped on time, frees its memory at once, and takes a crash with it.
#include "oracle/smt/solver.h"
#include "oracle/smt/z3/encode.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define MEMORY_LIMIT_MIB "2048"

// In memory that the two processes share.
typedef struct Reply {
  Answer answer;
  char trouble[sizeof((Solver *)0)->trouble];
  uint64_t values[];
} Reply;

typedef struct Translation {
  Z3_context z;
  const Query *query;
  Z3_ast *asts, *variables; // by TermId
  VEC(Z3_ast) facts;
  VEC(Z3_ast) constants[ELEM_END];
  bool has_functions;
} Translation;

static Z3_sort sort_of(const Translation *tr, Elem elem) {
  if (elem == ELEM_BOOL)
    return Z3_mk_bool_sort(tr->z);
  if (tr->query->equality_only)
    return Z3_mk_uninterpreted_sort(tr->z, Z3_mk_string_symbol(tr->z, elem_name(elem)));
  return Z3_mk_bv_sort(tr->z, elem_bits(elem));
}

static Z3_ast fresh(const Translation *tr, TermId id, Elem elem) {
  return Z3_mk_const(tr->z, Z3_mk_int_symbol(tr->z, (int)id), sort_of(tr, elem));
}

static Z3_ast canonical(const Translation *tr, Elem elem, Z3_ast ast) {
  return elem_is_float(elem) && !tr->query->equality_only ? z3_canonical(tr->z, elem, ast) : ast;
}

static void add_fact(Translation *tr, Z3_ast fact) {
  VEC_PUSH(tr->query->terms->arena, &tr->facts, fact);
}

// Z3 tells functions apart by their name and their sorts, and two types may share a sort.
static Z3_ast apply_unknown(Translation *tr, const Term *term, const Z3_ast *operands) {
  Z3_context z = tr->z;
  Z3_sort sorts[3];
  Text name = {.arena = tr->query->terms->arena};
  text_printf(&name, "%s %s", term_name(term), elem_name(term->elem));
  uint32_t count = 0;
  for (; count < 3 && term->operands[count]; count++) {
    Elem elem = term_elem(tr->query->terms, term->operands[count]);
    sorts[count] = sort_of(tr, elem);
    text_printf(&name, " %s", elem_name(elem));
  }
  Z3_func_decl function = Z3_mk_func_decl(z, Z3_mk_string_symbol(z, text_string(&name)), count,
                                          sorts, sort_of(tr, term->elem));
  Z3_ast result = Z3_mk_app(z, function, count, operands);
  if (term_has(term, TRAIT_COMMUTATIVE))
    add_fact(tr,
             Z3_mk_eq(z, result, Z3_mk_app(z, function, 2, (Z3_ast[]){operands[1], operands[0]})));
  tr->has_functions = true;
  return canonical(tr, term->elem, result);
}

static Z3_ast translate_constant(Translation *tr, TermId id, const Term *term) {
  if (term->elem == ELEM_BOOL)
    return term->cell ? Z3_mk_true(tr->z) : Z3_mk_false(tr->z);
  if (!tr->query->equality_only)
    return z3_number(tr->z, term->elem, term->cell);
  VEC_PUSH(tr->query->terms->arena, &tr->constants[term->elem], fresh(tr, id, term->elem));
  return VEC_LAST(&tr->constants[term->elem]);
}

static Z3_ast translate(Translation *tr, TermId id, Treatment treatment) {
  const Term *term = term_at(tr->query->terms, id);
  const TermId *of = term->operands;
  const Z3_ast operands[] = {tr->asts[of[0]], tr->asts[of[1]], tr->asts[of[2]]};
  Elem from = term_elem(tr->query->terms, of[0]);
  if (treatment == TREAT_FREE) {
    tr->variables[id] = fresh(tr, id, term->elem);
    return canonical(tr, term->elem, tr->variables[id]);
  }
  if (term->kind == OP_CONST)
    return translate_constant(tr, id, term);
  if (treatment == TREAT_OPAQUE)
    return apply_unknown(tr, term, operands);
  Z3_ast exact = z3_encode(tr->z, term, from, operands);
  if (treatment == TREAT_BOTH)
    add_fact(tr, Z3_mk_eq(tr->z, exact, apply_unknown(tr, term, operands)));
  return exact;
}

static Z3_tactic then(Z3_context z, Z3_tactic first, const char *name) {
  Z3_tactic second = Z3_mk_tactic(z, name);
  Z3_tactic_inc_ref(z, second);
  if (!first)
    return second;
  Z3_tactic joined = Z3_tactic_and_then(z, first, second);
  Z3_tactic_inc_ref(z, joined);
  return joined;
}

static Z3_solver make_solver(const Translation *tr) {
  static const char *const lowering[] = {"simplify", "propagate-values", "fpa2bv", "simplify"};
  Z3_context z = tr->z;
  if (tr->query->equality_only) {
    Z3_solver solver = Z3_mk_simple_solver(z);
    Z3_solver_inc_ref(z, solver);
    return solver;
  }
  Z3_tactic tactic = NULL;
  for (uint32_t i = 0; i < COUNT_OF(lowering); i++)
    tactic = then(z, tactic, lowering[i]);
  tactic =
      tr->has_functions ? then(z, tactic, "smt") : then(z, then(z, tactic, "bit-blast"), "sat");
  Z3_solver solver = Z3_mk_solver_from_tactic(z, tactic);
  Z3_solver_inc_ref(z, solver);
  return solver;
}

static void read_model(const Translation *tr, Z3_solver solver, uint64_t *values) {
  Z3_context z = tr->z;
  Z3_model model = Z3_solver_get_model(z, solver);
  Z3_model_inc_ref(z, model);
  for (TermId id = 1; id <= tr->query->goal; id++) {
    const Term *term = term_at(tr->query->terms, id);
    Z3_ast value = NULL;
    uint64_t bits = 0;
    if (!tr->variables[id] || !Z3_model_eval(z, model, tr->variables[id], true, &value))
      continue;
    if (term->elem == ELEM_BOOL)
      bits = Z3_get_bool_value(z, value) == Z3_L_TRUE;
    else
      Z3_get_numeral_uint64(z, value, &bits);
    values[id] = elem_is_int(term->elem) ? cell_from_int(term->elem, (int64_t)bits) : bits;
  }
}

static _Noreturn void give_up(Reply *reply, const char *why) {
  snprintf(reply->trouble, sizeof reply->trouble, "Z3 gave up: %s", why);
  _exit(0);
}

// The child frees nothing, and ends when its time is over or its parent is gone.
static _Noreturn void solve(Z3_context z, const Query *query, Reply *reply) {
  static const int fatal[] = {SIGPROF, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
  for (size_t i = 0; i < COUNT_OF(fatal); i++)
    signal(fatal[i], SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  int64_t microseconds = (int64_t)(fmin(query->seconds, INT32_MAX) * 1e6) + 1;
  setitimer(ITIMER_PROF,
            &(struct itimerval){.it_value = {microseconds / 1000000, microseconds % 1000000}},
            NULL);

  Arena *arena = query->terms->arena;
  arena->on_exhausted = NULL;
  Translation tr = {.z = z,
                    .query = query,
                    .asts = ARENA_ZEROED(arena, Z3_ast, query->goal + 1),
                    .variables = ARENA_ZEROED(arena, Z3_ast, query->goal + 1)};
  for (TermId id = 1; id <= query->goal; id++) {
    if (!query->treatments[id])
      continue;
    tr.asts[id] = translate(&tr, id, query->treatments[id]);
    if (!tr.asts[id])
      give_up(reply, Z3_get_error_msg(z, Z3_get_error_code(z)));
  }
  for (Elem elem = 0; elem < ELEM_END; elem++)
    if (tr.constants[elem].count > 1)
      add_fact(&tr, Z3_mk_distinct(z, tr.constants[elem].count, tr.constants[elem].at));
  add_fact(&tr, tr.asts[query->goal]);

  Z3_solver engine = make_solver(&tr);
  for (uint32_t i = 0; i < tr.facts.count; i++)
    Z3_solver_assert(z, engine, tr.facts.at[i]);
  Z3_lbool result = Z3_solver_check(z, engine);
  Z3_error_code error = Z3_get_error_code(z);
  if (result == Z3_L_UNDEF)
    give_up(reply, error ? Z3_get_error_msg(z, error) : Z3_solver_get_reason_unknown(z, engine));
  if (result == Z3_L_TRUE && !query->equality_only)
    read_model(&tr, engine, reply->values);
  reply->answer = result == Z3_L_TRUE ? ANSWER_POSSIBLE : ANSWER_NEVER;
  _exit(0);
}

// The context is made once and never used here, so each child starts with a fresh copy.
static Z3_context context_of(Solver *solver) {
  if (!solver->state) {
    Z3_config config = Z3_mk_config();
    solver->state = Z3_mk_context(config);
    Z3_del_config(config);
    Z3_set_error_handler(solver->state, NULL);
  }
  return solver->state;
}

static Answer fail(Solver *solver, const char *what, const char *why) {
  snprintf(solver->trouble, sizeof solver->trouble, "%s: %s", what, why);
  return ANSWER_UNKNOWN;
}

static Answer ask_child(Solver *solver, const Query *query, Reply *reply) {
  Z3_context z = context_of(solver);
  pid_t child = fork();
  if (child == 0)
    solve(z, query, reply);
  if (child < 0)
    return fail(solver, "cannot start Z3", strerror(errno));
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR)
    ;
  memcpy(solver->trouble, reply->trouble, sizeof solver->trouble);
  if (WIFSIGNALED(status) && WTERMSIG(status) != SIGPROF)
    return fail(solver, "Z3 died", strsignal(WTERMSIG(status)));
  return reply->answer;
}

static Answer ask(Solver *solver, const Query *query) {
  size_t values_size = (query->goal + 1) * sizeof(uint64_t), size = sizeof(Reply) + values_size;
  Reply *reply = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (reply == MAP_FAILED)
    return fail(solver, "cannot start Z3", strerror(errno));
  reply->answer = ANSWER_UNKNOWN;
  memcpy(reply->values, query->values, values_size);
  Answer answer = ask_child(solver, query, reply);
  memcpy(query->values, reply->values, values_size);
  munmap(reply, size);
  return answer;
}

static void close_solver(Solver *solver) {
  if (solver->state)
    Z3_del_context(solver->state);
  solver->state = NULL;
}

SolverOpener passfuzz_open_solver;

void passfuzz_open_solver(Solver *solver) {
  Z3_global_param_set("memory_max_size", MEMORY_LIMIT_MIB);
  // Otherwise the bits of a NaN, which the encoding never uses, become an unknown function.
  Z3_global_param_set("rewriter.hi_fp_unspecified", "true");
  *solver = (Solver){.ask = ask, .close = close_solver};
}
