// A memref under the full model: a tuple like the descriptor that MLIR lowers it to.
//
// All storage of one element type has one size, so that memrefs of different allocations have one
// type where control flow joins them.
#ifndef MLIR_DESCRIPTOR_H
#define MLIR_DESCRIPTOR_H

#include "harness/targets/mlir/reader.h"

typedef enum Part {
  PART_STORAGE,  // a buffer of rank 1
  PART_LIVES,    // a ref<bool>
  PART_IDENTITY, // the allocation's number * OWNER_COUNT + its Owner
  PART_LENGTH,   // the cells of the storage that belong to it
  PART_OFFSET,
  PART_SIZES,
  PART_STRIDES = PART_SIZES + MAX_RANK,
  PART_COUNT = PART_STRIDES + MAX_RANK
} Part;

// The sizes and strides past the rank are unused.
typedef struct Descriptor {
  ValueId parts[PART_COUNT];
} Descriptor;

// What the type states, as the lowering takes it, or else what the tuple holds.
ValueId mlir_part(Reader *r, Memref memref, uint32_t part);
Descriptor mlir_unpack(Reader *r, Memref memref);
// Also requires that all that the type states is true.
ValueId mlir_pack(Reader *r, const MlirType *type, const Descriptor *descriptor);
void mlir_free(Reader *r, Memref memref);

#endif
