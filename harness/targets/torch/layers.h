// What the tables of layers ask of a tree that their pattern has matched.
#ifndef TORCH_LAYERS_H
#define TORCH_LAYERS_H

#include "harness/targets/torch/emit.h"

#define F "torch.nn.functional."

static inline const Type *result_of(const Module *m, const Call *call, uint32_t op) {
  return value_type(m, call->match.ops[op]->results[0]);
}

static inline uint32_t axis_of(const Call *call, uint32_t op) {
  return (uint32_t)call->match.ops[op]->attrs.axis;
}

static inline double number_k(const Module *m, const Call *call) {
  ValueId k = call->match.at.k;
  return cell_to_double(value_type(m, k)->elem, ir_op(m, value_op(m, k))->attrs.cell);
}

// Each goes up to a row with no pattern. In their Python, $8 is Call.number.
extern const Layer torch_layers[], torch_rare_layers[];

#endif
