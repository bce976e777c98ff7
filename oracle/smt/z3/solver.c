// Puts queries to Z3.
#include "oracle/smt/solver.h"
#include "oracle/smt/z3/encode.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>

// A context keeps its terms until it is deleted, and takes milliseconds to make.
enum { QUERIES_FOR_ONE_CONTEXT = 32, NANOSECONDS = 1000000000, POLL_NANOSECONDS = 2000000 };
#define MEMORY_LIMIT_MIB "2048"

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

static Z3_ast apply_unknown(Translation *tr, const Term *term, Elem from, const Z3_ast *operands) {
  Z3_context z = tr->z;
  uint32_t count = term->operands[1] ? 2 : 1;
  Z3_func_decl function =
      Z3_mk_func_decl(z, Z3_mk_string_symbol(z, op_table[term->kind].name), count,
                      (Z3_sort[]){sort_of(tr, from), sort_of(tr, from)}, sort_of(tr, term->elem));
  Z3_ast result = Z3_mk_app(z, function, count, operands);
  if (kind_has(term->kind, TRAIT_COMMUTATIVE))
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
    return apply_unknown(tr, term, from, operands);
  Z3_ast exact = z3_encode(tr->z, term, from, operands);
  if (treatment == TREAT_BOTH)
    add_fact(tr, Z3_mk_eq(tr->z, exact, apply_unknown(tr, term, from, operands)));
  return exact;
}

static Z3_tactic then(Z3_context z, Z3_tactic first, const char *name) {
  Z3_tactic second = Z3_mk_tactic(z, name);
  Z3_tactic_inc_ref(z, second);
  if (!first)
    return second;
  Z3_tactic joined = Z3_tactic_and_then(z, first, second);
  Z3_tactic_inc_ref(z, joined);
  Z3_tactic_dec_ref(z, first);
  Z3_tactic_dec_ref(z, second);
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
  Z3_tactic_dec_ref(z, tactic);
  return solver;
}

// Z3's own time-out goes by the wall clock, and keeps a thread that does not survive a fork.
typedef struct Alarm {
  Z3_context z;
  clockid_t clock; // of the solving thread
  double deadline;
  pthread_mutex_t lock;
  pthread_cond_t wake;
  bool done, rang;
} Alarm;

static void *watch_the_clock(void *context) {
  Alarm *alarm = context;
  pthread_mutex_lock(&alarm->lock);
  while (!alarm->done) {
    struct timespec time;
    clock_gettime(alarm->clock, &time);
    double left = alarm->deadline - (double)time.tv_sec - (double)time.tv_nsec / NANOSECONDS;
    if (left <= 0) {
      alarm->rang = true;
      Z3_interrupt(alarm->z);
    }
    clock_gettime(CLOCK_REALTIME, &time);
    int64_t until = time.tv_nsec + POLL_NANOSECONDS +
                    (int64_t)((left < 0   ? 0
                               : left < 1 ? left
                                          : 1) *
                              NANOSECONDS);
    time = (struct timespec){time.tv_sec + until / NANOSECONDS, until % NANOSECONDS};
    pthread_cond_timedwait(&alarm->wake, &alarm->lock, &time);
  }
  pthread_mutex_unlock(&alarm->lock);
  return NULL;
}

static bool alarm_start(Alarm *alarm, pthread_t *thread) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  bool started = pthread_getcpuclockid(pthread_self(), &alarm->clock) == 0 &&
                 pthread_create(thread, NULL, watch_the_clock, alarm) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return started;
}

static void alarm_stop(Alarm *alarm, pthread_t thread) {
  pthread_mutex_lock(&alarm->lock);
  alarm->done = true;
  pthread_cond_signal(&alarm->wake);
  pthread_mutex_unlock(&alarm->lock);
  pthread_join(thread, NULL);
}

static void read_model(const Translation *tr, Z3_solver solver) {
  Z3_context z = tr->z;
  Z3_model model = Z3_solver_get_model(z, solver);
  if (!model)
    return;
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
    tr->query->values[id] =
        elem_is_int(term->elem) ? cell_from_int(term->elem, (int64_t)bits) : bits;
  }
  Z3_model_dec_ref(z, model);
}

