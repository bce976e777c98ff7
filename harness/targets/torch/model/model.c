#include "harness/targets/torch/model/model.h"

#include "harness/targets/mlir/files/test_file.h"
#include "harness/targets/torch/model/reader.h"
#include "harness/targets/torch/torch.h"
#include "harness/targets/worker/user_passes.h"
#include "oracle/bound.h"
#include "oracle/compare.h"
#include "src/ir/verify.h"

#include <math.h>

enum {
  LOAD_SECONDS = 120,
  MOST_FUEL = 400000000, // some seconds
  // A large piece holds a layer or two, and a small one has sharper bounds. Pieces overlap by half,
  // so that what a fusion looks for is whole in one of them.
  SMALL_PIECE_NODES = 8,
  LARGE_PIECE_NODES = 32,
};
// A bound above this share of a result's largest element would let too much through.
#define WIDEST_BOUND 0.01

typedef struct Loading {
  Target *target;
  UserModel *model;
  Arena *arena;
  json_t *graph;
  Datum **values; // by node, where they have been fetched
  Diag *diag;
} Loading;

// Takes over the request. NULL if the worker has no answer.
static json_t *ask(const Loading *l, json_t *request) {
  TorchState *state = l->target->state;
  json_t *program = worker_program("", LOAD_SECONDS);
  json_object_set_new(program, "model", json_string(l->model->path_in_hex));
  json_object_set_new(request, "known_ops", json_string(aten_known_ops(l->arena)));
  json_t *replies = worker_ask(&state->worker, request, json_pack("[o]", program), false);
  json_t *reply = json_incref(json_array_get(replies, 0));
  json_decref(replies);
  if (*worker_text(reply, "user_error"))
    diag_fail(l->diag, "%s", worker_text(reply, "user_error"));
  else if (worker_hung(reply))
    diag_fail(l->diag, "%s: it does not end within %d seconds", l->model->path, LOAD_SECONDS);
  else if (worker_has_trouble(reply))
    diag_fail(l->diag, "%s: Python ends with %s%s", l->model->path, worker_text(reply, "error"),
              worker_text(reply, "died"));
  else
    return reply;
  json_decref(reply);
  return NULL;
}

static bool misread(const Loading *l, const WireReader *wire) {
  return diag_fail(l->diag, "%s: its values do not fit its graph: %s", l->model->path,
                   wire->diag.message);
}

// The program, with the values that its arguments have in the model as its input.
static bool make_case(Loading *l, const AtenProgram *program, Case *c) {
  Signature signature = main_signature(program->module);
  json_t *missing = json_array();
  for (uint32_t i = 0; i < signature.param_count; i++)
    if (!l->values[program->params.at[i]])
      json_array_append_new(missing, json_integer(program->params.at[i]));
  json_t *reply = ask(l, json_pack("{so}", "values", missing));
  WireReader wire;
  wire_start(&wire, l->arena, worker_text(reply, "values"), false);
  Input input = {ARENA_ARRAY(l->arena, Datum *, signature.param_count),
                 .argument_count = signature.param_count};
  bool is_read = reply;
  for (uint32_t i = 0; is_read && i < signature.param_count; i++) {
    Datum **known = &l->values[program->params.at[i]];
    Datum **value = *known ? known : wire_read(&wire, program->module, &signature.params[i], 1);
    is_read = value || misread(l, &wire);
    input.arguments[i] = *known = value ? *value : NULL;
    if (is_read && (*known)->kind == TYPE_BUFFER) // Python's addresses last for one reply only
      (*known)->storage = (*known)->cells;
  }
  json_decref(reply);
  *c = (Case){program->module, .target = l->target->class->name};
  VEC_PUSH(l->arena, &c->inputs, input);
  return is_read;
}

// The text has the results, and then the arguments that the model writes.
static bool read_outcome(Loading *l, const char *text, Outcome *outcome) {
  const Case *c = &l->model->whole;
  Signature signature = main_signature(c->module);
  WireReader wire;
  wire_start(&wire, l->arena, text, false);
  *outcome = (Outcome){.argument_count = signature.param_count,
                       .arguments = ARENA_ARRAY(l->arena, Datum *, signature.param_count)};
  if (!torch_read_results(&wire, c->module, outcome))
    return misread(l, &wire);
  for (uint32_t i = 0; i < signature.param_count; i++) {
    Datum **value = &c->inputs.at[0].arguments[i];
    if ((*value)->kind == TYPE_BUFFER)
      value = wire_read(&wire, c->module, &signature.params[i], 1);
    if (!value)
      return misread(l, &wire);
    outcome->arguments[i] = *value;
  }
  return true;
}

