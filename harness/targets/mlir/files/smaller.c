#include "harness/targets/mlir/files/smaller.h"

#include "harness/targets/mlir/reduce/candidate.h"
#include "harness/targets/mlir/reduce/cuts.h"

// A size above `most` becomes `least` plus its remainder by `period`, which keeps the small
// differences between the sizes of a convolution.
static const struct {
  uint32_t most, least, period;
} ways[] = {{16, 8, 8}, {8, 4, 4}, {8, 8, 1}, {4, 4, 1}, {2, 2, 1}};

Strings mlir_smaller_copies(const Mlir *mlir, Arena *arena, const char *generic) {
  IdVec sizes = mlir_sizes_in(arena, generic);
  Strings texts = {0}, valid = {0};
  for (size_t way = 0; way < COUNT_OF(ways); way++) {
    const char *text = generic;
    for (const uint32_t *size = sizes.at; size != VEC_END(&sizes); size++)
      if (*size > ways[way].most)
        text = mlir_with_size(arena, text, *size, ways[way].least + *size % ways[way].period);
    if (text != generic)
      VEC_PUSH(arena, &texts, text);
  }
  mlir_reprint(mlir, arena, OPT_GENERIC, texts.at, texts.count);
  for (uint32_t i = 0; i < texts.count; i++)
    if (texts.at[i])
      VEC_PUSH(arena, &valid, texts.at[i]);
  return valid;
}
