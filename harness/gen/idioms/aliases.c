// Second names for a value, and writes that reach it through them.
#include "harness/gen/rules.h"

// The value among others of its type, at a random place.
static Values among_others(Gen *g, ValueId x, uint32_t count, uint32_t *place) {
  Values values = {0};
  *place = gen_below(g, count);
  while (values.count < count)
    values_add(&values, values.count == *place ? x : gen_tame(g, gen_other(g, x)));
  return values;
}

static ValueId through_tuple(Gen *g, ValueId x) {
  uint32_t place;
  Values items = among_others(g, x, gen_between(g, 1, 2), &place);
  ValueId tuple = gen_offer(g, gen_pack(g, OP_TUPLE, &items));
  return gen_unpack(g, OP_PROJECT, &tuple, 1, place);
}

// Either the container starts with the value, or gets it later.
static ValueId through_ref(Gen *g, ValueId x) {
  bool later = gen_has_op(g, OP_REF_WRITE) && gen_one_in(g, 2);
  Values first = {1, {later ? gen_tame(g, gen_other(g, x)) : x}};
  ValueId ref = gen_offer(g, gen_pack(g, OP_REF_NEW, &first));
  if (later)
    gen_effect(g, OP_REF_WRITE, (ValueId[]){ref, x}, 2, NULL);
  return gen_unpack(g, OP_REF_READ, &ref, 1, 0);
}

static ValueId through_list(Gen *g, ValueId x) {
  if (!gen_can_make(g, TYPE_SCALAR, ELEM_I64))
    return 0;
  OpKind put = gen_one_in(g, 2) ? OP_LIST : gen_one_in(g, 3) ? OP_LIST_SET : OP_LIST_APPEND;
  if (!gen_has_op(g, put))
    return 0;
  Values first = {1, {put == OP_LIST ? x : gen_tame(g, gen_other(g, x))}};
  ValueId list = gen_offer(g, gen_pack(g, OP_LIST, &first));
  if (!list)
    return 0;
  ValueId index = gen_small(g, ELEM_I64, put == OP_LIST_APPEND);
  if (put == OP_LIST_APPEND)
    gen_append(g, list, x);
  else if (put == OP_LIST_SET)
    gen_effect(g, put, (ValueId[]){list, index, x}, 3, NULL);
  return gen_unpack(g, OP_LIST_GET, (ValueId[]){list, index}, 2, 0);
}

static ValueId through_branch(Gen *g, ValueId x) {
  OpId branch = gen_open_branch(g, gen_one_in(g, 4) ? OP_SWITCH : OP_IF);
  if (!branch)
    return 0;
  TypeId type = value_type_id(g->m, x);
  for (uint32_t arms = ir_op(g->m, branch)->region_count, sure = gen_below(g, arms), arm = 0;
       arm < arms; arm++) {
    Scope scope = gen_enter_arm(g, branch, arm);
    ValueId value = arm == sure || gen_one_in(g, 4)
                        ? x
                        : gen_tame(g, gen_one_in(g, 2) ? gen_make(g, type) : gen_value(g, type));
    gen_leave(g, scope, &(Values){1, {value}});
  }
  gen_close(g, branch, &(Types){1, {type}});
  return ir_op(g->m, branch)->results[0];
}

// It leaves the loop if that runs no round, passes it on, or shifts it into the right place.
static ValueId through_loop(Gen *g, ValueId x) {
  uint32_t place;
  Values carried = among_others(g, x, gen_between(g, 1, 3), &place), next = {0};
  Loop loop;
  if (!gen_open_for(g, &loop, &carried, 1, 0))
    return 0;
  for (uint32_t i = 0; i < carried.count; i++) {
    TypeId type = loop.types.at[i];
    values_add(&next, !gen_one_in(g, 3) ? loop.params.at[(i + 1) % carried.count]
                                        : gen_tame(g, gen_one_in(g, 2) ? gen_make(g, type) : x));
  }
  gen_close_for(g, &loop, &next);
  return ir_op(g->m, loop.op)->results[gen_below(g, carried.count)];
}

