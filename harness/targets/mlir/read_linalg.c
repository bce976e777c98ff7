// The linalg dialect. The generic form spells out the body of a named op, so such an op differs
// from linalg.generic only in where its indexing maps come from.
//
// An op becomes the loops that MLIR would lower it to, which keeps the effect of memrefs that
// overlap. An element-wise op on tensors becomes whole-array ops, which is faster.
#include "harness/targets/mlir/reader.h"

#include <stdlib.h>

typedef enum Form {
  FORM_ELEMENTWISE,
  FORM_MAPPED,
  FORM_TRANSPOSE,
  FORM_BROADCAST,
  FORM_REDUCE
} Form;

// What indexes an axis, if it is not a loop's counter.
enum { AXIS_ZERO = -1, AXIS_COMPUTED = -2 };

typedef struct Operand {
  ValueId id;
  MlirType *type;
  const char *map; // needed only if an axis is computed
  int loops[MAX_RANK];
} Operand;

typedef struct Structured {
  Operand *operands;
  uint32_t count, input_count, loop_count;
} Structured;

#define MAP3(results) "affine_map<(d0, d1, d2) -> (" results ")>"
#define MAP2(results) "affine_map<(d0, d1) -> (" results ")>"
static const struct {
  const char *name, *maps;
} implied_maps[] = {
    {"linalg.matmul", "[" MAP3("d0, d2") ", " MAP3("d2, d1") ", " MAP3("d0, d1") "]"},
    {"linalg.matmul_transpose_a", "[" MAP3("d2, d0") ", " MAP3("d2, d1") ", " MAP3("d0, d1") "]"},
    {"linalg.matmul_transpose_b", "[" MAP3("d0, d2") ", " MAP3("d1, d2") ", " MAP3("d0, d1") "]"},
    {"linalg.matvec", "[" MAP2("d0, d1") ", " MAP2("d1") ", " MAP2("d0") "]"},
    {"linalg.vecmat", "[" MAP2("d1") ", " MAP2("d1, d0") ", " MAP2("d0") "]"},
    {"linalg.dot", "[affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>]"},
};

static _Noreturn void refuse_maps(Reader *r) {
  mlir_refuse(r, " with these indexing maps");
}

static void parse_maps(Reader *r, Structured *s) {
  const char *at = mlir_attribute(r->op, "indexing_maps").chars;
  for (size_t i = 0; i < COUNT_OF(implied_maps) && !at; i++)
    if (word_is(r->op->name, implied_maps[i].name))
      at = implied_maps[i].maps;
  for (Operand *x = s->operands; x < s->operands + s->count; x++) {
    if (!at || !(x->map = strstr(at, "affine_map<(")))
      refuse_maps(r);
    s->loop_count = 0;
    for (at = x->map; *at && *at != ')'; at++)
      s->loop_count += *at == 'd';
    at = strchrnul(at, '(');
    for (uint32_t axis = 0; axis < x->type->rank && *at; axis++) {
      at += strspn(at + 1, " ") + 1;
      const char *end = mlir_skip_item(at);
      char *after;
      unsigned long number = strtoul(at + (*at == 'd'), &after, 10);
      bool is_simple = after == end && number < (*at == 'd' ? s->loop_count : 1);
      x->loops[axis] = !is_simple ? AXIS_COMPUTED : *at == 'd' ? (int)number : AXIS_ZERO;
      at = end;
    }
  }
}

// The operand has all the loops but those listed.
static void drop_loops(Reader *r, const Structured *s, Operand *x) {
  Numbers dropped = mlir_numbers(r, "dimensions", 0);
  uint32_t axis = 0;
  for (uint32_t loop = 0, next = 0; loop < s->loop_count; loop++)
    if (next < dropped.count && dropped.at[next] == loop)
      next++;
    else
      x->loops[axis++] = (int)loop;
  if (axis != x->type->rank)
    refuse_maps(r);
}

static void find_loops(Reader *r, Structured *s, Form form) {
  if (form == FORM_MAPPED) {
    parse_maps(r, s);
  } else if (form == FORM_TRANSPOSE) {
    Numbers perm = mlir_numbers(r, "permutation", s->loop_count);
    for (uint32_t loop = 0; loop < s->loop_count; loop++)
      s->operands[0].loops[(uint64_t)perm.at[loop] % MAX_RANK] = (int)loop;
  } else if (form == FORM_BROADCAST) {
    drop_loops(r, s, &s->operands[0]);
  } else if (form == FORM_REDUCE) {
    for (uint32_t i = s->input_count; i < s->count; i++)
      drop_loops(r, s, &s->operands[i]);
  }
  if (s->loop_count > MOST_LOOPS)
    refuse_maps(r);
}

