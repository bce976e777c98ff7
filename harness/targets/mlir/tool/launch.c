// Each program is a nested module. An empty function stands before it, and a pass that prints a
// line runs on those. The pass manager takes ops in order, so the lines divide the errors among the
// programs, and tell that the tool is not hanging.
//
// The tool loads its dialects anew for each chunk, which costs as much as the passes on a program.
// But it runs one pipeline on a chunk, and prints nothing of it if one program fails. So a chunk
// may be a ladder, whose pipeline has other passes for each depth, and dumps each program among the
// errors as soon as it is through:
//
//   module { markers and programs of the first pipeline }
//   func.func @below() { module { the rest of the ladder } }
#include "harness/targets/mlir/tool/launch.h"

#include "harness/targets/mlir/syntax/syntax.h"

#include <stdlib.h>

enum { MOST_CHUNK_BYTES = 1 << 17 };
// Those behind a crash have been parsed in vain.
enum { PROGRAMS_ON_A_LADDER = 12 };
// A pass that fails to load a dialect is saved by any neighbour that uses it.
enum { LONERS = 4 };

#define SWEEP_PASS "symbol-dce"

static const char marker[] = MLIR_MARKER_LINE "\n-----------------------\n  func.func , 1\n";

typedef struct Chunk {
  uint32_t first, end;
  bool is_ladder;
} Chunk;

typedef struct Chunks {
  VEC(Chunk) list;
  bool are_numbered; // each marker is dumped too, and its name tells its program
} Chunks;

static bool runs_alike(const Job *a, const Job *b) {
  return a->is_stepped == b->is_stepped && strcmp(a->pipeline, b->pipeline) == 0;
}

// A tool that is not served writes its dumps a token at a time. A preloaded script would be there
// for all the programs of a chunk.
static bool takes_ladders(const Mlir *mlir, Job **jobs, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (jobs[i]->import || strstr(jobs[i]->pipeline, MLIR_DUMP_PASS) ||
        (strstr(jobs[i]->pipeline, MLIR_PRELOAD_PASS) && !runs_alike(jobs[0], jobs[i])))
      return false;
  return count > 1 && mlir->has_dumps && mlir->has_markers && fork_server_serves(mlir->server) &&
         strstr(mlir->help, " --" SWEEP_PASS " ");
}

static uint32_t end_of_alike(Job **jobs, uint32_t first, uint32_t limit) {
  uint32_t end = first + 1;
  while (end < limit && runs_alike(jobs[first], jobs[end]))
    end++;
  return end;
}

static Chunks cut_chunks(const Mlir *mlir, Arena *arena, Job **jobs, uint32_t count,
                         uint32_t most_together) {
  Chunks chunks = {.are_numbered = takes_ladders(mlir, jobs, count)};
  uint32_t loners = jobs[0]->trial->checker->settings.mode == CHECK_SAMPLED ? LONERS : 0;
  for (Chunk chunk = {0}; chunk.end < count;) {
    uint32_t first = chunk.first = chunk.end, limit = first + 1;
    for (size_t bytes = jobs[first]->text.length;
         first >= loners && limit < count && bytes < MOST_CHUNK_BYTES;)
      bytes += jobs[limit++]->text.length;
    chunk.end = end_of_alike(jobs, first, min_u64(limit, first + most_together));
    uint32_t ladder_end = min_u64(limit, first + PROGRAMS_ON_A_LADDER);
    // Dumps cost more than the usual output.
    bool is_risky = mlir->unrest && ladder_end > first + 1;
    chunk.is_ladder =
        chunks.are_numbered && (is_risky || chunk.end < ladder_end || jobs[first]->is_stepped);
    chunk.end = chunk.is_ladder ? max_u64(chunk.end, ladder_end) : chunk.end;
    VEC_PUSH(arena, &chunks.list, chunk);
  }
  return chunks;
}