// The containers around an object, which hide it from whatever looks at operands only.
typedef struct Wrapping {
  uint32_t depth;
  OpKind openers[2];
  uint32_t places[2];
} Wrapping;

static ValueId wrap(Gen *g, ValueId x, Wrapping *wrapping) {
  static const OpKind ways[][2] = {
      {OP_TUPLE, OP_PROJECT}, {OP_LIST, OP_LIST_GET}, {OP_REF_NEW, OP_REF_READ}};
  while (wrapping->depth < COUNT_OF(wrapping->openers) && gen_one_in(g, 2)) {
    const OpKind *way = ways[gen_below(g, COUNT_OF(ways))];
    if (!gen_may_pack(g, way[0], value_type_id(g->m, x)) || !gen_has_op(g, way[1]) ||
        !gen_can_make(g, TYPE_SCALAR, ELEM_I64))
      break;
    uint32_t count = way[0] == OP_TUPLE ? gen_between(g, 1, 2) : 1;
    Values items = among_others(g, gen_tame(g, x), count, &wrapping->places[wrapping->depth]);
    x = gen_offer(g, gen_pack(g, way[0], &items));
    gen_fact(g, x)->used = true;
    wrapping->openers[wrapping->depth++] = way[1];
  }
  return x;
}

static ValueId take_item(Gen *g, OpKind opener, ValueId container, uint32_t place) {
  bool is_list = opener == OP_LIST_GET;
  ValueId operands[] = {container, is_list ? gen_small(g, ELEM_I64, 0) : 0};
  return gen_unpack(g, opener, operands, 1 + is_list, place);
}

static ValueId unwrap(Gen *g, ValueId x, const Wrapping *wrapping) {
  for (uint32_t level = wrapping->depth; level--;)
    x = take_item(g, wrapping->openers[level], x, wrapping->places[level]);
  return x;
}

ValueId gen_mutable_part(Gen *g, ValueId value) {
  const Type *type = gen_type_of(g, value);
  ValueId whole = type_kind_is_mutable(type->kind) ? value : 0, item = 0;
  if (type->kind == TYPE_TUPLE) {
    uint32_t place = gen_below(g, type->member_count);
    if (ir_type(g->m, type->members[place])->holds_mutable)
      item = take_item(g, OP_PROJECT, value, place);
  } else if (whole && type->kind != TYPE_BUFFER && ir_type(g->m, type->members[0])->holds_mutable &&
             !gen_one_in(g, 3)) {
    if (type->kind == TYPE_REF)
      item = take_item(g, OP_REF_READ, value, 0);
    else if (gen_range(g, value).low > 0 && gen_can_make(g, TYPE_SCALAR, ELEM_I64))
      item = take_item(g, OP_LIST_GET, value, 0);
  }
  return item ? gen_mutable_part(g, item) : whole;
}

// A function that reads an object, which it may get inside containers.
static bool read_in_callee(Gen *g, ValueId x) {
  if (!gen_has_op(g, OP_CALL) || !gen_can_nest(g))
    return false;
  Wrapping wrapping = {0};
  Values arguments = {1, {wrap(g, gen_tame(g, x), &wrapping)}}, results = {0};
  Types params = gen_types_of(g, arguments.at, 1);
  FuncId func = gen_add_function(g);
  Body body = gen_enter_body(g, ir_func(g->m, func)->body, 0, &params, 0);
  ValueId inner = unwrap(g, body.params.at[0], &wrapping);
  gen_read_from(g, inner);
  gen_free_results(g, body.scope, 1, 1, KINDS_PURE, &results);
  func_set_results(g->m, func, gen_types_of(g, results.at, results.count).at, results.count);
  gen_call(g, (Callee){func, gen_leave_body(g, &body, &results)}, &arguments);
  return true;
}

