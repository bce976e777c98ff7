// batch-mm: turns many small matmuls into one large one.
//
//   a1 b1 + a2 b2 + ...  =  [a1 a2 ...] [b1; b2; ...]   which reassociates the sums
//   x b1, x b2, ...      =  the blocks of x [b1 b2 ...]   and likewise with a shared right side
#include "src/passes/builtin.h"
#include "src/passes/shared/reassociation.h"
#include "src/passes/shared/rewriter.h"

enum { SUM_OF_INTS, SUM_OF_FLOATS, GATHER, SHARED_LEFT, SHARED_RIGHT };
static const char *const rewrites[] = {
    [SUM_OF_INTS] = "batch-int-sum",
    [SUM_OF_FLOATS] = "batch-float-sum",
    [GATHER] = "gather-matmul",
    [SHARED_LEFT] = "batch-shared-left",
    [SHARED_RIGHT] = "batch-shared-right",
};

enum {
  MAX_BATCH = 32,
  MAX_DISTANCE = 256, // in ops, between the first and last of a batch
};

static void draw_least(Rng *rng, Text *out) {
  text_add_int(out, rng_between(rng, 2, 6));
}

enum { OPTION_LEAST };
static const PassOption options[] = {
    [OPTION_LEAST] = {.name = "least",
                      .summary = "the fewest matmuls that are batched for sharing a side",
                      .kind = PASS_NUMBER,
                      .initial = 8,
                      .least = 2,
                      .most = MAX_BATCH,
                      .draw = draw_least},
};

enum { LEFT, RIGHT };

typedef struct Batch {
  OpId matmuls[MAX_BATCH];
  uint32_t count;
} Batch;

typedef struct Product {
  OpId op;
  uint32_t position; // in its region
  uint32_t next;     // one more than the index of the next that shares the side at hand, or 0
} Product;

typedef struct Batcher {
  Rewriter r;
  uint32_t least;
  VEC(Product) products; // of the region at hand
} Batcher;

static const Type *side_type(const Module *m, OpId matmul, uint32_t side) {
  return value_type(m, ir_op(m, matmul)->operands[side]);
}

// The length along `axis` of the operands on one side, joined; 0 if that is too large an array.
static uint64_t joined_length(const Module *m, const Batch *batch, uint32_t side, uint32_t axis) {
  const Type *first = side_type(m, batch->matmuls[0], side);
  uint64_t length = 0;
  for (uint32_t i = 0; i < batch->count; i++)
    length += side_type(m, batch->matmuls[i], side)->shape.dims[axis];
  return length * first->shape.dims[1 - axis] <= MAX_ARRAY_CELLS ? length : 0;
}

static ValueId join_side(const Builder *at, const Batch *batch, uint32_t side, uint32_t axis) {
  ValueId parts[MAX_BATCH];
  for (uint32_t i = 0; i < batch->count; i++)
    parts[i] = ir_op(at->module, batch->matmuls[i])->operands[side];
  return build_value(at, OP_CONCAT, 0, parts, batch->count, &(Attrs){.axis = axis});
}

// Each product and partial sum must have no other use, so none of them is written or seen.
static bool collect_terms(const Module *m, const Op *sum, uint32_t depth, Batch *batch) {
  for (uint32_t i = 0; i < 2; i++) {
    ValueId term = sum->operands[i];
    OpId id = value_op(m, term);
    if (!id || ir_op(m, id)->parent != sum->parent || value_use_count(m, term) != 1 ||
        value_type_id(m, term) != value_type_id(m, sum->results[0]))
      return false;
    const Op *op = ir_op(m, id);
    if (op->kind == OP_MATMUL && batch->count < MAX_BATCH)
      batch->matmuls[batch->count++] = id;
    else if (op->kind != OP_ADD || depth == MAX_BATCH || !collect_terms(m, op, depth + 1, batch))
      return false;
  }
  return true;
}