static const char *pipeline_with_markers(const Mlir *mlir, Arena *arena, const Job *job,
                                         bool is_numbered, bool is_dumped) {
  const char *own = job->pipeline;
  if (job->is_stepped)
    own = mlir_stepped_pipeline(arena, own);
  else if (is_dumped)
    own = arena_printf(arena, "%s%s" MLIR_DUMP_PASS, own, *own ? "," : "");
  const char *nested = mlir_nested_pipeline(arena, own);
  if (!mlir->has_markers)
    return nested;
  return arena_printf(arena, "%s%sfunc.func(" MLIR_MARKER_PASS "%s)", nested, *nested ? "," : "",
                      is_numbered ? "," MLIR_DUMP_PASS : "");
}

static void write_programs(Text *input, Job **jobs, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++) {
    text_add(input, "func.func private @m");
    text_add_uint(input, i);
    text_add(input, "()\n");
    text_add_chars(input, jobs[i]->text.chars, jobs[i]->text.length);
    text_add_char(input, '\n');
  }
}

static void write_rungs(const Mlir *mlir, Text *input, Text *pipeline, Job **jobs, uint32_t first,
                        uint32_t limit) {
  uint32_t end = end_of_alike(jobs, first, limit);
  text_add(input, "builtin.module {\n");
  write_programs(input, jobs, first, end);
  text_add(input, "}\n");
  text_printf(pipeline, "builtin.module(%s)",
              pipeline_with_markers(mlir, pipeline->arena, jobs[first], true, true));
  if (end == limit)
    return;
  text_add(input, "func.func @below() { builtin.module {\n");
  text_add(pipeline, ",func.func(builtin.module(");
  write_rungs(mlir, input, pipeline, jobs, end, limit);
  text_add(input, "} return }\n");
  text_add(pipeline, "))");
}

// Gives its pipeline.
static const char *write_chunk(const Mlir *mlir, Text *input, Job **jobs, Chunk chunk,
                               bool is_numbered) {
  if (!chunk.is_ladder) {
    write_programs(input, jobs, chunk.first, chunk.end);
    return pipeline_with_markers(mlir, input->arena, jobs[chunk.first], is_numbered, false);
  }
  // What has been dumped is private and unused. It is swept away, or the tool would print it again.
  Text pipeline = {.arena = input->arena};
  text_add(input, "module { module @ladder attributes {sym_visibility = \"private\"} {\n");
  write_rungs(mlir, input, &pipeline, jobs, chunk.first, chunk.end);
  text_add(input, "}}\n");
  return arena_printf(input->arena, "builtin.module(%s)," SWEEP_PASS, text_string(&pipeline));
}

static void add_reproducer(Text *input, const char *pipeline) {
  text_add(input, "\n{-# external_resources: {mlir_reproducer: {pipeline: \"builtin.module(");
  for (const char *at = pipeline; *at; at++)
    if (*at == '"' || *at == '\\' || (unsigned char)*at < ' ')
      text_printf(input, "\\%02X", *at);
    else
      text_add_char(input, *at);
  text_add(input, ")\"}} #-}\n");
}

static ProcessResult run_chunks(const Mlir *mlir, Arena *arena, Job **jobs, const Chunks *chunks,
                                OptFlags flags, double seconds) {
  // A command line that stays the same can be forked later. A script may look at its own.
  bool names_pipelines =
      chunks->are_numbered || (fork_server_serves(mlir->server) && !mlir->blame_option);
  size_t length = 0;
  for (uint32_t i = 0; i < VEC_LAST(&chunks->list).end; i++) {
    names_pipelines |= !runs_alike(jobs[0], jobs[i]);
    length += jobs[i]->text.length + 2 * strlen(jobs[i]->pipeline) + 512;
  }
  Text input = {.arena = arena};
  text_grow(&input, length);
  const char *pipeline = NULL;
  for (const Chunk *chunk = chunks->list.at; chunk != VEC_END(&chunks->list); chunk++) {
    text_add(&input, chunk->first ? MLIR_SEPARATOR "\n" : "");
    pipeline = write_chunk(mlir, &input, jobs, *chunk, chunks->are_numbered);
    if (names_pipelines)
      add_reproducer(&input, pipeline);
  }
  flags |= names_pipelines || chunks->list.count > 1 ? OPT_SPLIT | OPT_FLUSHED : 0;
  return mlir_run_opt(mlir, arena, names_pipelines ? NULL : pipeline, flags,
                      (Word){input.chars, input.length}, seconds);
}