static void close_solver(Solver *solver) {
  if (solver->state)
    Z3_del_context(solver->state);
  solver->state = NULL;
  solver->uses = 0;
}

static Z3_context context_of(Solver *solver) {
  if (solver->uses++ == QUERIES_FOR_ONE_CONTEXT)
    close_solver(solver);
  if (!solver->state) {
    Z3_config config = Z3_mk_config();
    solver->state = Z3_mk_context(config);
    Z3_del_config(config);
    if (solver->state)
      Z3_set_error_handler(solver->state, NULL);
  }
  return solver->state;
}

static Answer fail(Solver *solver, const char *why) {
  snprintf(solver->trouble, sizeof solver->trouble, "Z3 gave up: %s", why);
  return ANSWER_UNKNOWN;
}

// False if Z3 could not make a term.
static bool translate_all(Translation *tr) {
  const Query *query = tr->query;
  for (TermId id = 1; id <= query->goal; id++) {
    if (!query->treatments[id])
      continue;
    tr->asts[id] = translate(tr, id, query->treatments[id]);
    if (!tr->asts[id])
      return false;
  }
  for (Elem elem = ELEM_I8; elem < ELEM_END; elem++)
    if (tr->constants[elem].count > 1)
      add_fact(tr, Z3_mk_distinct(tr->z, tr->constants[elem].count, tr->constants[elem].at));
  add_fact(tr, tr->asts[query->goal]);
  return true;
}

static Answer ask(Solver *solver, const Query *query) {
  Arena *arena = query->terms->arena;
  double deadline = terms_clock() + query->seconds;
  Z3_context z = context_of(solver);
  Translation tr = {.z = z,
                    .query = query,
                    .asts = ARENA_ZEROED(arena, Z3_ast, query->goal + 1),
                    .variables = ARENA_ZEROED(arena, Z3_ast, query->goal + 1)};
  solver->trouble[0] = 0;
  if (!z || !translate_all(&tr))
    return fail(solver, "it could not build the formula");
  Alarm alarm = {z, 0, deadline, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, false, false};
  pthread_t thread = 0;
  if (!alarm_start(&alarm, &thread))
    return fail(solver, "no thread could be started to time it");

  Z3_solver engine = make_solver(&tr);
  Z3_params params = Z3_mk_params(z);
  Z3_params_inc_ref(z, params);
  Z3_params_set_bool(z, params, Z3_mk_string_symbol(z, "ctrl_c"), false);
  Z3_solver_set_params(z, engine, params);
  Z3_params_dec_ref(z, params);
  for (uint32_t i = 0; i < tr.facts.count; i++)
    Z3_solver_assert(z, engine, tr.facts.at[i]);
  Z3_lbool result = Z3_solver_check(z, engine);
  Z3_error_code error = Z3_get_error_code(z);
  alarm_stop(&alarm, thread);

  Answer answer = result == Z3_L_FALSE ? ANSWER_NEVER : ANSWER_POSSIBLE;
  if (alarm.rang)
    answer = ANSWER_UNKNOWN;
  else if (result == Z3_L_UNDEF)
    answer =
        fail(solver, error ? Z3_get_error_msg(z, error) : Z3_solver_get_reason_unknown(z, engine));
  else if (result == Z3_L_TRUE && !query->equality_only)
    read_model(&tr, engine);
  Z3_solver_dec_ref(z, engine);
  // An interrupt outlasts the query that it was meant for.
  if (answer == ANSWER_UNKNOWN)
    close_solver(solver);
  return answer;
}

SolverOpener passfuzz_open_solver;

void passfuzz_open_solver(Solver *solver) {
  Z3_global_param_set("memory_max_size", MEMORY_LIMIT_MIB);
  // Otherwise the bits of a NaN, which the encoding never uses, become an unknown function.
  Z3_global_param_set("rewriter.hi_fp_unspecified", "true");
  *solver = (Solver){.ask = ask, .close = close_solver};
}
