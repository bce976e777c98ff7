#include "harness/gen/inputs/drawer.h"

enum {
  // Past this many parts or this depth, an argument is finished in the shortest way.
  PART_BUDGET = 48,
  DEPTH_BUDGET = 6,
  CELL_BUDGET = 1 << 20, // past it, no further input is drawn
  // Percentages.
  SHARED_OBJECT = 25,
  OVERLAPPING_BUFFER = 35,
  STRIDED_BUFFER = 30,
};

static uint64_t draw_tame_cell(Drawer *d, Elem elem) {
  static const struct {
    int32_t least_int, greatest_int;
    double scale;
    bool is_positive;
  } tame[STYLE_COUNT] = {[STYLE_MODERATE] = {0, 3, 1, false},
                         [STYLE_POSITIVE] = {1, 4, 1, true},
                         [STYLE_SLIGHT] = {0, 1, 0.25, false},
                         [STYLE_FRACTION] = {0, 0, 0.45, true}};
  if (!elem_is_float(elem))
    return cell_from_int(
        elem, rng_between(d->rng, tame[d->style].least_int, tame[d->style].greatest_int));
  return cell_from_double(elem, number_moderate(d->rng, tame[d->style].is_positive) *
                                    tame[d->style].scale);
}

static uint64_t draw_cell(Drawer *d, Elem elem, uint32_t extreme_percent) {
  if (d->style >= STYLE_MODERATE && elem != ELEM_BOOL)
    return draw_tame_cell(d, elem);
  bool is_bounded = elem_in(elem, d->bounds->bounded);
  // Whole numbers would tie too often in a program that rounds.
  if (d->style == STYLE_SMALL && elem != ELEM_BOOL && !(d->bounds->rounds && elem_is_float(elem)))
    return cell_from_small(
        elem,
        rng_between(d->rng, 0, is_bounded ? (int32_t)min_u64(d->bounds->tame[elem].high, 7) : 7));
  if (!is_bounded && rng_percent(d->rng, extreme_percent))
    return number_extreme(d->rng, elem);
  return number_ordinary(d->rng, d->bounds, elem);
}

static void draw_cells(Drawer *d, Elem elem, uint64_t *cells, uint32_t count) {
  d->cells += count;
  for (uint32_t i = 0; i < count; i++)
    cells[i] = draw_cell(d, elem, d->style == STYLE_EXTREME ? 20 : 0);
}

// Orders the axes at random and leaves gaps. No two elements share a cell.
static void draw_strides(Drawer *d, Datum *buffer) {
  uint32_t rank = buffer->shape.rank, first = rng_below(d->rng, rank);
  uint32_t stride = rng_between(d->rng, 1, 2);
  for (uint32_t i = 0; i < rank; i++) {
    uint32_t axis = (first + rank - i) % rank;
    buffer->strides[axis] = stride;
    stride = stride * buffer->shape.dims[axis] + rng_percent(d->rng, 25);
  }
}

static const Mutable *earlier_mutable(Drawer *d) {
  if (!d->mutable_count || d->profile->feature_off[FEATURE_ALIASED_INPUTS])
    return NULL;
  return &d->mutables[rng_below(d->rng, d->mutable_count)];
}

static void remember(Drawer *d, TypeId type, Datum *datum, uint32_t capacity) {
  if (d->mutable_count < COUNT_OF(d->mutables))
    d->mutables[d->mutable_count++] = (Mutable){type, datum, capacity};
}

static Datum *draw_buffer(Drawer *d, TypeId id, const Shape *shape) {
  const Type *type = ir_type(d->m, id);
  Datum *buffer = ARENA_ZEROED(d->m->arena, Datum, 1);
  buffer->kind = TYPE_BUFFER;
  buffer->elem = type->elem;
  buffer->shape = *shape;
  shape_row_major_strides(shape, buffer->strides);
  uint32_t count = shape_cells(shape);
  bool may_stride = !d->profile->feature_off[FEATURE_STRIDED_INPUTS] && count && count <= 4096;
  if (may_stride && rng_percent(d->rng, STRIDED_BUFFER))
    draw_strides(d, buffer);
  uint32_t extent = datum_extent(buffer), capacity = extent;
  const Mutable *host = earlier_mutable(d);
  if (host && count && host->capacity >= extent && host->datum->elem == type->elem &&
      (may_stride || host->capacity == extent) && rng_percent(d->rng, OVERLAPPING_BUFFER)) {
    buffer->cells = host->datum->cells;
    capacity = host->capacity;
  } else {
    if (may_stride && rng_percent(d->rng, STRIDED_BUFFER))
      capacity += rng_between(d->rng, 1, 4);
    // Storage is told apart by its address, even if it is empty.
    buffer->cells = ARENA_ARRAY(d->m->arena, uint64_t, capacity + !capacity);
    draw_cells(d, type->elem, buffer->cells, capacity);
  }
  buffer->storage = buffer->cells;
  buffer->offset = rng_below(d->rng, capacity - extent + 1);
  remember(d, id, buffer, capacity);
  return buffer;
}

static uint32_t tallest(const Drawer *d, const TypeId *types, uint32_t count) {
  uint32_t height = 0;
  for (uint32_t i = 0; i < count; i++)
    height = max_u64(height, d->heights[types[i]]);
  return height;
}

static uint32_t shallowest_constructor(const Drawer *d, const Type *sum, uint32_t *height) {
  uint32_t best = 0;
  *height = UINT32_MAX;
  for (uint32_t i = 0; i < sum->constructor_count; i++) {
    uint32_t own = tallest(d, sum->constructors[i].fields, sum->constructors[i].field_count);
    if (own < *height) {
      best = i;
      *height = own;
    }
  }
  return best;
}

