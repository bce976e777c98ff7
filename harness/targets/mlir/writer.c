#include "harness/targets/mlir/writer.h"

#include "harness/targets/mlir_text.h"

static void put_extent(Text *out, int64_t extent) {
  if (extent == MLIR_DYNAMIC)
    text_add_char(out, '?');
  else
    text_add_int(out, extent);
}

static void put_type(Text *out, const Term *type) {
  const char *elem = type->is_index ? "index" : mlir_text_elem(type->elem);
  if (type->kind == TYPE_SCALAR) {
    text_add(out, elem);
    return;
  }
  if (type->kind == TYPE_TENSOR) {
    mlir_text_tensor(out, &type->shape, elem);
    return;
  }
  text_add(out, "memref<");
  mlir_text_dims(out, &type->shape);
  text_add(out, elem);
  if (type->layout.strided) {
    text_add(out, ", strided<[");
    for (uint32_t axis = 0; axis < type->shape.rank; axis++) {
      text_add(out, axis ? ", " : "");
      put_extent(out, type->layout.strides[axis]);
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

const Term *mlir_name(Writer *w, Term type) {
  type.number = w->next_number++;
  return arena_copy(w->arena, &type, sizeof type);
}

const Term *mlir_define(Writer *w, Term type, const char *format, ...) {
  const Term *term = mlir_name(w, type);
  mlir_begin(w, "$v = ", term);
  PUT_ARGUMENTS(w, term, format);
  text_add_char(w->out, '\n');
  return term;
}

Terms mlir_terms(Writer *w, uint32_t count) {
  return (Terms){ARENA_ARRAY(w->arena, const Term *, count), count};
}

Term mlir_fresh_type(const Writer *w, TypeId id) {
  const Type *type = ir_type(w->m, id);
  if (type->kind == TYPE_REF)
    return term_array(TYPE_BUFFER, (Elem)type->members[0], (Shape){0});
  return term_array(type->kind, type->elem, type->shape);
}

Term mlir_joined_type(const Writer *w, TypeId id) {
  Term type = mlir_fresh_type(w, id);
  if (type.kind != TYPE_BUFFER || !type.shape.rank)
    return type;
  type.layout = (Layout){.strided = true, .offset = MLIR_DYNAMIC};
  for (uint32_t axis = 0; axis < type.shape.rank; axis++)
    type.layout.strides[axis] = MLIR_DYNAMIC;
  return type;
}

Term mlir_parameter_type(const Writer *w, FuncId func, uint32_t index) {
  TypeId type = value_type_id(w->m, ir_region(w->m, ir_func(w->m, func)->body)->params[index]);
  bool only_inputs = !w->main_is_called && func == module_main(w->m);
  return only_inputs ? mlir_fresh_type(w, type) : mlir_joined_type(w, type);
}

const Term *mlir_cast(Writer *w, const Term *x, Term type) {
  const Layout *from = &x->layout, *to = &type.layout;
  if (from->strided == to->strided && from->offset == to->offset &&
      memcmp(from->strides, to->strides, sizeof to->strides) == 0)
    return x;
  return mlir_define(w, type, "memref.cast $v : $t to $r", x, x);
}

bool mlir_main_is_called(const Module *m) {
  FuncId main_func = module_main(m);
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    const Op *op = ir_op(m, id);
    if (op->kind == OP_CALL && op->parent && op->attrs.callee == main_func)
      return true;
  }
  return false;
}

bool mlir_is_static_offset(const Writer *w, ValueId value, int64_t most) {
  const Op *constant = value_op_if(w->m, value, OP_CONST);
  return constant && constant->attrs.cell <= (uint64_t)most;
}

int64_t mlir_last_offset(const Writer *w, const Op *op, uint32_t axis) {
  const Shape *whole = &value_type(w->m, op->operands[0])->shape;
  if (op->kind == OP_VIEW_INDEX)
    return whole->dims[op->attrs.axis] - 1;
  ValueId block = op->kind == OP_INSERT_SLICE ? op->operands[1] : op->results[0];
  int64_t step = op->kind == OP_VIEW_SLICE ? op->attrs.steps[axis] : 1;
  return whole->dims[axis] - 1 - (value_type(w->m, block)->shape.dims[axis] - 1) * step;
}
