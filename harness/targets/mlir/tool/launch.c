// Each program is a nested module. An empty function stands before it, and a pass that prints a
// line runs on those. The pass manager takes ops in order, so the lines divide the errors among the
// programs, and tell that the tool is not hanging.
#include "harness/targets/mlir/tool/launch.h"

#include "harness/targets/mlir/syntax/syntax.h"

enum { MOST_CHUNK_BYTES = 1 << 17 };

static const char marker[] = MLIR_MARKER_LINE "\n-----------------------\n  func.func , 1\n";

typedef struct Chunk {
  uint32_t first, end;
} Chunk;

typedef VEC(Chunk) Chunks;

static bool runs_alike(const Job *a, const Job *b) {
  return a->is_stepped == b->is_stepped && strcmp(a->pipeline, b->pipeline) == 0;
}

static Chunks cut_chunks(Arena *arena, Job **jobs, uint32_t count, uint32_t most_together) {
  Chunks chunks = {0};
  for (uint32_t first = 0, end; first < count; first = end) {
    size_t bytes = jobs[first]->text.length;
    for (end = first + 1; end < count && end - first < most_together && bytes < MOST_CHUNK_BYTES &&
                          runs_alike(jobs[first], jobs[end]);)
      bytes += jobs[end++]->text.length;
    VEC_PUSH(arena, &chunks, (Chunk){first, end});
  }
  return chunks;
}

static const char *chunk_pipeline(const Mlir *mlir, Arena *arena, const Job *job) {
  const char *own = job->is_stepped ? mlir_stepped_pipeline(arena, job->pipeline) : job->pipeline;
  const char *nested = mlir_nested_pipeline(arena, own);
  if (!mlir->has_markers)
    return nested;
  return arena_printf(arena, "%s%sfunc.func(" MLIR_MARKER_PASS ")", nested, *nested ? "," : "");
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

static Word write_input(const Mlir *mlir, Arena *arena, Job **jobs, const Chunks *chunks,
                        bool names_pipelines) {
  Text input = {.arena = arena};
  size_t length = 0;
  for (uint32_t i = 0; i < VEC_LAST(chunks).end; i++)
    length += jobs[i]->text.length + strlen(jobs[i]->pipeline) + 256;
  text_grow(&input, length);
  for (const Chunk *chunk = chunks->at; chunk != VEC_END(chunks); chunk++) {
    text_add(&input, chunk->first ? MLIR_SEPARATOR "\n" : "");
    for (uint32_t i = chunk->first; i < chunk->end; i++) {
      text_add(&input, "func.func private @m");
      text_add_uint(&input, i);
      text_add(&input, "()\n");
      text_add_chars(&input, jobs[i]->text.chars, jobs[i]->text.length);
      text_add_char(&input, '\n');
    }
    if (names_pipelines)
      add_reproducer(&input, chunk_pipeline(mlir, arena, jobs[chunk->first]));
  }
  return (Word){input.chars, input.length};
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

// Gives the number of jobs that the tool has come to.
static uint32_t read_output(Launched *launched, Job **jobs, const Chunks *chunks) {
  ProcessResult *result = &launched->result;
  const char *at = result->output.chars, *end = at + result->output.length;
  Word errors = mlir_word_of(result->errors);
  bool has_ended = process_succeeded(result->status) ||
                   (chunks->count > 1 && !mlir_has_crashed(result->status, errors));
  for (const Chunk *chunk = chunks->at;; chunk++) {
    const char *next = chunk + 1 < VEC_END(chunks) ? find(at, end, MLIR_SEPARATOR " ") : NULL;
    bool is_done = (next || has_ended) && take_modules(at, next ? next : end, jobs, *chunk);
    if (!is_done && !next && process_succeeded(result->status))
      result->status = mlir_status_without_output(errors);
    for (uint32_t i = chunk->first; i < chunk->end; i++)
      launched->ends[i] = (JobEnd){
          .progress = is_done                         ? PROGRESS_DONE
                      : chunk->end - chunk->first > 1 ? PROGRESS_TOGETHER
                                                      : PROGRESS_FAILED,
          .status = next ? (ProcessStatus){.end = PROCESS_EXITED, .code = 1} : result->status};
    if (!next)
      return chunk->end;
    at = next + 1;
  }
}

// A chunk that cannot be parsed prints no marker, and one that fails may leave some out.
static void divide_errors(Launched *launched, uint32_t reached) {
  const char *at = launched->result.errors.chars, *end = at + launched->result.errors.length;
  at = find(at, end, marker);
  uint32_t count = 0;
  for (; at && count < reached; count++) {
    const char *start = at + strlen(marker);
    at = find(start, end, marker);
    launched->ends[count].errors = (Word){start, (size_t)((at ? at : end) - start)};
  }
  for (uint32_t i = 0; (at || count < reached) && i < count; i++)
    launched->ends[i].errors = (Word){0};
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
        (JobEnd){is_done ? PROGRESS_DONE : PROGRESS_FAILED, launched.result.status, {0}};
    return launched;
  }
  // A command line that stays the same can be forked later. A script may look at its own.
  bool names_pipelines = fork_server_serves(mlir->server) && !mlir->blame_option;
  for (uint32_t i = 1; i < count; i++)
    names_pipelines |= !runs_alike(jobs[0], jobs[i]);
  Chunks chunks = cut_chunks(arena, jobs, count, most_together);
  flags |= names_pipelines || chunks.count > 1 ? OPT_SPLIT | OPT_FLUSHED : 0;
  launched.result =
      mlir_run_opt(mlir, arena, names_pipelines ? NULL : chunk_pipeline(mlir, arena, jobs[0]),
                   flags, write_input(mlir, arena, jobs, &chunks, names_pipelines), seconds);
  divide_errors(&launched, read_output(&launched, jobs, &chunks));
  mlir_credit_new_code(mlir, &launched, jobs, count);
  return launched;
}
