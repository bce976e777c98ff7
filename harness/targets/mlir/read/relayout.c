// pack and unpack, which older releases have in the tensor dialect.
//
// Between the plain and the packed tensor lies a split one, in which each tiled axis is two: the
// number of the tile, and the place in it.
#include "harness/targets/mlir/read/reader.h"

typedef struct Packing {
  IdVec padded, split;    // the sizes of the plain tensor in whole tiles, and of the split one
  uint8_t perm[MAX_RANK]; // for each packed axis, the split one
  bool is_tiled[MAX_RANK];
} Packing;

static Packing describe(Reader *r, ValueId plain, ValueId packed, uint32_t first_tile) {
  uint32_t rank = rank_of(r, plain);
  IdVec tiles = mlir_mixed_list(r, "static_inner_tiles", &first_tile);
  Numbers tiled = mlir_numbers(r, "inner_dims_pos", tiles.count);
  Numbers order =
      mlir_has(r, "outer_dims_perm") ? mlir_numbers(r, "outer_dims_perm", 0) : (Numbers){0};
  if (rank + tiles.count != rank_of(r, packed) || tiled.count != tiles.count ||
      mlir_result_type(r)->inner_rank)
    mlir_refuse_form(r);
  Packing p = {.padded = ids_repeated(r, emit_index(r, 1), rank), .split = emit_sizes(r, packed)};
  for (uint32_t i = 0; i < tiles.count; i++) {
    ids_part(r, p.padded, tiled.at[i], 1).at[0] = tiles.at[i];
    p.is_tiled[tiled.at[i]] = true;
  }
  IdVec places = ids_repeated(r, 0, rank);
  for (uint32_t axis = 1; axis < rank; axis++)
    places.at[axis] = places.at[axis - 1] + 1 + p.is_tiled[axis - 1];
  for (uint32_t axis = 0; axis < rank + tiles.count; axis++) {
    uint32_t from = axis >= rank         ? tiled.at[axis - rank]
                    : axis < order.count ? order.at[axis]
                                         : axis;
    ValueId size = emit_size(r, packed, axis);
    p.perm[axis] = ids_part(r, places, from, 1).at[0] + (axis >= rank);
    ids_part(r, p.split, p.perm[axis], 1).at[0] = size;
    if (axis < rank)
      p.padded.at[from] = emit_product(r, p.padded.at[from], size);
    else
      emit_assume_equal(r, size, tiles.at[axis - rank], HAZARD_INDEX_SHAPE_MISMATCH);
  }
  // Passes fold any slice into an unpack, which the verifier allows.
  for (uint32_t axis = 0; axis < rank && r->is_source; axis++)
    if (!p.is_tiled[axis])
      emit_assume_equal(r, emit_size(r, plain, axis), p.padded.at[axis],
                        HAZARD_INDEX_SHAPE_MISMATCH);
  // Passes take it that only the last tile has padding.
  for (uint32_t i = 0; i < tiles.count && r->is_source; i++) {
    ValueId padding =
        emit_difference(r, p.padded.at[tiled.at[i]], emit_size(r, plain, tiled.at[i]));
    emit_assume(r, EMIT(r, OP_ULT, padding, tiles.at[i]), HAZARD_INDEX_SHAPE_MISMATCH);
  }
  return p;
}

static Slice whole_of(Reader *r, ValueId plain) {
  return (Slice){ids_repeated(r, emit_index(r, 0), rank_of(r, plain)), emit_sizes(r, plain),
                 NO_IDS};
}

static void read_pack(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  IdVec padding = mlir_segment(r, 2);
  Packing p = describe(r, x, mlir_operand(r, 1), 2 + padding.count);
  Slice whole = whole_of(r, x);
  if (padding.count)
    x = emit_slice_update(r, emit_stretch(r, padding.at[0], p.padded), x, &whole);
  else
    emit_assume_sizes(r, x, p.padded);
  mlir_give(r, emit_transpose(r, emit_reshape(r, x, p.split), p.perm));
}

static void read_unpack(Reader *r) {
  ValueId x = mlir_operand(r, 0), plain = mlir_operand(r, 1);
  Packing p = describe(r, plain, x, 2);
  uint8_t inverse[MAX_RANK] = {0};
  for (uint32_t axis = 0; axis < p.split.count; axis++)
    inverse[p.perm[axis]] = (uint8_t)axis;
  Slice whole = whole_of(r, plain);
  mlir_give(r, emit_slice(r, emit_reshape(r, emit_transpose(r, x, inverse), p.padded), &whole));
}

const KnownOp mlir_relayout_ops[] = {
    {"linalg.pack", read_pack, 0},
    {"linalg.unpack", read_unpack, 0},
    {"tensor.pack", read_pack, 0},
    {"tensor.unpack", read_unpack, 0},
    {0},
};