// The one matmul reads at the last add what the many read where they stood.
static bool operands_last_until(Rewriter *r, const Batch *batch, OpId sum) {
  const Module *m = r->m;
  if (!value_is_buffer(m, ir_op(m, sum)->results[0]))
    return true;
  for (uint32_t i = 0; i < batch->count; i++) {
    Effects product = effects_of(rewriter_aliases(r), batch->matmuls[i]);
    OpId id = batch->matmuls[i];
    for (uint32_t distance = 0; product.reads && id != sum; distance++) {
      if (distance == MAX_DISTANCE || effects_disturbed_by(product, effects_of(r->aliases, id)))
        return false;
      id = ir_op(m, id)->next;
    }
  }
  return true;
}

static void batch_sum(Rewriter *r, OpId id) {
  Module *m = r->m;
  const Op *sum = ir_op(m, id);
  const Type *type = value_type(m, sum->results[0]);
  Batch batch = {.count = 0};
  if (type->shape.rank != 2 || !collect_terms(m, sum, 0, &batch) ||
      !joined_length(m, &batch, LEFT, 1) || !joined_length(m, &batch, RIGHT, 0) ||
      !operands_last_until(r, &batch, id) ||
      !rewriter_begin(r, elem_is_float(type->elem) ? SUM_OF_FLOATS : SUM_OF_INTS, id))
    return;
  if (elem_is_float(type->elem))
    r->run->undefined |= HAZARDS_OF_REASSOCIATION;
  Builder at = builder_before(m, id);
  ValueId left = join_side(&at, &batch, LEFT, 1), right = join_side(&at, &batch, RIGHT, 0);
  rewriter_morph(r, id, OP_MATMUL, (ValueId[]){left, right}, 2, NULL);
  rewriter_finish(r);
}

// A block of buffers is copied out, since each product was fresh and contiguous.
static ValueId build_block(const Builder *at, ValueId whole, TypeId type, uint32_t axis,
                           uint64_t offset) {
  ValueId operands[3] = {whole};
  for (uint32_t i = 0; i < 2; i++)
    operands[1 + i] = build_const(at, ELEM_I64, i == axis ? offset : 0);
  if (!value_is_buffer(at->module, whole))
    return build_value(at, OP_EXTRACT_SLICE, type, operands, 3, NULL);
  return build_unary(at, OP_COPY,
                     build_value(at, OP_VIEW_SLICE, type, operands, 3, &(Attrs){.steps = {1, 1}}));
}

// The axis along which the unshared operands, and the products, are joined.
static uint32_t joined_axis(uint32_t shared) {
  return shared == LEFT ? 1 : 0;
}

static bool fits_in_one(const Module *m, const Batch *batch, uint32_t shared) {
  uint32_t axis = joined_axis(shared);
  uint64_t length = joined_length(m, batch, 1 - shared, axis);
  return length &&
         length * side_type(m, batch->matmuls[0], shared)->shape.dims[1 - axis] <= MAX_ARRAY_CELLS;
}

// The matmuls are independent and adjacent, with the first of the batch last.
static void batch_adjacent(Rewriter *r, const Batch *batch, uint32_t shared) {
  Module *m = r->m;
  if (!fits_in_one(m, batch, shared) ||
      !rewriter_begin(r, shared == LEFT ? SHARED_LEFT : SHARED_RIGHT, batch->matmuls[0]))
    return;
  uint32_t axis = joined_axis(shared);
  Builder at = builder_before(m, batch->matmuls[0]);
  ValueId sides[2];
  sides[shared] = ir_op(m, batch->matmuls[0])->operands[shared];
  sides[1 - shared] = join_side(&at, batch, 1 - shared, axis);
  ValueId whole = build_binary(&at, OP_MATMUL, sides[LEFT], sides[RIGHT]);
  uint64_t offset = 0;
  for (uint32_t i = 0; i < batch->count; i++) {
    ValueId product = ir_op(m, batch->matmuls[i])->results[0];
    ValueId block = build_block(&at, whole, value_type_id(m, product), axis, offset);
    alias_inherit(r->aliases, block, product);
    value_replace_uses(m, product, block);
    offset += value_type(m, product)->shape.dims[axis];
  }
  for (uint32_t i = 0; i < batch->count; i++)
    op_erase(m, batch->matmuls[i]);
}

