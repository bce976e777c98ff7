// The structured ops of the linalg dialect. The generic form spells out the body of a named op, and
// its indexing maps unless it is element-wise, so all are read as linalg.generic is.
//
// An op becomes the loops that MLIR would lower it to, which keeps the order of its sums and the
// effect of memrefs that overlap. An element-wise op or a product of tensors becomes whole-array
// ops, which is faster.
#include "harness/targets/mlir/read/linalg.h"

enum { MOST_POINTS = 1 << 28 };

// Where the indexing maps come from, if the op has none written.
typedef enum Form { FORM_OTHER, FORM_TRANSPOSE, FORM_BROADCAST, FORM_REDUCE } Form;

static _Noreturn void refuse_maps(Reader *r) {
  mlir_refuse(r, " with these indexing maps");
}

static uint32_t indexed_rank(const MlirType *type) {
  return type->is_vector ? 0 : mlir_outer_rank(type);
}

// The operand has all the loops but those listed.
static void drop_loops(Reader *r, IndexMap *map) {
  Numbers dropped = mlir_numbers(r, "dimensions", 0);
  map->rank = 0;
  for (uint32_t loop = 0, next = 0; loop < map->loop_count; loop++)
    if (next < dropped.count && dropped.at[next] == loop)
      next++;
    else
      map->loops[map->rank++] = (int)loop;
}

static void imply_maps(Reader *r, Structured *s, Form form) {
  uint32_t loop_count = 0;
  for (uint32_t i = 0; i < s->count; i++)
    loop_count = max_u64(loop_count, indexed_rank(s->operands[i].type));
  for (uint32_t i = 0; i < s->count; i++) {
    IndexMap *map = &s->operands[i].map;
    *map =
        (IndexMap){NULL, loop_count, indexed_rank(s->operands[i].type), {0, 1, 2, 3, 4, 5, 6, 7}};
    if (form == (i < s->input_count ? FORM_BROADCAST : FORM_REDUCE))
      drop_loops(r, map);
    else if (map->rank && map->rank != loop_count)
      refuse_maps(r);
  }
  Numbers perm = form == FORM_TRANSPOSE ? mlir_numbers(r, "permutation", loop_count) : (Numbers){0};
  for (uint32_t loop = 0; loop < perm.count && loop < loop_count; loop++)
    s->operands[0].map.loops[(uint64_t)perm.at[loop] % MAX_RANK] = (int)loop;
}

static bool is_named_elementwise(Word name) {
  static const char *const names[] = {"fill",
                                      "copy",
                                      "map",
                                      "add",
                                      "sub",
                                      "mul",
                                      "div",
                                      "div_unsigned",
                                      "min",
                                      "max",
                                      "powf",
                                      "select",
                                      "abs",
                                      "negf",
                                      "sqrt",
                                      "rsqrt",
                                      "square",
                                      "exp",
                                      "log",
                                      "ceil",
                                      "floor",
                                      "round",
                                      "reciprocal",
                                      "tanh",
                                      "erf",
                                      "elemwise_unary",
                                      "elemwise_binary"};
  size_t skipped = strlen("linalg.");
  return mlir_is_one_of((Word){name.chars + skipped, name.length - skipped}, names,
                        COUNT_OF(names));
}

static void find_maps(Reader *r, Structured *s, Form form) {
  const char *at = mlir_attribute(r->op, "indexing_maps").chars;
  at = at ? at : mlir_attribute(r->op, "linalg.memoized_indexing_maps").chars;
  if (!at && !form && !is_named_elementwise(r->op->name))
    refuse_maps(r);
  if (!at)
    imply_maps(r, s, form);
  for (Operand *x = s->operands; x < s->operands + s->count; x++) {
    if (at)
      x->map = mlir_index_map(r, &at);
    if (x->map.rank != indexed_rank(x->type) || x->map.loop_count != s->operands[0].map.loop_count)
      refuse_maps(r);
  }
}

// All the axes that one loop indexes must be as long.
static void find_sizes(Reader *r, Structured *s) {
  s->sizes = ids_repeated(r, 0, s->operands[0].map.loop_count);
  for (const Operand *x = s->operands; x < s->operands + s->count; x++) {
    for (uint32_t axis = 0; axis < x->map.rank; axis++) {
      if (x->map.loops[axis] < 0)
        continue;
      ValueId *known = &s->sizes.at[x->map.loops[axis]], size = emit_size(r, x->id, axis);
      if (*known)
        emit_assume_equal(r, *known, size, HAZARD_INDEX_SHAPE_MISMATCH);
      if (!*known || x->type->dims[axis] != MLIR_DYNAMIC)
        *known = size;
    }
  }
  for (uint32_t loop = 0; loop < s->sizes.count; loop++)
    if (!s->sizes.at[loop])
      refuse_maps(r);
}