// A type that has no value which an input can give keeps the height UINT32_MAX.
static void measure_heights(Drawer *d) {
  uint32_t count = d->m->types.all.count;
  d->heights = memset(ARENA_ARRAY(d->m->arena, uint32_t, count), 0xff, count * sizeof(uint32_t));
  for (bool changed = true; changed;) {
    changed = false;
    for (TypeId id = 1; id < count; id++) {
      const Type *type = ir_type(d->m, id);
      uint32_t below = type->kind == TYPE_FUNCTION ? UINT32_MAX : 0;
      if (type->kind == TYPE_SUM)
        shallowest_constructor(d, type, &below);
      else if (type->kind == TYPE_TUPLE || type->kind == TYPE_REF)
        below = tallest(d, type->members, type->member_count);
      if (below != UINT32_MAX && below + 1 < d->heights[id]) {
        d->heights[id] = below + 1;
        changed = true;
      }
    }
  }
}

static bool has_values(Drawer *d, const TypeId *types, uint32_t count) {
  for (uint32_t i = 0; i < count && !d->heights; i++)
    if (!type_has_cells(ir_type(d->m, types[i])))
      measure_heights(d);
  return !d->heights || tallest(d, types, count) != UINT32_MAX;
}

static Datum *draw(Drawer *d, TypeId id, const Shape *shape, uint32_t depth);

static Datum *draw_compound(Drawer *d, TypeId id, uint32_t depth) {
  const Type *type = ir_type(d->m, id);
  bool shortest = ++d->parts > PART_BUDGET || depth > DEPTH_BUDGET;
  const TypeId *members = type->members;
  uint32_t count = type->member_count, constructor = 0, height;
  if (type->kind == TYPE_SUM) {
    constructor = rng_below(d->rng, type->constructor_count);
    const Constructor *drawn = &type->constructors[constructor];
    if (shortest || !has_values(d, drawn->fields, drawn->field_count))
      constructor = shallowest_constructor(d, type, &height);
    members = type->constructors[constructor].fields;
    count = type->constructors[constructor].field_count;
  } else if (type->kind == TYPE_LIST) {
    // Generated programs count on one item, so an empty list is likely to trap.
    bool empty =
        shortest || !has_values(d, members, 1) || (!d->profile->avoided && rng_percent(d->rng, 3));
    count = empty ? 0 : rng_between(d->rng, 1, 3);
  }
  Datum *datum = datum_compound(d->m->arena, type->kind, count);
  for (uint32_t i = 0; i < count; i++)
    datum->items[i] = draw(d, members[type->kind == TYPE_LIST ? 0 : i], NULL, depth + 1);
  if (type->kind == TYPE_SUM) {
    datum->constructor = constructor;
    datum->constructor_name = type->constructors[constructor].name;
  } else if (type->kind != TYPE_TUPLE) {
    remember(d, id, datum, 0);
  }
  return datum;
}

static Datum *draw(Drawer *d, TypeId id, const Shape *shape, uint32_t depth) {
  const Type *type = ir_type(d->m, id);
  Shape settled;
  if (!shape) {
    settled = type->shape;
    for (uint32_t axis = 0; axis < settled.rank; axis++)
      settled.dims[axis] = settled.dims[axis] == DIM_DYNAMIC ? 2 : settled.dims[axis];
    shape = &settled;
  }
  const Mutable *earlier = type_kind_is_mutable(type->kind) ? earlier_mutable(d) : NULL;
  if (earlier && earlier->type == id &&
      (!type->dynamic_count || shapes_equal(&earlier->datum->shape, shape)) &&
      rng_percent(d->rng, SHARED_OBJECT))
    return earlier->datum;
  switch (type->kind) {
  case TYPE_SCALAR:
    return datum_scalar(d->m->arena, type->elem,
                        draw_cell(d, type->elem, d->style == STYLE_EXTREME ? 60 : 8));
  case TYPE_TENSOR: {
    Datum *tensor = datum_array(d->m->arena, TYPE_TENSOR, type->elem, shape);
    draw_cells(d, type->elem, tensor->cells, shape_cells(shape));
    return tensor;
  }
  case TYPE_BUFFER:
    return draw_buffer(d, id, shape);
  default:
    return draw_compound(d, id, depth);
  }
}

bool drawer_start(Drawer *d, const Module *m, Rng *rng, const Profile *profile,
                  const Bounds *bounds) {
  *d = (Drawer){.m = m, .rng = rng, .profile = profile, .bounds = bounds};
  const Region *body = ir_region(m, ir_func(m, module_main(m))->body);
  for (uint32_t i = 0; i < body->param_count; i++)
    if (!has_values(d, &(TypeId){value_type_id(m, body->params[i])}, 1))
      return false;
  return true;
}

Style drawer_usual_style(uint32_t n) {
  static const Style styles[USUAL_STYLE_COUNT] = {STYLE_MIXED, STYLE_SMALL, STYLE_EXTREME,
                                                  STYLE_MIXED};
  return styles[n % USUAL_STYLE_COUNT];
}

bool drawer_is_spent(const Drawer *d) {
  return d->cells >= CELL_BUDGET;
}

Input drawer_input(Drawer *d, Style style, const Shape *shapes) {
  const Module *m = d->m;
  const Region *body = ir_region(m, ir_func(m, module_main(m))->body);
  d->style = style;
  d->mutable_count = 0;
  Input input = {.arguments = ARENA_ARRAY(m->arena, Datum *, body->param_count),
                 .argument_count = body->param_count};
  for (uint32_t i = 0; i < body->param_count; i++) {
    d->parts = 0;
    input.arguments[i] = draw(d, value_type_id(m, body->params[i]), shapes ? &shapes[i] : NULL, 0);
  }
  return input;
}