static const char *find(const char *at, const char *end, const char *text) {
  return memmem(at, (size_t)(end - at), text, strlen(text));
}

// Only the programs' modules stand at this depth of indentation.
static bool take_modules(const char *at, const char *end, Job **jobs, Chunk chunk) {
  for (uint32_t i = chunk.first; i < chunk.end; i++) {
    const char *start = find(at, end, "\n  \"builtin.module\"");
    at = start ? find(start, end, "\n  })") : NULL;
    at = at ? find(at + 1, end, "\n") : NULL;
    if (!at) {
      while (i > chunk.first)
        jobs[--i]->output = (Word){0};
      return false;
    }
    jobs[i]->output = (Word){start + 1, (size_t)(at - start - 1)};
  }
  return true;
}

static const ProcessStatus declined = {.end = PROCESS_EXITED, .code = 1};

static bool take_dump(Arena *arena, Job *job, Word errors) {
  WordVec dumps = mlir_steps_in(arena, errors);
  uint32_t before = job->is_stepped ? pipeline_split(arena, job->pipeline).count : 0;
  job->output = dumps.count == before + 1 ? VEC_LAST(&dumps) : (Word){0};
  return job->output.chars != NULL;
}

// After a program has failed, some releases go on with the others. `status` is the chunk's.
static void take_dumps(Arena *arena, JobEnd *ends, Job **jobs, Chunk chunk, ProcessStatus status,
                       bool has_died) {
  JobEnd *last = NULL;
  bool is_spoiled = false;
  for (uint32_t i = chunk.first; i < chunk.end; i++) {
    if (!ends[i].errors.chars)
      continue;
    last = &ends[i];
    last->progress = take_dump(arena, jobs[i], last->errors) ? PROGRESS_DONE : PROGRESS_FAILED;
    last->status = declined;
    if (last->progress == PROGRESS_DONE)
      continue;
    // A program that fails may spoil what it shares with the later ones, so a campaign must see
    // their failures again.
    last->errors = is_spoiled ? (Word){0} : last->errors;
    is_spoiled = jobs[i]->trial->checker->settings.mode == CHECK_SAMPLED;
  }
  if (last && (last->progress == PROGRESS_FAILED || !has_died)) {
    last->status = status;
    return;
  }
  // The tool has stopped before or after the passes, so any of them may be guilty.
  for (uint32_t i = chunk.first; i < chunk.end; i++) {
    ends[i] = (JobEnd){.progress = PROGRESS_FAILED, .status = status};
    jobs[i]->output = (Word){0};
  }
}

// Gives the number of jobs that the tool has come to.
static uint32_t read_output(Arena *arena, Launched *launched, Job **jobs, const Chunks *chunks) {
  ProcessResult *result = &launched->result;
  const char *at = result->output.chars, *end = at + result->output.length;
  Word errors = mlir_word_of(result->errors);
  bool has_crashed = !process_succeeded(result->status) && mlir_has_crashed(result->status, errors);
  bool has_ended = process_succeeded(result->status) || (chunks->list.count > 1 && !has_crashed);
  for (const Chunk *chunk = chunks->list.at;; chunk++) {
    const char *next =
        chunk + 1 < VEC_END(&chunks->list) ? find(at, end, MLIR_SEPARATOR " ") : NULL;
    if (chunk->is_ladder) {
      take_dumps(arena, launched->ends, jobs, *chunk, next ? declined : result->status,
                 !next && has_crashed);
    } else {
      bool is_done = (next || has_ended) && take_modules(at, next ? next : end, jobs, *chunk);
      if (!is_done && !next && process_succeeded(result->status))
        result->status = mlir_status_without_output(errors);
      for (JobEnd *one = launched->ends + chunk->first; one < launched->ends + chunk->end; one++) {
        one->progress = is_done                         ? PROGRESS_DONE
                        : chunk->end - chunk->first > 1 ? PROGRESS_TOGETHER
                                                        : PROGRESS_FAILED;
        one->status = next ? declined : result->status;
      }
    }
    if (!next)
      return chunk->end;
    at = next + 1;
  }
}

