// Run-time sizes for a finished program. Every axis of certain lengths becomes `?`, in every type
// alike, so regions, calls and containers still agree. An op that needs sizes reads them from an
// array nearby, and a `cast` stands wherever an op's own result type is another.
#include "harness/gen/wide/wide.h"
#include "src/ir/typing.h"

enum { LOOK_BACK = 24 };

typedef struct Hider {
  Gen *g;
  Module *m;
  uint64_t lengths; // a bit for each hidden length below 64; the longer ones go with 63
  bool varies;      // so sizes are taken from arrays, and constants are cut to them
  Map static_types; // by value
} Hider;

static bool is_hidden(const Hider *h, uint32_t length) {
  return h->lengths >> min_u64(length, 63) & 1;
}

static TypeId static_type(const Hider *h, ValueId value) {
  TypeId type = (TypeId)map_get(&h->static_types, value);
  return type ? type : value_type_id(h->m, value);
}

static ValueId remember(Hider *h, ValueId value, TypeId type) {
  *map_slot(h->g->scratch, &h->static_types, value) = type;
  return value;
}

static TypeId *loose_types(Hider *h, const TypeId *types, uint32_t count);

static TypeId loose_type(Hider *h, TypeId id) {
  const Type *type = ir_type(h->m, id);
  if (type->member_count)
    return type_with_members(&h->m->types, type, loose_types(h, type->members, type->member_count));
  const Profile *profile = &h->g->profile;
  if (!type_is_array(type) ||
      (profile->refuses && profile->refuses(OP_CAST, type->kind, type->elem)))
    return id;
  Shape shape = type->shape;
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] = is_hidden(h, shape.dims[axis]) ? DIM_DYNAMIC : shape.dims[axis];
  return type_shaped(&h->m->types, type->kind, type->elem, shape);
}

static TypeId *loose_types(Hider *h, const TypeId *types, uint32_t count) {
  TypeId *loose = ARENA_ARRAY(h->g->scratch, TypeId, count);
  for (uint32_t i = 0; i < count; i++)
    loose[i] = loose_type(h, types[i]);
  return loose;
}

static ValueId cast(Hider *h, Builder at, ValueId value, TypeId type) {
  if (value_type_id(h->m, value) == type)
    return value;
  return remember(h, build_value(&at, OP_CAST, type, &value, 1, NULL), static_type(h, value));
}

// Gives the value another type, and its users a cast back.
static void retype(Hider *h, Builder after, ValueId value, TypeId type) {
  TypeId expected = value_type_id(h->m, value);
  if (type == expected)
    return;
  value_set_type(h->m, value, type);
  ValueId back = cast(h, after, value, expected);
  value_replace_uses(h->m, value, back);
  op_set_operand(h->m, value_op(h->m, back), 0, value);
}

static bool is_private(const Hider *h, ValueId value) {
  return value >= h->g->facts.count || !gen_fact(h->g, value)->base ||
         gen_fact(h->g, value)->is_private;
}

// A `dim` of one of the values, if one hides that length. A buffer may have been freed.
static ValueId read_length(Hider *h, OpId before, const ValueId *values, uint32_t count,
                           uint32_t length) {
  for (uint32_t i = 0; i < count; i++) {
    const Type *type = value_type(h->m, values[i]);
    const Shape *shape = &ir_type(h->m, static_type(h, values[i]))->shape;
    if (type->kind == TYPE_BUFFER && is_private(h, values[i]))
      continue;
    for (uint32_t axis = 0; axis < shape->rank; axis++)
      if (type->shape.dims[axis] == DIM_DYNAMIC && shape->dims[axis] == length) {
        Builder at = builder_before(h->m, before);
        return build_value(&at, OP_DIM, h->g->index, &values[i], 1, &(Attrs){.axis = axis});
      }
  }
  return 0;
}

// 0 if no array in sight has it.
static ValueId find_length(Hider *h, OpId id, uint32_t length) {
  const Op *op = ir_op(h->m, id);
  ValueId size = read_length(h, id, op->operands, op->operand_count, length);
  const Region *body = ir_region(h->m, ir_func(h->m, region_func(h->m, op->parent))->body);
  if (!size && (h->varies || gen_one_in(h->g, 2)))
    size = read_length(h, id, body->params, body->param_count, length);
  if (size)
    return size;
  IdVec near = values_in_scope(h->g->scratch, h->m, id, 0, LOOK_BACK);
  return read_length(h, id, near.at, near.count, length);
}

static ValueId index_constant(Hider *h, OpId before, uint32_t number) {
  Builder at = builder_before(h->m, before);
  return build_const(&at, h->g->index, number);
}

