// The composite ops that PyTorch has.
#include "harness/targets/torch/emit.h"

typedef struct Spelling {
  // $0 is the operand, and $1 the axis.
  const char *graph, *python;
  Term (*write)(Emitter *e, const Op *op); // in place of the two patterns
} Spelling;

static const Type *operand_type(const Module *m, const Op *op, uint32_t index) {
  return value_type(m, op->operands[index]);
}

static Term axis_of(Emitter *e, const Op *op) {
  return torch_axis(e, op->attrs.axis, operand_type(e->m, op, 0)->shape.rank);
}

// For an op that also gives indices.
static Term values_of(Emitter *e, const char *graph, const char *python, const Term *arguments) {
  Term indices = torch_fresh_name(e);
  return torch_emit(e, arena_printf(e->arena, TENSOR ", %s : " TENSOR, indices), graph, python,
                    arguments);
}

static Term norm(Emitter *e, const Op *op) {
  TermVec lengths = {0};
  torch_add_lengths(e, &lengths, op->operands[0], (uint32_t)op->attrs.axis,
                    operand_type(e->m, op, 0)->shape.rank);
  Term x = e->terms[op->operands[0]], dims = torch_int_list(e, lengths);
  Term none = torch_word(e, "None"), epsilon = torch_as_number(e, op->operands[1]);
  if (op->kind == OP_RMS_NORM)
    return torch_function(e, "rms_norm", TERM_LIST(x, dims, none, epsilon));
  return torch_function(e, "layer_norm",
                        TERM_LIST(x, dims, none, none, epsilon, torch_word(e, "False")));
}

// PyTorch's channels are axis 1.
static Term swap_with_channels(Emitter *e, const Op *op, Term array) {
  return op->attrs.axis == 1
             ? array
             : torch_function(e, "transpose", TERM_LIST(array, torch_int(e, 1), axis_of(e, op)));
}

static Term batch_norm(Emitter *e, const Op *op) {
  const ValueId *x = op->operands;
  Term array = swap_with_channels(e, op, e->terms[x[0]]), epsilon = torch_as_number(e, x[3]);
  Term none = torch_word(e, "None"), no = torch_word(e, "False");
  Term momentum = torch_number(e, ELEM_F64, 0);
  return swap_with_channels(e, op,
                            torch_function(e, "batch_norm",
                                           TERM_LIST(array, none, none, e->terms[x[1]],
                                                     e->terms[x[2]], no, momentum, epsilon, no)));
}

static Term iota(Emitter *e, const Op *op) {
  const Type *type = value_type(e->m, op->results[0]);
  Term counts =
      torch_emit(e, TENSOR, "aten::arange($0, #None, #None, #None, #None)", "torch.arange($0)",
                 TERMS(torch_result_length(e, op, (uint32_t)op->attrs.axis)));
  counts = torch_convert(e, counts, type->elem);
  for (uint64_t axis = op->attrs.axis + 1; axis < type->shape.rank; axis++)
    counts = torch_method(e, "unsqueeze", counts, torch_int(e, -1), "");
  return torch_method(e, "expand", counts, torch_result_dims(e, op), ", #False");
}

static Term flip(Emitter *e, const Op *op) {
  uint32_t axis = (uint32_t)op->attrs.axis;
  return torch_method(e, "flip", e->terms[op->operands[0]], torch_ints(e, &axis, 1), "");
}

static Term mean(Emitter *e, const Op *op) {
  uint32_t axis = (uint32_t)op->attrs.axis;
  return torch_method(e, "mean", e->terms[op->operands[0]], torch_ints(e, &axis, 1),
                      ", #False, #None");
}

static bool are_in_range(const Module *m, const Op *op) {
  const Op *constant = value_op_if(m, op->operands[1], OP_CONST);
  uint32_t length = operand_type(m, op, 0)->shape.dims[op->attrs.axis];
  for (uint32_t i = 0; constant && i < operand_type(m, op, 1)->cell_count; i++)
    if (const_cells(constant)[i] >= length)
      return false;
  return constant && length != DIM_DYNAMIC && operand_type(m, op, 1)->elem == ELEM_I64;
}

