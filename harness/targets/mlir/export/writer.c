#include "harness/targets/mlir/export/writer.h"

#include "harness/targets/mlir_text.h"

static void put_extent(Text *out, int64_t extent) {
  if (extent == EXTENT_DYNAMIC)
    text_add_char(out, '?');
  else
    text_add_int(out, extent);
}

static void put_type(Text *out, const Term *type) {
  if (type->kind == TYPE_SCALAR) {
    text_add(out, mlir_text_elem(type->elem));
    return;
  }
  text_add(out, type->is_vector ? "vector" : term_dialect(type));
  text_add_char(out, '<');
  mlir_text_dims(out, &type->shape);
  text_add(out, mlir_text_elem(type->elem));
  if (type->layout.are_stated) {
    text_add(out, ", strided<[");
    for (uint32_t axis = 0; axis < type->shape.rank; axis++) {
      text_add(out, axis ? ", " : "");
      put_extent(out, type->layout.at[axis]);
    }
    text_add(out, "], offset: ");
    put_extent(out, type->layout.offset);
    text_add_char(out, '>');
  }
  text_add_char(out, '>');
}

static void put_terms(Text *out, Terms terms, char form) {
  for (uint32_t i = 0; i < terms.count; i++) {
    if (i)
      text_add(out, ", ");
    if (form != 'T')
      mlir_text_value(out, terms.at[i]->number);
    if (form == 'P')
      text_add(out, ": ");
    if (form != 'V')
      put_type(out, terms.at[i]);
  }
}

static void put_sizes(Text *out, const Sizes *sizes) {
  for (uint32_t axis = 0; axis < sizes->rank; axis++) {
    if (axis)
      text_add(out, ", ");
    if (sizes->at[axis].from)
      mlir_text_value(out, sizes->at[axis].from->number);
    else
      text_add_int(out, sizes->at[axis].fixed);
  }
}

static void put_formatted(Text *out, const Term *defined, const char *format, va_list arguments) {
  for (;;) {
    const char *mark = strchrnul(format, '$');
    text_add_chars(out, format, (size_t)(mark - format));
    if (!*mark)
      return;
    format = mark + 2;
    // NOLINTBEGIN(clang-analyzer-valist.Uninitialized): each caller starts the list
    if (mark[1] == 's')
      text_add(out, va_arg(arguments, const char *));
    else if (mark[1] == 'd')
      text_add_int(out, va_arg(arguments, int64_t));
    else if (mark[1] == 'v')
      mlir_text_value(out, va_arg(arguments, const Term *)->number);
    else if (mark[1] == 't')
      put_type(out, va_arg(arguments, const Term *));
    else if (mark[1] == 'r' && defined)
      put_type(out, defined);
    else if (mark[1] == 'Z')
      put_sizes(out, va_arg(arguments, const Sizes *));
    else
      put_terms(out, va_arg(arguments, Terms), mark[1]);
    // NOLINTEND(clang-analyzer-valist.Uninitialized)
  }
}

#define PUT_ARGUMENTS(w, defined, format)                                                          \
  do {                                                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    put_formatted((w)->out, defined, format, arguments);                                           \
    va_end(arguments);                                                                             \
  } while (0)

void mlir_put(Writer *w, const char *format, ...) {
  PUT_ARGUMENTS(w, NULL, format);
}

void mlir_begin(Writer *w, const char *format, ...) {
  text_indent(w->out, w->depth);
  PUT_ARGUMENTS(w, NULL, format);
}

void mlir_line(Writer *w, const char *format, ...) {
  text_indent(w->out, w->depth);
  PUT_ARGUMENTS(w, NULL, format);
  text_add_char(w->out, '\n');
}

Term *mlir_name(Writer *w, Term type) {
  type.number = w->next_number++;
  if (type.kind == TYPE_SCALAR)
    type.size_ids[0] = FIRST_UNKNOWN_SIZE + w->unknown_sizes++;
  for (uint32_t axis = 0; axis < type.shape.rank; axis++) {
    if (type.shape.dims[axis] != DIM_DYNAMIC)
      type.size_ids[axis] = type.shape.dims[axis] + 1;
    else if (!type.size_ids[axis])
      type.size_ids[axis] = FIRST_UNKNOWN_SIZE + w->unknown_sizes++;
  }
  return arena_copy(w->arena, &type, sizeof type);
}

Term *mlir_define(Writer *w, Term type, const char *format, ...) {
  Term *term = mlir_name(w, type);
  mlir_begin(w, "$v = ", term);
  PUT_ARGUMENTS(w, term, format);
  text_add_char(w->out, '\n');
  return term;
}

void mlir_open_region(Writer *w) {
  text_add(w->out, " {\n");
  w->depth++;
}

void mlir_close_region(Writer *w) {
  w->depth--;
  mlir_line(w, "}");
}

Terms mlir_terms(Writer *w, uint32_t count) {
  return (Terms){ARENA_ARRAY(w->arena, const Term *, count), count};
}

Terms mlir_name_indices(Writer *w, uint32_t count) {
  Terms indices = mlir_terms(w, count);
  for (uint32_t i = 0; i < count; i++)
    indices.at[i] = mlir_name(w, TERM_INDEX);
  return indices;
}

const char *mlir_loop_names(Writer *w, uint32_t first, uint32_t count) {
  Text names = {.arena = w->arena};
  for (uint32_t i = 0; i < count; i++) {
    text_add(&names, i ? ", d" : "d");
    text_add_uint(&names, first + i);
  }
  return text_string(&names);
}