// Adds the sizes that the op's result leaves open. Folders make a constant one static again.
static void add_sizes(Hider *h, OpId id) {
  ValueId result = ir_op(h->m, id)->results[0];
  const Shape *shape = &ir_type(h->m, static_type(h, result))->shape;
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    if (value_type(h->m, result)->shape.dims[axis] != DIM_DYNAMIC)
      continue;
    ValueId size = h->varies || !gen_one_in(h->g, 5) ? find_length(h, id, shape->dims[axis]) : 0;
    op_add_operand(h->m, id, size ? size : index_constant(h, id, shape->dims[axis]));
  }
}

// A constant with room for the sizes to grow, whose first corner is the one that it was.
static ValueId grown_constant(Hider *h, OpId id) {
  const Op *op = ir_op(h->m, id);
  const Type *type = ir_type(h->m, static_type(h, op->results[0]));
  Shape grown = type->shape;
  for (uint32_t axis = 0; axis < grown.rank; axis++)
    grown.dims[axis] += is_hidden(h, grown.dims[axis]) ? MOST_GROWTH : 0;
  uint32_t count = shape_cells(&grown);
  if (count > 4 * MAX_CELLS)
    return 0;
  uint64_t *cells = ARENA_ARRAY(h->g->scratch, uint64_t, count);
  for (uint32_t n = 0; n < count; n++) {
    uint32_t from = 0;
    for (uint32_t axis = grown.rank, rest = n, stride = 1; axis-- > 0; rest /= grown.dims[axis]) {
      from += rest % grown.dims[axis] % type->shape.dims[axis] * stride;
      stride *= type->shape.dims[axis];
    }
    cells[n] = op->attrs.cells[from];
  }
  Builder at = builder_before(h->m, id);
  return build_const_cells(&at, type_shaped(&h->m->types, TYPE_TENSOR, type->elem, grown), cells);
}

// Makes a constant an op that takes sizes, if it can.
static void loosen_constant(Hider *h, OpId id) {
  const Op *op = ir_op(h->m, id);
  const Type *type = ir_type(h->m, static_type(h, op->results[0]));
  if (!type->cell_count || is_private(h, op->results[0]) || (!h->varies && gen_one_in(h->g, 2)))
    return;
  const uint64_t *cells = op->attrs.cells;
  bool is_splat = !memcmp(cells, cells + 1, (type->cell_count - 1) * sizeof *cells);
  OpKind kind = is_splat ? OP_BROADCAST : OP_EXTRACT_SLICE;
  if (!gen_allows(h->g, kind, TYPE_TENSOR, type->elem) || (!is_splat && !h->varies))
    return;
  Builder at = builder_before(h->m, id);
  ValueId source = is_splat ? build_const(&at, type->elem, cells[0]) : grown_constant(h, id);
  if (!source)
    return;
  op_set_kind(h->m, id, kind, NULL);
  op_add_operand(h->m, id, source);
  for (uint32_t axis = 0; !is_splat && axis < type->shape.rank; axis++)
    op_add_operand(h->m, id, index_constant(h, id, 0));
}

// Few compilers stretch an axis whose size is 1 only at run time.
static bool may_stretch_hidden_axis(const Hider *h, const Op *op) {
  const OpInfo *info = &op_table[op->kind];
  if (!is_hidden(h, 1) || !(info->family == FAMILY_ELEMENTWISE || info->rule == RULE_BROADCAST ||
                            info->rule == RULE_WRITE_ALL || info->rule == RULE_BATCH_MATMUL))
    return false;
  const Type *whole =
      ir_type(h->m, static_type(h, op->result_count ? op->results[0] : op->operands[0]));
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Shape *shape = &ir_type(h->m, static_type(h, op->operands[i]))->shape;
    if (shape->rank && !shapes_equal(shape, &whole->shape))
      return true;
  }
  return false;
}

static void keep_static(Hider *h, OpId id, uint32_t operand_count) {
  const Op *op = ir_op(h->m, id);
  op_set_operands(h->m, id, op->operands, operand_count);
  for (uint32_t i = 0; i < operand_count; i++)
    op_set_operand(
        h->m, id, i,
        cast(h, builder_before(h->m, id), op->operands[i], static_type(h, op->operands[i])));
  if (op->result_count)
    retype(h, builder_after(h->m, id), op->results[0], static_type(h, op->results[0]));
}

// So that static and dynamic operands meet.
static void look_through_casts(Hider *h, OpId id) {
  const Op *op = ir_op(h->m, id);
  for (uint32_t i = 0; i < op->operand_count && !h->varies; i++) {
    const Op *earlier = value_op_if(h->m, op->operands[i], OP_CAST);
    if (earlier && gen_one_in(h->g, 2))
      op_set_operand(h->m, id, i, earlier->operands[0]);
  }
}