Term torch_indices(Emitter *e, const Op *op) {
  if (e->dialect == DIALECT_MODEL && are_in_range(e->m, op))
    return e->terms[op->operands[1]];
  Term length = torch_length(e, op->operands[0], (uint32_t)op->attrs.axis);
  Term last = torch_int_op(e, OP_SUB, length, torch_int(e, 1));
  Term indices = torch_convert(e, e->terms[op->operands[1]], ELEM_I64);
  return torch_method(e, "clamp", indices, torch_pair(e, torch_int(e, 0), last), "");
}

static Term flat_indices(Emitter *e, const Op *op) {
  Term indices = torch_indices(e, op);
  return torch_emit(e, TENSOR, "aten::flatten($0, #0, $1)", "$0.flatten()",
                    TERMS(indices, torch_int(e, -1)));
}

static Term gather(Emitter *e, const Op *op) {
  ValueId array = op->operands[0];
  uint32_t axis = (uint32_t)op->attrs.axis, index_rank = operand_type(e->m, op, 1)->shape.rank;
  Term indices = flat_indices(e, op);
  Term slices =
      torch_method(e, "index_select", e->terms[array], torch_pair(e, axis_of(e, op), indices), "");
  if (index_rank == 1)
    return slices;
  TermVec lengths = {0};
  torch_add_lengths(e, &lengths, array, 0, axis);
  torch_add_lengths(e, &lengths, op->operands[1], 0, index_rank);
  torch_add_lengths(e, &lengths, array, axis + 1, value_type(e->m, array)->shape.rank);
  return torch_method(e, "reshape", slices, torch_int_list(e, lengths), "");
}

static const char *const index_reductions[OP_KIND_COUNT] = {
    [OP_MUL] = "prod", [OP_MIN] = "amin", [OP_MAX] = "amax"};

static Term scatter(Emitter *e, const Op *op) {
  uint32_t index_rank = operand_type(e->m, op, 1)->shape.rank;
  Term indices = flat_indices(e, op), updates = e->terms[op->operands[2]];
  Term axis = torch_int(e, (int64_t)op->attrs.axis);
  if (!index_rank)
    updates = torch_method(e, "unsqueeze", updates, axis, "");
  else if (index_rank > 1)
    updates = torch_function(
        e, "flatten",
        TERM_LIST(updates, axis, torch_int(e, (int64_t)op->attrs.axis + index_rank - 1)));
  Term array = e->terms[op->operands[0]], rest = torch_join(e, TERM_LIST(axis, indices, updates));
  if (op->kind == OP_SCATTER)
    return torch_method(e, "index_copy", array, rest, "");
  if (op->attrs.combine == OP_ADD)
    return torch_method(e, "index_add", array, rest, ", #1");
  const char *name = index_reductions[op->attrs.combine];
  return torch_emit(e, TENSOR,
                    arena_printf(e->arena, "aten::index_reduce($0, $1, #%s, #True)", name),
                    "$0.index_reduce($1, \"$2\")", TERMS(array, rest, name));
}

static Term batch_matmul(Emitter *e, const Op *op) {
  Elem elem = value_type(e->m, op->results[0])->elem;
  Term x[2];
  for (uint32_t i = 0; i < COUNT_OF(x); i++) {
    x[i] = e->terms[op->operands[i]];
    if (operand_type(e->m, op, i)->elem != elem)
      x[i] = torch_convert(e, x[i], elem);
  }
  return torch_function(e, "matmul", (Terms){x, COUNT_OF(x)});
}

static const char *const scans[OP_KIND_COUNT] = {
    [OP_ADD] = "cumsum", [OP_MUL] = "cumprod", [OP_MIN] = "cummin", [OP_MAX] = "cummax"};

static Term scan(Emitter *e, const Op *op) {
  const Term arguments[] = {scans[op->attrs.combine], e->terms[op->operands[0]], axis_of(e, op),
                            torch_dtype(e, operand_type(e->m, op, 0)->elem)};
  if (op->attrs.combine == OP_MIN || op->attrs.combine == OP_MAX)
    return values_of(e, "aten::$0($1, $2)", "$1.$0($2)[0]", arguments);
  return torch_emit(e, TENSOR, "aten::$0($1, $2, $3)", "$1.$0($2, dtype=$3)", arguments);
}