// A function that returns its argument, or writes to it.
static ValueId through_call(Gen *g, ValueId x, bool writes) {
  if (!gen_has_op(g, OP_CALL) || !gen_can_nest(g))
    return 0;
  Wrapping wrapping = {0};
  x = writes ? wrap(g, x, &wrapping) : x;
  uint32_t place;
  Values arguments = among_others(g, x, gen_between(g, 1, 2), &place);
  Types params = gen_types_of(g, arguments.at, arguments.count);
  FuncId func = gen_add_function(g);
  Body body = gen_enter_body(g, ir_func(g->m, func)->body, 0, &params, 0);
  ValueId inner = body.params.at[place];
  inner = gen_one_in(g, 4) ? gen_detour(g, inner) : inner;
  if (writes)
    gen_write_to(g, unwrap(g, inner, &wrapping));
  func_set_results(g->m, func, params.at, !writes);
  Callee callee = {func, gen_leave_body(g, &body, &(Values){!writes, {inner}})};
  VEC_PUSH(g->scratch, &g->callees, callee);
  const Op *call = ir_op(g->m, gen_call(g, callee, &arguments));
  return writes ? x : call->results[0];
}

// A closure that returns what it captured or is given, or writes to it.
static ValueId through_closure(Gen *g, ValueId x, bool writes) {
  TypeId result = value_type_id(g->m, x);
  if (!gen_has_op(g, OP_CLOSURE) || !gen_has_op(g, OP_APPLY) || !gen_can_nest(g) ||
      ir_type(g->m, result)->part_count >= MAX_TYPE_SIZE)
    return 0;
  Values arguments = {0};
  if (gen_one_in(g, 3))
    values_add(&arguments, gen_tame(g, x));
  Types params = gen_types_of(g, arguments.at, arguments.count);
  TypeId type = type_function(&g->m->types, params.at, params.count, &result, !writes);
  Wrapping wrapping = {0};
  x = writes && !arguments.count ? wrap(g, x, &wrapping) : x;
  const Op *closure = ir_op(g->m, gen_open_closure(g, type));
  Body body = gen_enter_body(g, closure->regions[0], type, &params, 0);
  ValueId inner = arguments.count ? body.params.at[0] : x;
  if (writes)
    gen_write_to(g, unwrap(g, inner, &wrapping));
  gen_leave_body(g, &body, &(Values){!writes, {inner}});
  ValueId function = gen_receive(g, closure->results[0]);
  function = gen_one_in(g, 3) ? gen_detour(g, function) : function;
  // A detour may give another closure of the type, whose cost counts.
  uint32_t cost = gen_apply_cost(g, type);
  if (!gen_affords(g, cost))
    return 0;
  gen_charge(g, cost);
  const Op *apply = ir_op(g->m, gen_apply_to(g, function, &arguments));
  return writes ? x : apply->results[0];
}

ValueId gen_detour(Gen *g, ValueId x) {
  static const OpKind ways[] = {OP_TUPLE, OP_REF_NEW, OP_LIST, OP_IF, OP_FOR, OP_CALL, OP_CLOSURE};
  if (!gen_has(g, FEATURE_DETOURS))
    return x;
  OpKind way = ways[gen_below(g, COUNT_OF(ways))];
  for (uint32_t tries = 0; tries < 2 && !gen_has_op(g, way); tries++)
    way = ways[gen_below(g, COUNT_OF(ways))];
  if (!gen_has_op(g, way))
    return x;
  TypeId type = value_type_id(g->m, x);
  if ((way == OP_CALL || way == OP_CLOSURE) && gen_returnable(g, type) != type)
    return x;
  x = gen_tame(g, x);
  ValueId name = way == OP_TUPLE     ? through_tuple(g, x)
                 : way == OP_REF_NEW ? through_ref(g, x)
                 : way == OP_LIST    ? through_list(g, x)
                 : way == OP_IF      ? through_branch(g, x)
                 : way == OP_FOR     ? through_loop(g, x)
                 : way == OP_CALL    ? through_call(g, x, false)
                                     : through_closure(g, x, false);
  return name ? name : x;
}

ValueId gen_disguised(Gen *g, ValueId x) {
  OpId op = x ? value_op(g->m, x) : 0;
  bool is_plain = op && kind_has(ir_op(g->m, op)->kind, TRAIT_CONTAINS);
  return is_plain && gen_can_nest(g) && gen_chance(g, CHANCE_DISGUISE) ? gen_detour(g, x) : x;
}