static Structured describe(Reader *r, Form form) {
  Structured s = {.count = r->op->operands.count};
  s.operands = ARENA_ARRAY(r->arena, Operand, s.count);
  s.input_count = mlir_attribute(r->op, "operandSegmentSizes").chars
                      ? mlir_numbers(r, "operandSegmentSizes", 1).at[0]
                  : form == FORM_REDUCE ? s.count / 2
                                        : s.count - 1;
  if (s.input_count >= s.count)
    mlir_refuse(r, " without outputs");
  for (uint32_t i = 0; i < s.count; i++) {
    s.operands[i] = (Operand){mlir_operand(r, i), mlir_operand_at(r, i)->type, NULL, {0, 1, 2, 3}};
    s.loop_count = max_u64(s.loop_count, s.operands[i].type->rank);
  }
  find_loops(r, &s, form);
  return s;
}

// Whether each axis has a loop to itself, or has size 1.
static bool is_projection(const Operand *x) {
  uint32_t seen = 0;
  for (uint32_t axis = 0; axis < x->type->rank; axis++) {
    int loop = x->loops[axis];
    if (loop < 0 ? loop == AXIS_COMPUTED || x->type->dims[axis] != 1 : seen >> loop & 1)
      return false;
    seen |= loop < 0 ? 0 : 1U << loop;
  }
  return true;
}

static bool is_whole_array_op(Reader *r, const Structured *s) {
  for (uint32_t i = 0; i < s->count; i++) {
    const Operand *x = &s->operands[i];
    if (x->type->kind == TYPE_BUFFER || !is_projection(x))
      return false;
    for (uint32_t loop = 0; loop < s->loop_count && i >= s->input_count; loop++)
      if (x->type->rank != s->loop_count || x->loops[loop] != (int)loop)
        return false;
  }
  const MlirRegion *body = mlir_region(r, 0);
  if (body->blocks.count != 1)
    return false;
  for (const MlirOp *op = body->blocks.at[0]->first; op && op->next; op = op->next)
    if (!mlir_is_elementwise(op))
      return false;
  return true;
}

// Puts the axes in the order of their loops, with size 1 for the loops that the operand lacks.
static ValueId align_with_loops(Reader *r, const Operand *x, uint32_t loop_count) {
  if (!x->type->rank)
    return x->id;
  Shape shape = {.rank = loop_count};
  Attrs attrs = {0};
  uint32_t placed = 0;
  bool moved = false;
  for (int loop = AXIS_ZERO; loop < (int)loop_count; loop++) {
    if (loop >= 0)
      shape.dims[loop] = 1;
    for (uint32_t axis = 0; axis < x->type->rank; axis++) {
      if (x->loops[axis] != loop)
        continue;
      moved |= axis != placed;
      attrs.perm[placed++] = (uint8_t)axis;
      if (loop >= 0)
        shape.dims[loop] = (uint32_t)x->type->dims[axis];
    }
  }
  if (placed != x->type->rank)
    refuse_maps(r);
  return mlir_reshaped(r, moved ? build_value(&r->b, OP_TRANSPOSE, 0, &x->id, 1, &attrs) : x->id,
                       shape);
}

static IdVec read_body(Reader *r, const Structured *s, const ValueId *arguments) {
  IdVec yielded = mlir_read_region(r, mlir_region(r, 0), arguments, s->count);
  if (yielded.count != s->count - s->input_count)
    mlir_refuse(r, " with this body");
  return yielded;
}

static void read_as_arrays(Reader *r, const Structured *s) {
  ValueId *arguments = ARENA_ARRAY(r->arena, ValueId, s->count);
  for (uint32_t i = 0; i < s->count; i++)
    arguments[i] = align_with_loops(r, &s->operands[i], s->loop_count);
  IdVec results = read_body(r, s, arguments);
  for (uint32_t i = 0; i < results.count; i++)
    results.at[i] = mlir_stretched(r, results.at[i], s->operands[s->input_count + i].type->id);
  mlir_give_all(r, results.at, results.count);
}

static ValueId trip_count(Reader *r, const Structured *s, int loop) {
  for (const Operand *x = s->operands; x < s->operands + s->count; x++)
    for (uint32_t axis = 0; axis < x->type->rank; axis++)
      if (x->loops[axis] == loop)
        return x->type->kind == TYPE_BUFFER ? r->memory->size(r, (Memref){x->id, x->type}, axis)
                                            : mlir_number(r, x->type->dims[axis]);
  refuse_maps(r);
}

