// Types.
#include "harness/targets/mlir/syntax/syntax.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_TYPE_DEPTH = 32 };

typedef struct TypeParser {
  MlirSyntax *syntax;
  const char *at;
  uint32_t depth;
} TypeParser;

static bool accept(TypeParser *p, const char *text) {
  if (*p->at != *text || !mlir_starts_with(p->at, text))
    return false;
  p->at += strlen(text);
  return true;
}

static int64_t parse_extent(TypeParser *p) {
  return accept(p, "?") ? MLIR_DYNAMIC : strtoll(p->at, (char **)&p->at, 10);
}

static MlirType *intern(MlirSyntax *syntax, Word text, uint32_t depth);

static MlirType *parse_member(TypeParser *p, const char *end) {
  Word text = {p->at, (size_t)(end - p->at)};
  p->at = end;
  return intern(p->syntax, text, p->depth + 1);
}

// Reads "(a, b)" or a lone type.
static void parse_list(TypeParser *p, MlirTypes *types) {
  bool listed = accept(p, "(");
  if (listed && accept(p, ")"))
    return;
  do
    VEC_PUSH(p->syntax->arena, types,
             parse_member(p, listed ? mlir_skip_item(p->at) : mlir_skip_type(p->at)));
  while (listed && accept(p, ", "));
  p->at += listed && *p->at == ')';
}

static bool members_are_known(const MlirType *type) {
  for (uint32_t i = 0; i < type->members.count; i++)
    if (!type->members.at[i]->known)
      return false;
  return true;
}

// Signed and unsigned integers hold the same bits as the signless ones.
static Elem parse_elem(TypeParser *p) {
  char name[16];
  size_t length = strcspn(p->at, ",>)]} \n");
  const char *start = p->at + (mlir_starts_with(p->at, "si") || mlir_starts_with(p->at, "ui"));
  p->at += length;
  length = (size_t)(p->at - start);
  if (length > sizeof name)
    return ELEM_NONE;
  for (size_t i = 0; i < length; i++)
    name[i] = (char)tolower((unsigned char)start[i]);
  Elem elem = elem_named((Word){name, length});
  return elem == ELEM_I1 ? ELEM_BOOL : elem;
}

static bool add_axis(MlirType *type, int64_t size) {
  if (type->rank == MAX_RANK)
    return false;
  type->dims[type->rank++] = size;
  return true;
}

static bool parse_dims(TypeParser *p, MlirType *type) {
  while (isdigit((unsigned char)*p->at) || *p->at == '?' || *p->at == '[') {
    bool is_scalable = accept(p, "[");
    int64_t size = parse_extent(p);
    if (is_scalable && accept(p, "]")) {
      type->scalable |= 1U << type->rank;
      size = (int64_t)min_u64(size, MAX_ARRAY_CELLS) * MLIR_VSCALE;
    }
    if (!add_axis(type, size) || !(accept(p, "x") || accept(p, " x ")))
      return false;
  }
  return true;
}

// Only a sum of terms, each a product with at most one dimension, is a strided layout.
static bool parse_layout_map(TypeParser *p, Layout *layout, uint32_t rank) {
  p->at = strchrnul(p->at, '>');
  if (!accept(p, "> ("))
    return false;
  for (int64_t sign = 1; sign; sign = accept(p, " + ") ? 1 : -(int64_t)accept(p, " - ")) {
    int64_t factor = accept(p, "-") ? -sign : sign, *sum = &layout->offset;
    do {
      bool is_axis = accept(p, "d"), is_symbol = !is_axis && accept(p, "s");
      int64_t number = parse_extent(p);
      if (is_axis && (uint64_t)number >= rank)
        return false;
      if (is_axis)
        sum = &layout->strides[number];
      else if (is_symbol || factor == MLIR_DYNAMIC ||
               __builtin_mul_overflow(factor, number, &factor))
        factor = MLIR_DYNAMIC;
    } while (accept(p, " * "));
    if (factor == MLIR_DYNAMIC || *sum == MLIR_DYNAMIC || __builtin_add_overflow(*sum, factor, sum))
      *sum = MLIR_DYNAMIC;
  }
  return accept(p, ")>");
}

static int64_t scaled(int64_t extent, int64_t factor) {
  return extent == MLIR_DYNAMIC ? extent : (int64_t)((uint64_t)extent * factor);
}

// The memory space that may follow makes no difference on one CPU.
static bool parse_layout(TypeParser *p, MlirType *type) {
  Layout *layout = &type->layout;
  uint32_t outer_rank = type->rank - type->inner_rank;
  if (accept(p, ", strided<[")) {
    for (uint32_t axis = 0; axis < outer_rank; axis++) {
      accept(p, ", ");
      layout->strides[axis] = parse_extent(p);
    }
    layout->offset = accept(p, "], offset: ") ? parse_extent(p) : 0;
  } else if (!accept(p, ", affine_map<")) {
    return true;
  } else if (!parse_layout_map(p, layout, outer_rank)) {
    return false;
  }
  int64_t cells = 1;
  for (uint32_t axis = type->rank; axis-- > outer_rank; cells *= type->dims[axis])
    layout->strides[axis] = cells;
  for (uint32_t axis = 0; axis < outer_rank; axis++)
    layout->strides[axis] = scaled(layout->strides[axis], cells);
  layout->offset = scaled(layout->offset, cells);
  return layout->strided = true;
}