static void loosen_plain_op(Hider *h, OpId id) {
  const Op *op = ir_op(h->m, id);
  TypeId wanted = op->result_count ? value_type_id(h->m, op->results[0]) : 0;
  bool is_dynamic = ir_type(h->m, wanted)->dynamic_count;
  if (op->kind == OP_CONST && is_dynamic)
    loosen_constant(h, id);
  uint32_t operand_count = op->operand_count;
  if (may_stretch_hidden_axis(h, op)) {
    keep_static(h, id, operand_count);
    return;
  }
  look_through_casts(h, id);
  if (is_dynamic && kind_has(op->kind, TRAIT_SIZED))
    add_sizes(h, id);
  Typing typing =
      op_result_type(h->m, op->kind, op->operands, op->operand_count, &op->attrs, wanted);
  if (typing.error || (is_dynamic && op->kind == OP_FROM_ELEMENTS))
    keep_static(h, id, operand_count);
  else if (wanted)
    retype(h, builder_after(h->m, id), op->results[0], typing.result);
}

// A loop over a whole axis is bounded by its size.
static void loosen_loop(Hider *h, OpId id) {
  const Op *upper = value_op_if(h->m, ir_op(h->m, id)->operands[1], OP_CONST);
  if (!upper || value_type_id(h->m, upper->results[0]) != h->g->index ||
      upper->attrs.cell > MAX_CELLS || !is_hidden(h, (uint32_t)upper->attrs.cell))
    return;
  ValueId size = find_length(h, id, (uint32_t)upper->attrs.cell);
  if (size)
    op_set_operand(h->m, id, 1, size);
}

static void loosen_region(Hider *h, RegionId region) {
  FOR_OPS_SAFE(id, h->m, region) {
    const Op *op = ir_op(h->m, id);
    if (op->kind == OP_FOR)
      loosen_loop(h, id);
    for (uint32_t i = 0; op->kind == OP_EXTERN && i < op->result_count; i++)
      retype(h, builder_after(h->m, id), op->results[i], static_type(h, op->results[i]));
    if (kind_is_plain(op->kind) && op_table[op->kind].family != FAMILY_DATA)
      loosen_plain_op(h, id);
    for (uint32_t i = 0; i < op->region_count; i++)
      loosen_region(h, op->regions[i]);
  }
}

static void keep_signature_static(Hider *h, FuncId main) {
  Module *m = h->m;
  RegionId body = ir_func(m, main)->body;
  for (uint32_t i = 0; i < ir_region(m, body)->param_count; i++) {
    ValueId param = ir_region(m, body)->params[i];
    retype(h, builder_at_start(m, body), param, static_type(h, param));
  }
  OpId end = ir_region(m, body)->last;
  const Op *op = ir_op(m, end);
  for (uint32_t i = 0; i < op->operand_count; i++)
    op_set_operand(
        m, end, i,
        cast(h, builder_before(m, end), op->operands[i], static_type(h, op->operands[i])));
  func_set_results(m, main, value_types(m, op->operands, op->operand_count, h->g->scratch),
                   op->operand_count);
}

static uint64_t draw_lengths(Gen *g, bool varies) {
  // A size that may grow must not be one that stretches, or that a growing one can come to be.
  uint64_t allowed = varies || !gen_one_in(g, 4) ? ~3ULL : ~0ULL, lengths = 0;
  if (gen_one_in(g, 3))
    return allowed;
  for (uint32_t count = gen_between(g, 1, 3); count; count--) {
    const Shape *shape = &g->shapes[gen_below(g, COUNT_OF(g->shapes))];
    lengths |= 1ULL << min_u64(shape->dims[gen_below(g, shape->rank)], 63);
  }
  return lengths & allowed ? lengths & allowed : allowed;
}

bool gen_hide_sizes(Gen *g) {
  Module *m = g->m;
  bool is_open = gen_has(g, FEATURE_DYNAMIC_SIGNATURE);
  if (!gen_can_make(g, TYPE_SCALAR, g->index) || (!is_open && !g->main_body))
    return false;
  Hider h = {.g = g, .m = m, .varies = is_open && gen_has(g, FEATURE_VARYING_SIZES)};
  h.lengths = draw_lengths(g, h.varies);
  for (ValueId value = 1; value < ir_value_limit(m); value++) {
    TypeId type = value_type_id(m, value);
    if (!type_id_is_scalar(type))
      value_set_type(m, remember(&h, value, type), loose_type(&h, type));
  }
  FOR_FUNCS(id, m) {
    const Func *func = ir_func(m, id);
    func_set_results(m, id, loose_types(&h, func->results, func->result_count), func->result_count);
  }
  FOR_FUNCS(id, m)
    loosen_region(&h, ir_func(m, id)->body);
  if (!is_open)
    keep_signature_static(&h, module_main(m));
  return h.varies;
}
