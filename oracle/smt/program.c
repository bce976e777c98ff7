// Frames, and the running of one op after another.
#include "oracle/smt/machine.h"

#include "src/ir/expand/expand.h"

static void survey_region(Arena *arena, Program *program, RegionId id) {
  const Region *region = ir_region(program->module, id);
  uint32_t first = program->place_count;
  for (uint32_t i = 0; i < region->param_count; i++)
    program->places[region->params[i]] = program->place_count++;
  FOR_OPS(op_id, program->module, id) {
    const Op *op = ir_op(program->module, op_id);
    const OpInfo *info = &op_table[op->kind];
    program->leeway |=
        leeway_of(info->attrs & ATTR_COMBINE ? op->attrs.combine : op->kind, op->attrs.flags);
    program->uses_addresses |=
        info->rule == RULE_VIEW_AT || info->rule == RULE_LOAD_AT || info->rule == RULE_STORE_AT;
    if (op->kind == OP_GLOBAL)
      VEC_PUSH(arena, &program->globals, op);
    for (uint32_t i = 0; i < op->result_count; i++)
      program->places[op->results[i]] = program->place_count++;
    for (uint32_t i = 0; i < op->region_count; i++)
      survey_region(arena, program, op->regions[i]);
  }
  program->extents[id] = (Extent){first, program->place_count - first};
}

Program program_new(Arena *arena, const Module *m) {
  m = module_expanded(arena, m);
  Program program = {.module = m,
                     .places = ARENA_ZEROED(arena, uint32_t, ir_value_limit(m)),
                     .extents = ARENA_ZEROED(arena, Extent, ir_region_limit(m))};
  FOR_FUNCS(func, m)
    survey_region(arena, &program, ir_func(m, func)->body);
  return program;
}

const TypeId *parameter_types(const Module *m, Arena *arena, uint32_t *count) {
  const Region *body = ir_region(m, ir_func(m, module_main(m))->body);
  *count = body->param_count;
  return value_types(m, body->params, body->param_count, arena);
}

static bool extent_has(Extent extent, uint32_t place) {
  return place >= extent.first && place - extent.first < extent.count;
}

const Sym **frame_place(const Machine *mc, const Frame *frame, ValueId own) {
  return frame->values + (mc->program->places[own] - frame->extent.first);
}

static const Sym *frame_value(const Machine *mc, const Frame *frame, ValueId value) {
  uint32_t place = mc->program->places[value];
  return extent_has(frame->extent, place) ? *frame_place(mc, frame, value)
                                          : (const Sym *)(uintptr_t)map_get(frame->captured, place);
}

static void capture_in(Machine *mc, const Frame *frame, Extent own, RegionId region,
                       Map *captured) {
  FOR_OPS(id, mc->module, region) {
    const Op *op = ir_op(mc->module, id);
    terms_spend(mc->terms, 1);
    for (uint32_t i = 0; i < op->operand_count; i++) {
      uint32_t place = mc->program->places[op->operands[i]];
      if (!extent_has(own, place))
        *map_slot(mc->arena, captured, place) = (uintptr_t)frame_value(mc, frame, op->operands[i]);
    }
    for (uint32_t i = 0; i < op->region_count; i++)
      capture_in(mc, frame, own, op->regions[i], captured);
  }
}

const Map *frame_capture(Machine *mc, const Frame *frame, RegionId body) {
  Map *captured = ARENA_ZEROED(mc->arena, Map, 1);
  capture_in(mc, frame, mc->program->extents[body], body, captured);
  return captured;
}

void frame_set_params(Machine *mc, Frame *frame, RegionId id, uint32_t first,
                      const Sym *const *values) {
  const Region *region = ir_region(mc->module, id);
  if (first < region->param_count)
    copy_values(frame_place(mc, frame, region->params[first]), values, region->param_count - first);
}

static const Sym *with_fixed_value(Machine *mc, const Sym *scalar) {
  Cell cell = scalar->cells[0];
  cell.value = split_known(mc->split, cell.value);
  return cell.value == sym_term(scalar) ? scalar : sym_of_cell(mc->terms, cell);
}

const Sym **frame_operands(Machine *mc, const Frame *frame, const Op *op) {
  const Sym **values = ARENA_ARRAY(mc->arena, const Sym *, op->operand_count);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    values[i] = frame_value(mc, frame, op->operands[i]);
    if (type_id_is_scalar(value_type_id(mc->module, op->operands[i])))
      values[i] = with_fixed_value(mc, values[i]);
    else if (op->kind != OP_DIM)
      split_need_sizes(mc->split, values[i]);
  }
  return values;
}

bool machine_run_op(Machine *mc, const Op *op, Frame *frame) {
  static bool (*const families[FAMILY_COUNT])(const Site *) = {
      [FAMILY_ELEMENTWISE] = machine_run_array_op, [FAMILY_ARRAY] = machine_run_array_op,
      [FAMILY_BUFFER] = machine_run_buffer_op,     [FAMILY_DATA] = machine_run_data_op,
      [FAMILY_CONTROL] = machine_run_control_op,   [FAMILY_EFFECT] = machine_run_effect_op};
  terms_spend(mc->terms, 1);
  const Sym **results = op->result_count ? frame_place(mc, frame, op->results[0]) : frame->values;
  const Site site = {mc, mc->terms, op, frame, frame_operands(mc, frame, op), results};
  bool goes_on = kind_has(op->kind, TRAIT_BRANCH) ? machine_run_control_op(&site)
                                                  : families[op_table[op->kind].family](&site);
  return goes_on && mc->undefined != TERM_TRUE;
}

bool machine_run_region(Machine *mc, RegionId region, Frame *frame, const Sym **results) {
  const Op *op = ir_op(mc->module, ir_region(mc->module, region)->first);
  terms_spend(mc->terms, 1);
  machine_descend(mc);
  while (op->next && machine_run_op(mc, op, frame))
    op = ir_op(mc->module, op->next);
  mc->depth--;
  if (!op->next)
    copy_values(results, frame_operands(mc, frame, op), op->operand_count);
  return !op->next;
}

const Sym *machine_run(Machine *mc) {
  const Func *main = ir_func(mc->module, module_main(mc->module));
  const Sym *tuple = NULL;
  const Sym **results = sym_new_items(mc->terms, 0, main->result_count, &tuple);
  machine_reserve_globals(mc);
  return machine_call(mc, main->body, NULL, mc->arguments->items, results) ? tuple : NULL;
}