static bool is_sharp(const Datum *array) {
  double largest = 0, widest = 0;
  for (uint32_t i = 0; array->marks && i < shape_cells(&array->shape); i++) {
    Datum element = datum_element(array, i);
    const Bound *bound = mark_bound(element.mark);
    if (element.mark != MARK_NONE && element.mark < MARK_CONSTANTS)
      return false;
    largest = fmax(largest, bound ? fabs(bound->centre) : 0);
    widest = fmax(widest, bound ? bound->radius : 0);
  }
  return widest <= WIDEST_BOUND * largest;
}

static bool is_all_sharp(const Outcome *outcome) {
  bool is = true;
  for (uint32_t i = 0; i < outcome->result_count; i++)
    is = is && is_sharp(outcome->results[i]);
  for (uint32_t i = 0; i < outcome->argument_count; i++)
    is = is && is_sharp(outcome->arguments[i]);
  return is;
}

typedef struct OracleRun {
  const Profile *profile;
  const Case *c;
  Arena arena;
  Outcome outcome;
} OracleRun;

static void run_unguarded(void *context) {
  OracleRun *run = context;
  OracleOptions options = {MOST_FUEL, run->profile->avoided, .poisoned = run->profile->poisoned,
                           .liberties = run->profile->liberties};
  oracle_run(oracle_new(&run->arena, run->c->module), run->c->inputs.at, &options, &run->outcome);
}

// Gives the reason why the oracle cannot judge the case, or NULL. The caller destroys the arena.
static const char *run_oracle(const Loading *l, const Case *c, OracleRun *run) {
  *run = (OracleRun){&l->target->profile, .c = c};
  Flaw flaw;
  if (!module_verify(c->module, &run->arena, &flaw))
    return arena_printf(l->arena, "its graph breaks a rule of the IR (%s)", flaw.rule);
  const Outcome *outcome = &run->outcome;
  if (!arena_guard(&run->arena, &run->arena, run_unguarded, run) ||
      (!outcome_finished(outcome) && outcome->end != END_UNDEFINED))
    return "it is too large for the oracle";
  Hazards touched = outcome->hazards & run->profile->avoided;
  if (outcome->end == END_UNDEFINED || touched)
    return arena_printf(l->arena, "the oracle meets %s",
                        hazard_summary(touched ? hazards_first(touched) : outcome->cause));
  return NULL;
}

static const char *judge_by_oracle(Loading *l, const Outcome *eager) {
  OracleRun run;
  const char *reason = run_oracle(l, &l->model->whole, &run);
  if (!reason && !is_all_sharp(&run.outcome))
    reason = "the oracle's bounds grow too wide";
  // The graph has been through PyTorch's decompositions, which are under test too.
  if (!reason && outcomes_compare(&run.arena, &run.outcome, eager, NULL) != DIFFERENCE_NONE)
    reason = "eager PyTorch lies outside the oracle's bounds";
  if (!reason)
    l->model->expected = *outcome_copy(l->arena, &run.outcome);
  arena_destroy(&run.arena);
  return reason;
}

// A radius that is not finite, or not 0 for an integer, stands for an element that nothing settles.
static void add_bounds(Arena *arena, Datum *centres, const Datum *radii) {
  if (centres == radii) // an argument that is not written
    return;
  uint32_t count = shape_cells(&centres->shape);
  centres->marks = ARENA_ZEROED(arena, Mark, count);
  for (uint32_t i = 0; i < count; i++) {
    Elem elem = centres->elem;
    if (!radii->cells[i])
      continue;
    centres->marks[i] = MARK_UNKNOWN;
    if (!elem_is_float(elem) || !isfinite(cell_to_double(elem, radii->cells[i])))
      continue;
    Bound bound = {cell_to_double(elem, centres->cells[i]), cell_to_double(elem, radii->cells[i])};
    centres->marks[i] = (Mark)(uintptr_t)arena_copy(arena, &bound, sizeof bound);
  }
}

static bool judge_by_eager(Loading *l) {
  json_t *reply = ask(l, json_pack("{sb}", "reference", true));
  Outcome *expected = &l->model->expected, radii;
  bool is_read = reply && read_outcome(l, worker_text(reply, "centres"), expected) &&
                 read_outcome(l, worker_text(reply, "radii"), &radii);
  json_decref(reply);
  for (uint32_t i = 0; is_read && i < expected->result_count; i++)
    add_bounds(l->arena, expected->results[i], radii.results[i]);
  for (uint32_t i = 0; is_read && i < expected->argument_count; i++)
    add_bounds(l->arena, expected->arguments[i], radii.arguments[i]);
  if (is_read && bounds_say_nothing(expected))
    expected->hazards |= HAZARD_WIDE_BOUND;
  return is_read;
}