ValueId gen_other_name(Gen *g, ValueId x) {
  for (uint32_t steps = 1 + gen_one_in(g, 3); steps; steps--)
    x = gen_type_of(g, x)->kind == TYPE_BUFFER && gen_one_in(g, 3) ? gen_view_of(g, x)
                                                                   : gen_detour(g, x);
  return x;
}

void gen_detour_rule(Gen *g, OpKind kind) {
  (void)kind;
  gen_detour(g, gen_any(g));
}

void gen_write_somehow(Gen *g, ValueId target) {
  uint32_t way = gen_below(g, 10);
  bool bare = gen_has(g, FEATURE_RESULTLESS_CONTROL);
  OpId branch = way == 0 && bare ? gen_open_branch(g, gen_one_in(g, 3) ? OP_SWITCH : OP_IF) : 0;
  Loop loop;
  if (branch) {
    for (uint32_t arms = ir_op(g->m, branch)->region_count, chosen = gen_below(g, arms), arm = 0;
         arm < arms; arm++) {
      Scope scope = gen_enter_arm(g, branch, arm);
      if (arm == chosen)
        gen_write_to(g, target);
      gen_leave(g, scope, &(Values){0});
    }
  } else if (way == 1 && bare && gen_open_for(g, &loop, &(Values){0}, 2, 0)) {
    gen_write_to(g, target);
    gen_close_for(g, &loop, &(Values){0});
  } else if (!((way == 2 || way == 4) && through_call(g, gen_tame(g, target), true)) &&
             !(way == 3 && through_closure(g, target, true))) {
    gen_write_to(g, target);
  }
}

bool gen_theme_statement(Gen *g) {
  static const OpKind others[] = {OP_FOR, OP_FOR,    OP_FOR,     OP_WHILE,   OP_IF,
                                  OP_IF,  OP_SWITCH, OP_CLOSURE, OP_CLOSURE, OP_ASSERT};
  Theme theme = g->theme;
  if (!gen_in_scope(g, theme.read) || !gen_chance(g, CHANCE_ON_THEME))
    return false;
  uint32_t drawn = gen_below(g, 10);
  if (drawn < 3) {
    gen_repeat_run(g, &theme.reading);
  } else if (drawn < 6) {
    g->theme.read = 0;
    gen_write_to(g, gen_one_in(g, 4) ? theme.read : theme.written);
    g->theme = theme;
  } else {
    gen_rule(g, others[gen_below(g, COUNT_OF(others))]);
  }
  return true;
}

void gen_alias_write_rule(Gen *g, OpKind kind) {
  (void)kind;
  ValueId object = gen_one_in(g, 3) ? 0 : gen_find_among(g, KINDS_MUTABLE, ELEMS_ALL);
  if (!object) {
    gen_rule(g, g->usable[TYPE_BUFFER] && !gen_one_in(g, 4) ? OP_ALLOC
                : gen_one_in(g, 3)                          ? OP_LIST
                                                            : OP_REF_NEW);
    object = g->pool.count ? VEC_LAST(&g->pool) : 0;
    if (!gen_in_scope(g, object) || !type_kind_is_mutable(gen_type_of(g, object)->kind))
      return;
  }
  ValueId names[] = {object, gen_other_name(g, object)};
  if (gen_one_in(g, 5))
    names[0] = gen_other_name(g, object);
  bool swapped = gen_one_in(g, 3);
  ValueId read = names[swapped], written = names[!swapped];
  Run run = gen_start_run(g);
  if (!gen_one_in(g, 6) || !read_in_callee(g, read))
    gen_read_from(g, read);
  gen_end_run(g, &run);
  if (!g->theme.read && gen_in_scope(g, read) && gen_in_scope(g, written) && run.size < 8 &&
      gen_chance(g, CHANCE_THEME)) {
    g->theme = (Theme){read, written, run, g->depth};
    gen_statements(g, gen_between(g, 4, 14));
    g->theme.read = 0;
    return;
  }
  gen_write_somehow(g, written);
  if (gen_one_in(g, 4))
    gen_read_from(g, read);
  else
    gen_repeat_run(g, &run);
  // Half the time, only the read through the other name keeps the write live.
  gen_fact(g, gen_fact(g, written)->base)->used |= gen_one_in(g, 2);
}