static ValueId access(Reader *r, const Operand *x, LoopNest *nest, ValueId stored) {
  ValueId simple[MAX_RANK];
  IdVec indices = {simple, x->type->rank, 0};
  for (uint32_t axis = 0; axis < x->type->rank && indices.at == simple; axis++)
    if (x->loops[axis] == AXIS_COMPUTED)
      indices = mlir_affine_apply(r, x->map, (IdVec){nest->counters, nest->count, 0});
    else
      simple[axis] = x->loops[axis] < 0 ? mlir_number(r, 0) : nest->counters[x->loops[axis]];
  if (indices.count != x->type->rank)
    refuse_maps(r);
  if (x->type->kind == TYPE_BUFFER)
    return r->memory->access(r, (Memref){x->id, x->type}, indices.at, stored);
  return mlir_indexed(r, stored ? OP_INSERT : OP_EXTRACT, x->id, stored, indices.at);
}

static void read_as_loops(Reader *r, const Structured *s) {
  LoopNest nest = {0};
  for (uint32_t i = s->input_count; i < s->count; i++)
    if (s->operands[i].type->kind != TYPE_BUFFER)
      VEC_PUSH(r->arena, &nest.carried, s->operands[i].id);
  for (uint32_t loop = 0; loop < s->loop_count; loop++)
    mlir_nest_add_range(r, &nest, trip_count(r, s, (int)loop));
  ValueId *arguments = ARENA_ARRAY(r->arena, ValueId, s->count);
  for (uint32_t i = 0, next = 0; i < s->count; i++) {
    if (i >= s->input_count && s->operands[i].type->kind != TYPE_BUFFER &&
        next < nest.carried.count)
      s->operands[i].id = nest.carried.at[next++];
    arguments[i] = access(r, &s->operands[i], &nest, 0);
  }
  const LoopNest *outer = r->linalg_loops;
  r->linalg_loops = &nest;
  IdVec yielded = read_body(r, s, arguments), tensors = {0};
  r->linalg_loops = outer;
  for (uint32_t i = 0; i < yielded.count; i++) {
    const Operand *output = &s->operands[s->input_count + i];
    ValueId tensor = access(r, output, &nest, yielded.at[i]);
    if (output->type->kind != TYPE_BUFFER)
      VEC_PUSH(r->arena, &tensors, tensor);
  }
  mlir_finish_loops(r, &nest, tensors);
}

static void read_structured(Reader *r) {
  Structured s = describe(r, (Form)r->detail);
  if (is_whole_array_op(r, &s))
    read_as_arrays(r, &s);
  else
    read_as_loops(r, &s);
}

static void read_fill(Reader *r) {
  const MlirType *from = mlir_operand_at(r, 0)->type, *to = mlir_operand_at(r, 1)->type;
  if (to->kind == TYPE_BUFFER && from->kind == TYPE_SCALAR && from->elem == to->elem) {
    ValueId x = mlir_operand(r, 0);
    r->memory->assign(r, mlir_memref(r, 1), x);
  } else {
    read_structured(r);
  }
}

static void read_index(Reader *r) {
  uint64_t loop = (uint64_t)mlir_numbers(r, "dim", 1).at[0];
  if (!r->linalg_loops || loop >= r->linalg_loops->count)
    mlir_refuse(r, " outside its loop");
  mlir_give(r, r->linalg_loops->counters[loop]);
}

#define ELEMENTWISE(name)                                                                          \
  { "linalg." name, read_structured, FORM_ELEMENTWISE }
#define MAPPED(name)                                                                               \
  { "linalg." name, read_structured, FORM_MAPPED }
// clang-format off
const KnownOp mlir_linalg_ops[] = {
    {"linalg.fill", read_fill, FORM_ELEMENTWISE},
    {"linalg.transpose", read_structured, FORM_TRANSPOSE},
    {"linalg.broadcast", read_structured, FORM_BROADCAST},
    {"linalg.reduce", read_structured, FORM_REDUCE},
    {"linalg.index", read_index, 0},
    MAPPED("generic"), MAPPED("contract"), MAPPED("elementwise"), MAPPED("matmul"),
    MAPPED("matmul_transpose_a"), MAPPED("matmul_transpose_b"), MAPPED("matvec"), MAPPED("vecmat"),
    MAPPED("dot"),
    ELEMENTWISE("copy"), ELEMENTWISE("map"), ELEMENTWISE("add"), ELEMENTWISE("sub"),
    ELEMENTWISE("mul"), ELEMENTWISE("div"), ELEMENTWISE("div_unsigned"), ELEMENTWISE("min"),
    ELEMENTWISE("max"), ELEMENTWISE("abs"), ELEMENTWISE("negf"), ELEMENTWISE("sqrt"),
    ELEMENTWISE("square"), ELEMENTWISE("select"),
    {0},
};
// clang-format on