// Reads the dump of a marker, and moves `errors` past it. UINT32_MAX if it is not whole.
static uint32_t take_number(Word *errors) {
  static const char name[] = "sym_name = \"m", tail[] = "-> ()\n";
  const char *end = errors->chars + errors->length, *number = find(errors->chars, end, name);
  const char *rest = number ? find(number, end, tail) : NULL;
  if (!rest)
    return UINT32_MAX;
  rest += strlen(tail);
  *errors = (Word){rest, (size_t)(end - rest)};
  return (uint32_t)strtoul(number + strlen(name), NULL, 10);
}

// Gives the number of markers.
static uint32_t divide_errors(Launched *launched, uint32_t count, bool are_numbered) {
  const char *at = launched->result.errors.chars, *end = at + launched->result.errors.length;
  uint32_t marks = 0;
  for (at = find(at, end, marker); at;) {
    const char *start = at + strlen(marker);
    at = find(start, end, marker);
    Word errors = {start, (size_t)((at ? at : end) - start)};
    uint32_t job = are_numbered ? take_number(&errors) : marks;
    marks++;
    if (job < count)
      launched->ends[job] = (JobEnd){.errors = errors, .mark = marks};
  }
  return marks;
}

// A chunk that cannot be parsed prints no marker, and one that fails may leave some out. So by
// their count alone, markers can be trusted only up to the first failure.
static void distrust_marks(JobEnd *ends, uint32_t count) {
  bool is_trusted = true;
  for (JobEnd *end = ends; end < ends + count; end++) {
    is_trusted &= end->progress == PROGRESS_DONE;
    end->mark = is_trusted ? end->mark : 0;
    end->errors = (Word){0};
  }
}

Launched mlir_launch(const Mlir *mlir, Arena *arena, Job **jobs, uint32_t count, OptFlags flags,
                     uint32_t most_together, double seconds) {
  Launched launched = {.ends = ARENA_ZEROED(arena, JobEnd, count)};
  flags |= OPT_GENERIC;
  for (uint32_t i = 0; i < count; i++)
    flags |= jobs[i]->import ? OPT_UNREGISTERED : 0;
  if (mlir_goes_alone(jobs[0])) {
    launched.result = mlir_run_opt(mlir, arena, jobs[0]->pipeline, flags, jobs[0]->text, seconds);
    bool is_done = process_succeeded(launched.result.status);
    jobs[0]->output = is_done ? mlir_word_of(launched.result.output) : (Word){0};
    launched.ends[0] =
        (JobEnd){is_done ? PROGRESS_DONE : PROGRESS_FAILED, .status = launched.result.status};
    return launched;
  }
  Chunks chunks = cut_chunks(mlir, arena, jobs, count, most_together);
  launched.result = run_chunks(mlir, arena, jobs, &chunks, flags, seconds);
  uint32_t marks = divide_errors(&launched, count, chunks.are_numbered);
  if (marks != read_output(arena, &launched, jobs, &chunks) && !chunks.are_numbered)
    distrust_marks(launched.ends, count);
  mlir_credit_new_code(mlir, &launched, jobs, count);
  return launched;
}