static bool parse_array(TypeParser *p, MlirType *type, TypeKind kind) {
  type->kind = kind;
  type->is_unranked = *p->at == '*';
  if (type->is_unranked || !parse_dims(p, type))
    return false;
  const MlirType *element = parse_member(p, mlir_skip_item(p->at));
  if (!element->known || element->kind > TYPE_TENSOR)
    return false;
  type->elem = element->elem;
  type->is_complex = element->is_complex;
  type->inner_rank = element->rank;
  for (uint32_t axis = 0; axis < element->rank; axis++)
    if (!add_axis(type, element->dims[axis]))
      return false;
  uint64_t cells = 1;
  for (uint32_t axis = 0; axis < type->rank; axis++)
    if (type->dims[axis] > 0)
      cells = min_u64(cells * min_u64(type->dims[axis], UINT32_MAX), UINT32_MAX);
  type->is_too_large = cells > MAX_ARRAY_CELLS;
  return !type->is_too_large && (kind == TYPE_BUFFER ? parse_layout(p, type) : *p->at == '>');
}

static bool parse_llvm_array(TypeParser *p, MlirType *type) {
  int64_t count = parse_extent(p);
  if (count < 0 || !accept(p, " x "))
    return false;
  MlirType *member = parse_member(p, mlir_skip_item(p->at));
  type->kind = TYPE_TUPLE;
  type->dims[0] = count;
  VEC_PUSH(p->syntax->arena, &type->members, member);
  return member->known && count <= MAX_ARRAY_CELLS;
}

static bool parse_llvm_function(TypeParser *p, MlirType *type) {
  MlirType *result = accept(p, "void") ? NULL : parse_member(p, mlir_skip_type(p->at));
  accept(p, " ");
  type->kind = TYPE_FUNCTION;
  parse_list(p, &type->members);
  type->param_count = type->members.count;
  if (result)
    VEC_PUSH(p->syntax->arena, &type->members, result);
  return members_are_known(type);
}

static bool parse_type(TypeParser *p, MlirType *type) {
  if (accept(p, "tensor<"))
    return parse_array(p, type, TYPE_TENSOR);
  if (accept(p, "memref<"))
    return parse_array(p, type, TYPE_BUFFER);
  if (accept(p, "vector<") || accept(p, "!llvm.vec<") || accept(p, "vec<")) {
    type->is_vector = true;
    return parse_array(p, type, TYPE_TENSOR);
  }
  if (accept(p, "complex<")) {
    *type = (MlirType){type->text, .is_complex = true, .kind = TYPE_TENSOR, .elem = parse_elem(p),
                       .rank = 1,  .inner_rank = 1,    .dims = {2}};
    return elem_is_float(type->elem);
  }
  if (accept(p, "!tosa.shape<")) {
    *type = (MlirType){type->text, .kind = TYPE_TENSOR, .elem = ELEM_INDEX, .rank = 1,
                       .dims = {parse_extent(p)}};
    return (uint64_t)type->dims[0] <= MAX_ARRAY_CELLS;
  }
  if (*p->at == '(') {
    type->kind = TYPE_FUNCTION;
    parse_list(p, &type->members);
    type->param_count = type->members.count;
    if (!accept(p, " -> "))
      return false;
    parse_list(p, &type->members);
    return members_are_known(type);
  }
  accept(p, "!llvm.");
  if (accept(p, "struct<")) {
    type->kind = TYPE_TUPLE;
    if (*p->at == '"')
      p->at = mlir_skip_item(p->at);
    accept(p, ", ");
    if (*p->at != '(')
      return false;
    parse_list(p, &type->members);
    type->dims[0] = type->members.count;
    return members_are_known(type);
  }
  if (accept(p, "array<"))
    return parse_llvm_array(p, type);
  if (accept(p, "func<"))
    return parse_llvm_function(p, type);
  type->is_pointer = accept(p, "ptr");
  type->elem = type->is_pointer ? ELEM_I64 : parse_elem(p);
  return type->elem != ELEM_NONE;
}

static MlirType *intern(MlirSyntax *syntax, Word text, uint32_t depth) {
  for (uint64_t key = hash_bytes(text.chars, text.length);; key++) {
    uint64_t *slot = map_slot(syntax->arena, &syntax->types_by_text, key);
    MlirType *type = (MlirType *)(uintptr_t)*slot;
    if (type && type->text.length == text.length &&
        memcmp(type->text.chars, text.chars, text.length) == 0)
      return type;
    if (type)
      continue;
    type = ARENA_ZEROED(syntax->arena, MlirType, 1);
    *slot = (uintptr_t)type;
    type->text = text;
    type->known =
        depth < MOST_TYPE_DEPTH && parse_type(&(TypeParser){syntax, text.chars, depth}, type);
    VEC_PUSH(syntax->arena, &syntax->types, type);
    return type;
  }
}

MlirType *mlir_type(MlirSyntax *syntax, Word text) {
  return intern(syntax, text, 0);
}

const char *mlir_parse_types(MlirSyntax *syntax, const char *at, MlirTypes *types) {
  TypeParser p = {syntax, at, 0};
  parse_list(&p, types);
  return p.at;
}

void mlir_function_types(MlirSyntax *syntax, const MlirOp *func, MlirTypes *params,
                         MlirTypes *results) {
  Word text = mlir_attribute(func, "function_type");
  const MlirType *type = text.chars ? mlir_type(syntax, text) : &(MlirType){0};
  *params = (MlirTypes){type->members.at, type->param_count, 0};
  *results = (MlirTypes){0};
  for (uint32_t i = type->param_count; i < type->members.count; i++)
    VEC_PUSH(syntax->arena, results, type->members.at[i]);
}
