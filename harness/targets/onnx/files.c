// A user's .onnx file as a case. The oracle runs what the reader makes of the model, and the
// compiler gets the model itself, which is the case's `source`. The worker parses and edits it.
#include "harness/targets/onnx/onnx.h"
#include "oracle/smt/prove.h"
#include "src/support/clock.h"

#include <stdlib.h>

enum { JOB_SECONDS = 300 };

// Takes over `item`. The caller frees the reply; NULL if it reports trouble.
static json_t *ask(const Target *target, const char *job, const char *text, json_t *item,
                   Diag *diag) {
  Worker *worker = &((GraphState *)target->state)->worker;
  json_object_update_new(item, worker_program(text, JOB_SECONDS));
  if (!worker_start(worker, diag)) {
    json_decref(item);
    return NULL;
  }
  json_t *replies =
      worker_ask(worker, json_pack("{ss}", "job", job), json_pack("[o]", item), false);
  json_t *reply = json_array_get(replies, 0);
  bool failed = worker_has_trouble(reply) || *worker_text(reply, "invalid");
  if (failed)
    diag_fail(diag, "%s%s%s%s", worker_text(reply, "invalid"),
              worker_has_trouble(reply) ? "the package onnx cannot read it: " : "",
              worker_text(reply, "error"), worker_text(reply, "died"));
  reply = failed ? NULL : json_incref(reply);
  json_decref(replies);
  return reply;
}

// A model that cannot be read may still crash a pass, or interest a user's test. Its program has no
// result, so it is only compiled.
static void compile_only(Arena *arena, Case *c) {
  json_t *nothing = json_object();
  onnx_read(arena, nothing, c, &(Diag){0});
  json_decref(nothing);
}

static json_t *shapes_of(Module *m) {
  Signature signature = main_signature(m);
  json_t *shapes = json_array();
  for (uint32_t i = 0; i < signature.param_count; i++) {
    const Shape *shape = &ir_type(m, signature.params[i])->shape;
    json_array_append_new(shapes, json_array());
    for (uint32_t axis = 0; axis < shape->rank; axis++)
      json_array_append_new(json_array_get(shapes, i), json_integer(shape->dims[axis]));
  }
  return json_pack("{so}", "shapes", shapes);
}

static void refuse(Arena *arena, ImportedFunction *function, const char *path, const Diag *diag) {
  function->c.module = NULL;
  function->reason = "it cannot be read";
  function->detail = arena_printf(arena, "%s: %s", path, diag->message);
}

// The file with the sizes of `like`, which may be NULL. Else its symbols get small sizes that
// differ, or equal ones if the model refuses those.
static bool read_file(Target *target, Arena *arena, const char *path, Module *like,
                      ImportedFunction *function, Diag *diag) {
  static const int sizes[] = {0, 4, 32};
  *function = (ImportedFunction){"", 1, .c.target = target->class->name};
  json_t *name = json_string(path);
  if (!name)
    return diag_fail(diag, "the name of %s is not UTF-8", path);
  json_decref(name);
  Diag why = {""}, later;
  bool goes_on = true;
  for (size_t i = 0; goes_on && i < COUNT_OF(sizes); i++) {
    json_t *item = like ? shapes_of(like) : json_object();
    json_object_update_new(item, json_pack("{ss si}", "path", path, "size", sizes[i]));
    json_t *model = ask(target, "read", "", item, diag);
    if (!model)
      return diag_fail(diag, "%s: %s", path, diag->message);
    function->c.source = arena_printf(arena, "%s", worker_text(model, "text"));
    goes_on = !onnx_read(arena, model, &function->c, i ? &later : &why) &&
              json_is_true(json_object_get(model, "has_free_sizes"));
    json_decref(model);
    if (goes_on && !i)
      diag_fail(&why, "%s (its open sizes were guessed; test_data_set_0 beside it can give them)",
                why.message);
  }
  if (!function->c.module)
    refuse(arena, function, path, &why);
  return true;
}

bool onnx_import(Target *target, Arena *arena, const ImportRequest *request, ImportedFile *file,
                 Diag *diag) {
  *file = (ImportedFile){0};
  ImportedFunction function, other;
  if (request->from) // a model is one test, at the start of its file
    return true;
  if (!read_file(target, arena, request->path, NULL, &function, diag))
    return false;
  if (request->against && function.c.module) {
    if (!read_file(target, arena, request->against, function.c.module, &other, diag))
      return false;
    if (other.c.module && !signatures_match(function.c.module, other.c.module, arena))
      return diag_fail(diag, "%s and %s differ in the types of their inputs or outputs",
                       request->path, request->against);
    function.other = other.c.module;
    function = other.c.module ? function : other;
  }
  if (!function.c.module && target->options.reduces_text)
    compile_only(arena, &function.c);
  VEC_PUSH(arena, &file->functions, function);
  return function.c.module || !request->as_one_case || diag_fail(diag, "%s", function.detail);
}