static Structured describe(Reader *r, Form form) {
  Structured s = {.count = r->op->operands.count};
  s.operands = ARENA_ARRAY(r->arena, Operand, s.count);
  s.input_count = mlir_has(r, "operandSegmentSizes") ? mlir_number(r, "operandSegmentSizes")
                  : form == FORM_REDUCE              ? s.count / 2
                                                     : s.count - 1;
  if (!s.count || s.input_count > s.count || !mlir_first_op_in(r->op))
    mlir_refuse_form(r);
  s.body = mlir_region(r, 0)->blocks.at[0];
  for (uint32_t i = 0; i < s.count; i++)
    s.operands[i] = (Operand){.id = mlir_operand(r, i), .type = mlir_operand_type(r, i)};
  find_maps(r, &s, form);
  find_sizes(r, &s);
  return s;
}

static bool is_used(const Structured *s, uint32_t operand) {
  return operand < s->body->arguments.count && s->body->arguments.at[operand]->use_count;
}

uint32_t mlir_projected_loops(const Operand *x, bool *is_projection) {
  uint32_t seen = 0;
  *is_projection = true;
  for (uint32_t axis = 0; axis < x->map.rank; axis++) {
    int loop = x->map.loops[axis];
    *is_projection &=
        loop < 0 ? loop == AXIS_ZERO && x->type->dims[axis] == 1 : !(seen >> loop & 1);
    seen |= loop < 0 ? 0 : 1U << loop;
  }
  return seen;
}

// A division must not run unless the loops do.
static bool works_on_arrays(const MlirOp *op, bool may_be_empty) {
  if (!op->results.count || op->results.at[0]->type->kind != TYPE_SCALAR)
    return false;
  if (may_be_empty && !elem_is_float(op->results.at[0]->type->elem) &&
      (mlir_word_contains(op->name, "div") || mlir_word_contains(op->name, "rem") ||
       mlir_word_contains(op->name, "pow")))
    return false;
  return mlir_starts_with(op->name.chars, "arith.") || mlir_starts_with(op->name.chars, "math.") ||
         word_is(op->name, "linalg.index");
}

static bool is_whole_array_op(Reader *r, const Structured *s) {
  bool may_be_empty = false;
  for (uint32_t i = 0; i < s->count; i++) {
    const Operand *x = &s->operands[i];
    bool is_projection;
    uint32_t loops = mlir_projected_loops(x, &is_projection);
    if (x->type->kind == TYPE_BUFFER || x->type->rank != x->map.rank || !is_projection)
      return false;
    if (i >= s->input_count && (x->map.rank != s->sizes.count || loops + 1 != 1U << x->map.rank))
      return false;
    may_be_empty |= !type_of(r, x->id)->cell_count;
  }
  for (const MlirOp *op = s->body->first; op->next; op = op->next)
    if (!works_on_arrays(op, may_be_empty))
      return false;
  return s->body->region->blocks.count == 1 && s->input_count < s->count;
}

static IdVec read_body(Reader *r, const Structured *s, IdVec arguments, const ValueId *counters) {
  const LinalgBody *outer = r->linalg;
  r->linalg = &(LinalgBody){s->sizes, counters};
  IdVec yielded = mlir_read_region(r, s->body->region, arguments);
  r->linalg = outer;
  if (yielded.count != s->count - s->input_count)
    mlir_refuse(r, " with this body");
  return yielded;
}

static void read_as_arrays(Reader *r, const Structured *s) {
  IdVec arguments = ids_repeated(r, 0, s->count);
  for (uint32_t i = 0; i < s->count; i++)
    if (is_used(s, i))
      arguments.at[i] = mlir_align_with_loops(r, s->operands[i].id, &s->operands[i].map);
  IdVec results = read_body(r, s, arguments, NULL);
  for (uint32_t i = 0; i < results.count; i++) {
    uint8_t perm[MAX_RANK];
    for (uint32_t axis = 0; axis < s->sizes.count; axis++)
      perm[axis] = (uint8_t)s->operands[s->input_count + i].map.loops[axis];
    results.at[i] = emit_transpose(r, emit_stretch(r, results.at[i], s->sizes), perm);
  }
  mlir_give_all(r, results);
}

static IdVec indices_of(Reader *r, const IndexMap *map, IdVec counters) {
  IdVec indices = ids_repeated(r, 0, map->rank);
  for (uint32_t axis = 0; axis < map->rank; axis++) {
    if (map->loops[axis] == AXIS_COMPUTED)
      return mlir_affine_apply(r, map->text, counters);
    indices.at[axis] = map->loops[axis] < 0 ? emit_index(r, 0) : counters.at[map->loops[axis]];
  }
  return indices;
}

