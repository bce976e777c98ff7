// Functions, branches and loops in JAX. Each region is a nested Python function.
#include "harness/targets/worker/subset.h"
#include "harness/targets/xla/emit.h"
#include "harness/targets/xla/jax.h"

static const char prelude[] =
    "from math import inf, nan\n\n"
    "import jax\nimport jax.numpy as jnp\nimport numpy as np\nfrom jax import lax\n"
    "\n# A larger constant would become one more argument.\n"
    "jax.config.update(\"jax_embedded_constants_max_bytes\", 2**30)\n"
    "\n\ndef unsigned(x):\n"
    "    return lax.bitcast_convert_type(x, \"u\" + x.dtype.name)\n"
    "\n\ndef signed(x):\n"
    "    return lax.bitcast_convert_type(x, x.dtype.name[1:]) if x.dtype.kind == \"u\" else x\n"
    "\n\ndef on_unsigned(f):\n"
    "    return lambda x, y: signed(f(unsigned(x), unsigned(y)))\n"
    "\n\ndef offset(i):\n"
    "    return jnp.clip(i.astype(jnp.int64), 0, 2**30)\n"
    "\n\ndef batched(inputs):\n"
    "    axes = tuple(a.size % (a.ndim + 1) for a in inputs[0])\n"
    "    arrays = [np.stack(lanes, axis) for lanes, axis in zip(zip(*inputs), axes)]\n"
    "    mapped = jax.vmap(main, axes, axis_size=len(inputs))\n"
    "    return jax.jit(mapped, keep_unused=True).lower(*arrays).as_text(), arrays\n";

typedef struct Printer {
  Text out;
  const Module *m;
  uint32_t program, depth;
  bool has_failed;
} Printer;

#define LINE(p, ...) (text_printf(start_line(p), __VA_ARGS__), text_add_char(&(p)->out, '\n'))

static Text *start_line(Printer *p) {
  text_printf(&p->out, "%*s", (int)(4 * p->depth), "");
  return &p->out;
}

// "v1, v2, ", which is a tuple in brackets, whatever the count.
static const char *names(Printer *p, const ValueId *values, uint32_t count) {
  Text text = {.arena = p->out.arena};
  for (uint32_t i = 0; i < count; i++)
    text_printf(&text, "v%u, ", values[i]);
  return text_string(&text);
}

static void print_op(Printer *p, OpId id);

static void print_region(Printer *p, const char *name, RegionId id) {
  const Region *region = ir_region(p->m, id);
  LINE(p, "def %s(%s):", name, names(p, region->params, region->param_count));
  p->depth++;
  for (OpId op = region->first; op != region->last; op = ir_op(p->m, op)->next)
    print_op(p, op);
  const Op *last = ir_op(p->m, region->last);
  LINE(p, "return (%s)", names(p, last->operands, last->operand_count));
  p->depth--;
}

static const char *for_loop(Printer *p, const Op *op, const char *body) {
  Arena *arena = p->out.arena;
  const ValueId *x = op->operands;
  const char *initial = names(p, x + 3, op->operand_count - 3);
  const Op *step = value_op_if(p->m, x[2], OP_CONST);
  if (step && step->attrs.cell == 1)
    return arena_printf(arena, "lax.fori_loop(v%u, v%u, lambda i, s: %s(i, *s), (%s))", x[0], x[1],
                        body, initial);
  return arena_printf(
      arena, "lax.while_loop(lambda s: s[0] < v%u, lambda s: (s[0] + v%u, *%s(*s)), (v%u, %s))[1:]",
      x[1], x[2], body, x[0], initial);
}

// Gives a tuple of the op's results.
static const char *control(Printer *p, OpId id) {
  Arena *arena = p->out.arena;
  const Op *op = ir_op(p->m, id);
  const char *operands = names(p, op->operands, op->operand_count), *regions[2] = {"", ""};
  Text arms = {.arena = arena};
  for (uint32_t i = 0; i < op->region_count; i++) {
    regions[i > 0] = arena_printf(arena, "r%u", op->regions[i]);
    print_region(p, regions[i > 0], op->regions[i]);
    text_printf(&arms, "%s, ", regions[i > 0]);
  }
  ValueId first = op->operands[0];
  switch (op->kind) {
  case OP_IF:
    return arena_printf(arena, "lax.cond(v%u, %s)", first, text_string(&arms));
  case OP_SWITCH:
    return arena_printf(arena, "lax.switch(jnp.where(v%u < 0, %u, offset(v%u)), [%s])", first,
                        op->region_count, first, text_string(&arms));
  case OP_FOR:
    return for_loop(p, op, regions[0]);
  case OP_WHILE:
    return arena_printf(
        arena, "%s(*lax.while_loop(lambda s: %s(*s)[0], lambda s: %s(*%s(*s)[1:]), (%s)))[1:]",
        regions[0], regions[0], regions[1], regions[0], operands);
  case OP_CALL:
    return arena_printf(arena, "jax.jit(f%u_%u)(%s)", p->program, (FuncId)op->attrs.callee,
                        operands);
  default:
    return arena_printf(arena, "%s()", regions[0]);
  }
}

static void print_op(Printer *p, OpId id) {
  const Op *op = ir_op(p->m, id);
  if (op->region_count || op->kind == OP_CALL) {
    const char *results = control(p, id);
    LINE(p, "(%s) = %s", names(p, op->results, op->result_count), results);
  } else if (op->kind == OP_TUPLE) {
    LINE(p, "v%u = (%s)", op->results[0], names(p, op->operands, op->operand_count));
  } else if (op->kind == OP_PROJECT) {
    LINE(p, "v%u = v%u[%u]", op->results[0], op->operands[0], (uint32_t)op->attrs.index);
  } else {
    const char *value = op->result_count ? jax_expression(p->out.arena, p->m, op) : NULL;
    p->has_failed |= !value;
    LINE(p, "v%u = %s", op->results[0], value ? value : "");
  }
}

static void print_argument(Printer *p, TypeId id) {
  const Type *type = ir_type(p->m, id);
  text_add(&p->out, type->kind == TYPE_TUPLE ? "(" : "next(leaves");
  for (uint32_t i = 0; i < type->member_count; i++)
    print_argument(p, type->members[i]);
  text_add(&p->out, "), ");
}

static bool keeps(const Module *m, const Op *op) {
  return op->kind != OP_BATCH_NORM && hlo_keeps(m, op);
}

const char *jax_export(Arena *arena, const Module *const *programs, uint32_t count) {
  Printer p = {.out.arena = arena};
  text_add(&p.out, prelude);
  for (; p.program < count; p.program++) {
    p.m = subset_expanded(arena, programs[p.program], keeps);
    FOR_FUNCS(func, p.m) {
      text_add(&p.out, "\n\n");
      print_region(&p, arena_printf(arena, "f%u_%u", p.program, func), ir_func(p.m, func)->body);
    }
  }
  text_add(&p.out, "\n\ndef main(*arrays):\n    leaves, results = iter(arrays), []\n");
  for (uint32_t i = 0; i < count; i++) {
    p.m = programs[i];
    const Region *body = ir_region(p.m, ir_func(p.m, module_main(p.m))->body);
    text_printf(&p.out, "    results += f%u_%u(", i, module_main(p.m));
    for (uint32_t k = 0; k < body->param_count; k++)
      print_argument(&p, value_type_id(p.m, body->params[k]));
    text_add(&p.out, ")\n");
  }
  text_add(&p.out, "    return jax.tree.leaves(results)\n");
  return p.has_failed || p.out.length > SUBSET_MAX_TEXT ? NULL : text_string(&p.out);
}
