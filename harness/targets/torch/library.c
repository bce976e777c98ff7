// In the dialect of models, a tree of ops for which PyTorch has one function becomes that function.
// The form of the tree alone decides, so a program has the same spelling wherever it goes.
#include "harness/gen/models/library.h"
#include "harness/targets/torch/layers.h"

// $0 to $5 are the letters w, x, y, z, j and k.
static const char *const functions[LIBRARY_COUNT] = {
    [LIBRARY_LEAKY_RELU] = F "leaky_relu($1, $5)",
    [LIBRARY_ELU] = F "elu($1, $5)",
    [LIBRARY_HARD_SWISH] = F "hardswish($1)",
    [LIBRARY_HARD_SIGMOID] = F "hardsigmoid($1)",
    [LIBRARY_MISH] = F "mish($1)",
    [LIBRARY_HARD_TANH] = F "hardtanh($1, $4, $5)",
    [LIBRARY_CLAMP] = "$1.clamp($4, $5)",
    [LIBRARY_RECIPROCAL] = "$1.reciprocal()",
    [LIBRARY_POWER_OF_NUMBER] = "torch.pow($5, $1)",
    [LIBRARY_SIGN] = "$1.sign()",
    [LIBRARY_IS_NAN] = "$1.isnan()",
    [LIBRARY_IS_INFINITE] = "$1.isinf()",
    [LIBRARY_ADD_PRODUCT] = "$1.addcmul($2, $3, value=$5)",
    [LIBRARY_ADD_SCALED] = "$1.add($2, alpha=$5)",
    [LIBRARY_SUB_SCALED] = "$1.sub($2, alpha=$5)",
    [LIBRARY_FLOOR_QUOTIENT] = "$1.div($5, rounding_mode=\"floor\")",
    [LIBRARY_FLOOR_REMAINDER] = "$1.remainder($5)",
};

static bool is_usual(Elem elem) {
  return !elem_is_float(elem) || elem_bits(elem) > 8;
}

// A function's result has the type of its operand, but for a test.
static bool find_function(const Module *m, ValueId value, Call *call) {
  LibraryId id = library_find(m, value, &call->match);
  if (id == LIBRARY_COUNT)
    return false;
  Elem from = value_type(m, call->match.at.x)->elem, to = value_type(m, value)->elem;
  call->python = functions[id];
  return from == to || id == LIBRARY_IS_NAN || id == LIBRARY_IS_INFINITE;
}

static bool find_layer(const Module *m, ValueId value, const Layer *layer, Call *call) {
  for (; layer->pattern; layer++) {
    *call = (Call){.python = layer->python, .write = layer->write};
    if (pattern_match(m, layer->pattern, value, &call->match) && layer->fits(m, call))
      return true;
  }
  return false;
}

// The rare layers hold some of the others, so they come first.
static bool find_call(const Module *m, ValueId value, Call *call) {
  return value_type(m, value)->kind == TYPE_TENSOR && is_usual(value_type(m, value)->elem) &&
         (find_function(m, value, call) || find_layer(m, value, torch_rare_layers, call) ||
          find_layer(m, value, torch_layers, call));
}

static void find_in_region(Emitter *e, RegionId region) {
  FOR_OPS_REVERSE(id, e->m, region) {
    const Op *op = ir_op(e->m, id);
    for (uint32_t i = 0; i < op->region_count; i++)
      find_in_region(e, op->regions[i]);
    Call call = {0};
    if (op->result_count != 1 || e->forms[op->results[0]].is_absorbed ||
        !find_call(e->m, op->results[0], &call))
      continue;
    e->forms[op->results[0]].call = arena_copy(e->arena, &call, sizeof call);
    for (uint32_t i = 1; i < call.match.op_count; i++)
      e->forms[call.match.ops[i]->results[0]].is_absorbed = true;
    if (call.absorbs_y && value_use_count(e->m, call.match.at.y) == 1)
      e->forms[call.match.at.y].is_absorbed = true;
  }
}

void torch_find_calls(Emitter *e) {
  FOR_FUNCS(func, e->m)
    find_in_region(e, ir_func(e->m, func)->body);
}

Term torch_call_with(Emitter *e, const Call *call, const char *python, Term first, Term second) {
  const Letters *at = &call->match.at;
  const Term *terms = e->terms;
  return torch_emit(e, TENSOR, "", python,
                    TERMS(terms[at->w], terms[at->x], terms[at->y], terms[at->z], terms[at->j],
                          terms[at->k], first, second, torch_int(e, call->number)));
}

Term torch_call(Emitter *e, const Call *call) {
  return call->write ? call->write(e, call) : torch_call_with(e, call, call->python, "", "");
}