static Term sort(Emitter *e, const Op *op) {
  return values_of(e, "aten::sort($0, #True, $1, #False)", "$0.sort(stable=True, dim=$1)[0]",
                   TERMS(e->terms[op->operands[0]], axis_of(e, op)));
}

static const Spelling spellings[OP_KIND_COUNT] = {
    [OP_RELU] = {"aten::relu($0)", .python = "$0.relu()"},
    [OP_SIGMOID] = {"aten::sigmoid($0)", .python = "$0.sigmoid()"},
    [OP_SILU] = {"aten::silu($0)", .python = "torch.ops.aten.silu($0)"},
    // Past its threshold it gives x itself, which from the usual 20 on a float64 can still tell.
    [OP_SOFTPLUS] = {"aten::softplus($0, #1, #40)",
                     .python = "torch.nn.functional.softplus($0, threshold=40)"},
    [OP_GELU] = {"aten::gelu($0, #none)", .python = "torch.nn.functional.gelu($0)"},
    [OP_GELU_TANH] = {"aten::gelu($0, #tanh)",
                      .python = "torch.nn.functional.gelu($0, approximate=\"tanh\")"},
    [OP_SOFTMAX] = {"aten::softmax($0, $1, #None)", .python = "$0.softmax($1)"},
    [OP_LOG_SOFTMAX] = {"aten::log_softmax($0, $1, #None)", .python = "$0.log_softmax($1)"},
    [OP_ARGMAX] = {"aten::argmax($0, $1, #False)", .python = "$0.argmax($1)"},
    [OP_ARGMIN] = {"aten::argmin($0, $1, #False)", .python = "$0.argmin($1)"},
    [OP_MEAN] = {.write = mean},
    [OP_LAYER_NORM] = {.write = norm},
    [OP_RMS_NORM] = {.write = norm},
    [OP_BATCH_NORM] = {.write = batch_norm},
    [OP_IOTA] = {.write = iota},
    [OP_FLIP] = {.write = flip},
    [OP_PAD] = {.write = torch_pad},
    [OP_GATHER] = {.write = gather},
    [OP_SCATTER] = {.write = scatter},
    [OP_SCATTER_REDUCE] = {.write = scatter},
    [OP_BATCH_MATMUL] = {.write = batch_matmul},
    [OP_CONV] = {.write = torch_conv},
    [OP_POOL] = {.write = torch_pool},
    [OP_SCAN] = {.write = scan},
    [OP_SORT] = {.write = sort},
};

bool torch_keeps(const Module *m, const Op *op) {
  Elem elem = value_type(m, op->results[0])->elem;
  switch (op->kind) {
  case OP_BATCH_NORM:
    return operand_type(m, op, 0)->shape.rank > 1;
  case OP_SCATTER_REDUCE:
    // Eager PyTorch fails an internal assert on some products of 16-bit floats.
    if (op->attrs.combine == OP_MUL && elem_is_float(elem) && elem_bits(elem) == 16)
      return false;
    return op->attrs.combine == OP_ADD || index_reductions[op->attrs.combine];
  case OP_SCAN:
    return scans[op->attrs.combine];
  case OP_CONV: // up to conv3d, with groups that are known
    return operand_type(m, op, 1)->shape.rank <= 5 && operand_type(m, op, 1)->cell_count &&
           operand_type(m, op, 0)->shape.dims[1] != DIM_DYNAMIC;
  default:
    return spellings[op->kind].graph || spellings[op->kind].write;
  }
}

Term torch_composite(Emitter *e, const Op *op) {
  const Spelling *spelling = &spellings[op->kind];
  if (spelling->write)
    return spelling->write(e, op);
  Term x = torch_as_tensor(e, op->operands[0]);
  return torch_emit(e, TENSOR, spelling->graph, spelling->python,
                    TERMS(x, op_table[op->kind].attrs & ATTR_AXIS ? axis_of(e, op) : ""));
}