static bool read_whole(Loading *l) {
  UserModel *model = l->model;
  AtenProgram program = aten_read_whole(l->arena, l->graph);
  Outcome eager;
  if (!make_case(l, &program, &model->whole) ||
      !read_outcome(l, worker_text(l->graph, "eager"), &eager))
    return false;
  model->whole.origin = 1;
  model->program_hash = mlir_program_hash(l->arena, program.module);
  const char *untraced = worker_text(l->graph, "untraced");
  model->why_eager = *untraced ? arena_printf(l->arena, "it cannot be traced (%s)", untraced)
                     : program.lacking
                         ? arena_printf(l->arena, "the oracle lacks %s", program.lacking)
                         : judge_by_oracle(l, &eager);
  return !model->why_eager || judge_by_eager(l);
}

// `refusal` gets the reason why a piece is left out.
static bool add_pieces(Loading *l, uint32_t size, const char **refusal) {
  UserModel *model = l->model;
  uint32_t count = (uint32_t)json_array_size(json_object_get(l->graph, "nodes"));
  uint32_t first = (uint32_t)json_integer_value(json_object_get(l->graph, "argument_count"));
  for (uint32_t end = first; end < count; first += size / 2) {
    end = (uint32_t)min_u64(first + size, count);
    AtenProgram program = aten_read_piece(l->arena, l->graph, first, end);
    Case c = {.module = program.module};
    if (!c.module || !torch_accepts(l->target, &c, &(Diag){0}))
      continue;
    if (!make_case(l, &program, &c))
      return false;
    OracleRun run;
    const char *reason = run_oracle(l, &c, &run);
    if (!reason) {
      model->most_fuel = max_u64(model->most_fuel, run.outcome.fuel_used);
      VEC_PUSH(l->arena, &model->pieces, c);
    }
    *refusal = reason ? reason : *refusal;
    arena_destroy(&run.arena);
  }
  return true;
}

static bool read_pieces(Loading *l) {
  const char *refusal = worker_text(l->graph, "untraced");
  if (!add_pieces(l, SMALL_PIECE_NODES, &refusal) || !add_pieces(l, LARGE_PIECE_NODES, &refusal))
    return false;
  return l->model->pieces.count ||
         diag_fail(l->diag,
                   "%s has no piece that the oracle can run (%s); `check --model` takes it",
                   l->model->path, *refusal ? refusal : "it lacks all of the ops");
}

const UserModel *model_read(Target *target, const char *path, bool wants_pieces, Diag *diag) {
  TorchState *state = target->state;
  Loading l = {target, ARENA_ZEROED(&target->arena, UserModel, 1), &target->arena, .diag = diag};
  Text digits = {.arena = l.arena};
  for (const char *at = path; *at; at++)
    text_printf(&digits, "%02x", (unsigned char)*at);
  *l.model = (UserModel){path, .path_in_hex = text_string(&digits)};
  if (!user_file_check("--model", path, diag) || !(l.graph = ask(&l, json_object())))
    return NULL;
  l.values = ARENA_ZEROED(l.arena, Datum *, json_array_size(json_object_get(l.graph, "nodes")));
  bool is_read = wants_pieces ? read_pieces(&l) : read_whole(&l);
  json_decref(l.graph);
  return state->model = is_read ? l.model : NULL;
}

static bool have_same_cells(const Input *a, const Input *b) {
  for (uint32_t i = 0; i < a->argument_count; i++) {
    const Datum *x = a->arguments[i], *y = b->arguments[i];
    if (datum_extent(x) != datum_extent(y) ||
        memcmp(x->cells, y->cells, datum_extent(x) * sizeof *x->cells) != 0)
      return false;
  }
  return true;
}

const UserModel *model_of_case(const Target *target, const Case *c) {
  const UserModel *model = ((const TorchState *)target->state)->model;
  if (!model || !c->origin || c->inputs.count != 1)
    return NULL;
  Arena scratch = {0};
  bool is_same = mlir_program_hash(&scratch, c->module) == model->program_hash &&
                 have_same_cells(c->inputs.at, model->whole.inputs.at);
  arena_destroy(&scratch);
  return is_same ? model : NULL;
}

void model_run_source(Trial *trial) {
  const UserModel *model = model_of_case(trial->checker->target, trial->c);
  if (model) {
    trial->expected[0] = model->expected;
    return;
  }
  Oracle *oracle = oracle_new(&trial->checker->arena, trial->c->module);
  for (uint32_t i = 0; i < trial->c->inputs.count; i++)
    trial_run_source(trial, oracle, i, NULL);
}