bool onnx_read_source(Target *target, Arena *arena, Case *c, Diag *diag) {
  bool is_run = !graph_only_compiles(c);
  json_t *model =
      ask(target, "read", c->source, is_run ? shapes_of(c->module) : json_object(), diag);
  Case read = *c;
  bool is_read = model && (!is_run || onnx_read(arena, model, &read, diag));
  json_decref(model);
  if (!is_read)
    return diag_fail(diag, "its source: %s", diag->message);
  if (!signatures_match(c->module, read.module, arena))
    return diag_fail(diag, "its source has other parameter or result types than its @main");
  c->module = read.module;
  return true;
}

static json_t *with_input(Arena *arena, const Case *c) {
  return graph_only_compiles(c) ? json_object()
                                : json_pack("{so}", "input", graph_input(arena, &c->inputs.at[0]));
}

// With no failure to show, the reduction of a model gives a model.
bool onnx_export_case(Checker *checker, const Case *c, const Failure *failure, Text *out,
                      Diag *diag) {
  if (failure || !checker->target->options.reduces_text)
    return graph_export_script(checker, c, failure, out, diag);
  json_t *reply = ask(checker->target, "save", c->source, with_input(out->arena, c), diag);
  for (const char *at = worker_text(reply, "bytes"); *at; at += 2)
    text_add_char(out, (char)strtol((char[]){at[0], at[1], 0}, NULL, 16));
  json_decref(reply);
  return reply != NULL;
}

uint32_t onnx_count_nodes(const Target *target, const Case *c) {
  json_t *reply = ask(target, "count", c->source, json_object(), &(Diag){0});
  uint32_t count = (uint32_t)json_integer_value(json_object_get(reply, "count"));
  json_decref(reply);
  return count;
}

typedef struct Reducer {
  Target *target;
  const Judge *judge;
  const ReduceLimits *limits;
  double deadline;
  Case best;
  Arena best_arena, draft;
  uint64_t tries;
  bool runs_model; // the worker takes the values of cuts from a run, unless that has killed it
} Reducer;

static bool must_stop(const Reducer *r) {
  return (r->limits->stop && *r->limits->stop) ||
         (r->deadline && clock_wall_seconds() > r->deadline);
}

static bool try_case(Reducer *r, Case c) {
  bool interesting = false;
  if (must_stop(r))
    return false;
  r->judge->judge(r->judge->context, &c, 1, &interesting);
  r->tries++;
  if (interesting) {
    Arena old = r->best_arena;
    r->best_arena = (Arena){0};
    r->best = case_copy(&r->best_arena, &c);
    arena_destroy(&old);
  }
  arena_reset(&r->draft);
  return interesting;
}

static void keep_one_input(Reducer *r) {
  for (uint32_t i = 0; r->best.inputs.count > 1 && i < r->best.inputs.count; i++) {
    Case c = r->best;
    c.inputs = (InputVec){c.inputs.at + i, 1, 1};
    try_case(r, c);
  }
}

static void drop_passes(Reducer *r) {
  for (uint32_t i = 0; r->best.passes;) {
    Case c = r->best;
    WordVec items = pipeline_split(&r->draft, c.passes);
    if (i >= items.count)
      return;
    bool is_kept =
        r->judge->kept_pass && word_is(pipeline_item_name(items.at[i]), r->judge->kept_pass);
    memmove(items.at + i, items.at + i + 1, (items.count - i - 1) * sizeof *items.at);
    c.passes = pipeline_join(&r->draft, items.at, items.count - 1);
    i += is_kept || !try_case(r, c);
  }
}

// The worker numbers the edits of a model, the largest first, and gives the first from a number on
// that makes a valid and smaller model. Tells whether any was accepted.
static bool try_edits(Reducer *r) {
  bool shrank = false;
  for (json_int_t next = 0; !must_stop(r);) {
    json_t *item = with_input(&r->draft, &r->best);
    json_object_update_new(item, json_pack("{sI sb}", "first", next, "runs_model", r->runs_model));
    json_t *model = ask(r->target, "edit", r->best.source, item, &(Diag){0});
    if (!model && r->runs_model) {
      r->runs_model = false;
      continue;
    }
    Case c = r->best;
    c.source = arena_printf(&r->draft, "%s", worker_text(model, "text"));
    next = json_integer_value(json_object_get(model, "edit"));
    if (*c.source && !(onnx_read(&r->draft, model, &c, &(Diag){0}) && c.inputs.count))
      compile_only(&r->draft, &c);
    json_decref(model);
    if (!*c.source)
      break;
    bool is_accepted = try_case(r, c);
    shrank |= is_accepted;
    next += !is_accepted;
  }
  return shrank;
}

Case onnx_reduce(Target *target, Arena *arena, const Case *c, const Judge *judge,
                 const ReduceLimits *limits, uint64_t *tries) {
  Reducer r = {target, judge,
               limits, limits->seconds ? clock_wall_seconds() + limits->seconds : 0,
               *c,     .runs_model = true};
  keep_one_input(&r);
  drop_passes(&r);
  while (try_edits(&r))
    ;
  Case reduced = case_copy(arena, &r.best);
  if (tries)
    *tries += r.tries;
  arena_destroy(&r.best_arena);
  arena_destroy(&r.draft);
  return reduced;
}
