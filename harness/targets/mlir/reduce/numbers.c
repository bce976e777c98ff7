// Shapes shrink by their text: the sizes that must agree in a program are mostly the equal ones.
#include "harness/targets/mlir/reduce/cuts.h"

#include <ctype.h>
#include <stdlib.h>

// The next whole number that is no part of a name or a float, or one of chars NULL.
static Word next_number(const char *start, const char *at) {
  for (; *at; at++) {
    if (mlir_starts_with(at, "operandSegmentSizes"))
      at = mlir_skip_item(at) - 1;
    else if (*at == '@' || mlir_starts_with(at, "sym_name"))
      at = mlir_skip_item(at + 1) - 1; // a name such as @matmul_4x8x16
    if (!isdigit((unsigned char)*at) || at < start + 2)
      continue;
    size_t length = strspn(at, "0123456789");
    bool follows_size = at[-1] == 'x' && strchr("0123456789?]", at[-2]);
    if ((follows_size || strchr("<[( ", at[-1])) && at[length] != '.' && length < 10)
      return (Word){at, length};
    at += length - 1;
  }
  return (Word){0};
}

IdVec mlir_sizes_in(Arena *arena, const char *generic) {
  IdVec sizes = {0};
  Map seen = {0};
  for (Word n = {generic, 0}; (n = next_number(generic, n.chars + n.length)).chars;) {
    uint32_t size = (uint32_t)strtoul(n.chars, NULL, 10);
    const char *rest = n.chars + n.length;
    if (size > 1 && (*rest == 'x' || mlir_starts_with(rest, " : index")) &&
        !(*map_slot(arena, &seen, size))++)
      VEC_PUSH(arena, &sizes, size);
  }
  return sizes;
}

const char *mlir_with_size(Arena *arena, const char *generic, uint32_t old_size,
                           uint32_t new_size) {
  Text text = {.arena = arena};
  const char *copied = generic;
  for (Word n = {generic, 0}; (n = next_number(generic, n.chars + n.length)).chars;) {
    if (strtoul(n.chars, NULL, 10) != old_size)
      continue;
    text_add_chars(&text, copied, (size_t)(n.chars - copied));
    text_add_uint(&text, new_size);
    copied = n.chars + n.length;
  }
  text_add(&text, copied);
  return text_string(&text);
}