uint32_t mlir_racing_loops(Reader *r, const Structured *s) {
  uint32_t indexing = UINT32_MAX, parallel = 0;
  bool has_memrefs = false, is_projection;
  for (uint32_t i = 0; i < s->count; i++) {
    has_memrefs |= s->operands[i].type->kind == TYPE_BUFFER;
    if (i >= s->input_count)
      indexing &= mlir_projected_loops(&s->operands[i], &is_projection);
  }
  Word kinds = mlir_attribute(r->op, "iterator_types");
  const char *at = kinds.chars;
  for (uint32_t loop = 0; at && loop < s->sizes.count && (at = strchr(at, '<')); loop++)
    parallel |= (uint32_t)(*++at == 'p') << loop;
  parallel = kinds.chars ? parallel : indexing;
  return !has_memrefs ? parallel & ~indexing : r->is_source ? parallel : 0;
}

static void read_as_loops(Reader *r, const Structured *s) {
  IdVec results = {0}, arguments = ids_repeated(r, 0, s->count);
  uint32_t parallel = mlir_racing_loops(r, s);
  for (Operand *x = s->operands + s->input_count; x < s->operands + s->count; x++)
    if (x->type->kind != TYPE_BUFFER)
      VEC_PUSH(r->arena, &results, x->id = EMIT(r, OP_TO_BUFFER, x->id));
  LoopNest nest = {0};
  for (uint32_t loop = 0; loop < s->sizes.count; loop++)
    emit_loop(r, &nest, emit_index(r, 0), s->sizes.at[loop], emit_index(r, 1),
              parallel >> loop & 1 ? FLAG_PARALLEL : 0);
  IdVec counters = {nest.counters, nest.count, 0};
  for (uint32_t i = 0; i < s->count; i++)
    if (is_used(s, i))
      arguments.at[i] =
          emit_load(r, s->operands[i].id, indices_of(r, &s->operands[i].map, counters));
  IdVec yielded = read_body(r, s, arguments, nest.counters);
  for (uint32_t i = 0; i < yielded.count; i++) {
    const Operand *output = &s->operands[s->input_count + i];
    emit_store(r, output->id, yielded.at[i], indices_of(r, &output->map, counters));
  }
  emit_end_loops(r, &nest, NO_IDS);
  for (uint32_t i = 0; i < results.count; i++)
    results.at[i] = EMIT(r, OP_TO_TENSOR, results.at[i]);
  mlir_give_all(r, results);
}

// No check has the fuel for such an op, and it would take seconds to find that out on each input.
static void refuse_if_too_long(Reader *r, const Structured *s) {
  double points = 1;
  for (uint32_t loop = 0; loop < s->sizes.count; loop++) {
    int64_t size;
    points *= is_known_index(r, s->sizes.at[loop], &size) ? (double)size : 1;
  }
  if (r->is_source && points > MOST_POINTS)
    mlir_refuse_as(r, "a linalg op " MLIR_PAST_LIMIT " on iterations",
                   arena_printf(r->arena, " with more than %d iterations", MOST_POINTS));
}

void mlir_read_structured(Reader *r) {
  Structured s = describe(r, (Form)r->detail);
  refuse_if_too_long(r, &s);
  if (is_whole_array_op(r, &s))
    read_as_arrays(r, &s);
  else if (!mlir_read_as_product(r, &s))
    read_as_loops(r, &s);
}

static void read_fill(Reader *r) {
  const MlirType *from = mlir_operand_type(r, 0), *to = mlir_operand_type(r, 1);
  if (to->kind == TYPE_BUFFER && from->kind == TYPE_SCALAR && from->elem == to->elem)
    EMIT(r, OP_FILL, mlir_operand(r, 1), mlir_operand(r, 0));
  else
    mlir_read_structured(r);
}

static void read_index(Reader *r) {
  const LinalgBody *body = r->linalg;
  if (!body)
    mlir_refuse(r, " outside its loop");
  uint32_t loop = mlir_number_below(r, "dim", body->sizes.count);
  mlir_give(r, body->counters
                   ? body->counters[loop]
                   : emit_iota(r, ELEM_INDEX, body->sizes.at[loop], loop, body->sizes.count));
}

static void read_softmax(Reader *r) {
  ValueId x = emit_as_tensor(r, mlir_operand(r, 0)), output = mlir_operand(r, 1);
  emit_assume_sizes(r, x, emit_sizes(r, output));
  Attrs attrs = {.axis = mlir_number_below(r, "dimension", rank_of(r, x)),
                 .flags = mlir_any_order(r)};
  x = emit_op(r, OP_SOFTMAX, 0, IDS(x), &attrs);
  if (r->op->results.count)
    mlir_give(r, x);
  else
    EMIT(r, OP_COPY_INTO, output, x);
}

const KnownOp mlir_linalg_ops[] = {
    {"linalg.generic", mlir_read_structured, FORM_OTHER},
    {"linalg.transpose", mlir_read_structured, FORM_TRANSPOSE},
    {"linalg.broadcast", mlir_read_structured, FORM_BROADCAST},
    {"linalg.reduce", mlir_read_structured, FORM_REDUCE},
    {"linalg.fill", read_fill, FORM_OTHER},
    {"linalg.index", read_index, 0},
    {"linalg.softmax", read_softmax, 0},
    {0},
};