static bool may_extend(const Module *m, const Batch *run, const Batch *wanted, OpId id) {
  bool is_wanted = false;
  for (uint32_t i = 0; i < wanted->count; i++)
    is_wanted |= wanted->matmuls[i] == id;
  for (uint32_t i = 0; i < run->count; i++) {
    const ValueId *operands = ir_op(m, run->matmuls[i])->operands;
    if (value_op(m, operands[LEFT]) == id || value_op(m, operands[RIGHT]) == id)
      return false;
  }
  return is_wanted;
}

// Moves the others up before the first, one by one. A move may carry an earlier one away again.
static Batch gather(Rewriter *r, const Batch *wanted) {
  OpId head = wanted->matmuls[0];
  for (uint32_t i = 1; i < wanted->count; i++) {
    OpId id = wanted->matmuls[i];
    if (op_is_before(r->m, head, id) && move_is_legal(r->mover, id, MOVE_BEFORE, head) &&
        rewriter_begin(r, GATHER, id)) {
      move_commit(r->mover);
      head = id;
    }
  }
  Batch run = {.count = 0};
  for (OpId id = wanted->matmuls[0]; id && may_extend(r->m, &run, wanted, id);
       id = ir_op(r->m, id)->previous)
    run.matmuls[run.count++] = id;
  return run;
}

static void batch_from(Batcher *b, const Product *first, uint32_t shared) {
  Rewriter *r = &b->r;
  Batch near = {.count = 0}, wanted = {{first->op}, 1};
  for (const Product *p = first; p->next && near.count + 1 < MAX_BATCH;) {
    p = &b->products.at[p->next - 1];
    if (p->position - first->position > MAX_DISTANCE)
      break;
    if (!op_is_erased(r->m, p->op) && op_is_before(r->m, first->op, p->op))
      near.matmuls[near.count++] = p->op;
  }
  for (uint32_t i = 0; i < near.count && wanted.count + near.count - i >= b->least; i++)
    if (move_is_legal(rewriter_mover(r), near.matmuls[i], MOVE_BEFORE, first->op))
      wanted.matmuls[wanted.count++] = near.matmuls[i];
  if (wanted.count < b->least || !fits_in_one(r->m, &wanted, shared))
    return;
  Batch run = gather(r, &wanted);
  if (run.count >= b->least)
    batch_adjacent(r, &run, shared);
}

static void batch_shared_side(Batcher *b, uint32_t shared) {
  const Module *m = b->r.m;
  Map following = {0};
  for (uint32_t i = b->products.count; i--;) {
    Product *product = &b->products.at[i];
    if (op_is_erased(m, product->op))
      continue;
    uint64_t *next = map_slot(b->r.scratch, &following, ir_op(m, product->op)->operands[shared]);
    product->next = (uint32_t)*next;
    *next = i + 1;
  }
  for (uint32_t i = 0; i < b->products.count; i++)
    if (!op_is_erased(m, b->products.at[i].op))
      batch_from(b, &b->products.at[i], shared);
}

static void batch_region(void *context, RegionId region, uint32_t depth) {
  (void)depth;
  Batcher *b = context;
  const Module *m = b->r.m;
  uint32_t position = 0;
  b->products.count = 0;
  FOR_OPS(id, m, region) {
    if (ir_op(m, id)->kind == OP_MATMUL)
      VEC_PUSH(b->r.scratch, &b->products, (Product){id, position, 0});
    position++;
  }
  if (b->products.count < 2)
    return;
  // From the end, so that a whole tree is met before its parts.
  FOR_OPS_REVERSE(id, m, region)
    if (ir_op(m, id)->kind == OP_ADD)
      batch_sum(&b->r, id);
  for (uint32_t shared = LEFT; shared <= RIGHT && b->products.count >= b->least; shared++)
    batch_shared_side(b, shared);
}

static bool run_batch_mm(PassRun *run) {
  Batcher b = {.r = rewriter_new(run), .least = (uint32_t)run->options[OPTION_LEAST].number};
  rewriter_walk(&b.r, batch_region, &b);
  return rewriter_finish(&b.r);
}

const Pass pass_batch_mm = {
    .name = "batch-mm",
    .summary = "Makes one matmul of a sum of matmuls, or of many that share a side",
    .run = run_batch_mm,
    .options = options,
    .option_count = COUNT_OF(options),
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
    .undefined = HAZARDS_OF_REASSOCIATION,
};
