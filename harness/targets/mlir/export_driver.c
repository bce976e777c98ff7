// The code around a program that runs it on its inputs and prints what it shows. It needs only
// printI64, printNewline and printClose from MLIR's C runner library.
#include "harness/targets/mlir/export.h"

#include "harness/targets/mlir/writer.h"
#include "harness/targets/mlir_text.h"

void mlir_export_print_declarations(Text *out, ElemSet elems) {
  for (Elem elem = ELEM_BOOL; elem < ELEM_END; elem++)
    if (elem_in(elem, elems))
      text_printf(out, "  func.func private @print_%s(%s)\n", mlir_text_elem(elem),
                  mlir_text_elem(elem));
}

static void define_print(Writer *w, Elem elem) {
  w->next_number = 0;
  const Term *x = mlir_name(w, term_scalar(elem));
  mlir_line(w, "func.func private @print_$t($v: $t) {", x, x, x);
  w->depth++;
  if (elem_is_float(elem)) {
    int64_t bits = elem_bits(elem);
    x = mlir_define(w, term_scalar(ELEM_I64), "arith.bitcast $v : $t to i$d", x, x, bits);
    if (bits < 64)
      x = mlir_define(w, *x, "arith.extui $v : i$d to $r", x, bits);
  }
  x = mlir_compute(w, OP_CONVERT, &x, ELEM_I64);
  mlir_line(w, "func.call @printI64($v) : (i64) -> ()", x);
  mlir_line(w, "func.call @printNewline() : () -> ()");
  mlir_line(w, "return");
  w->depth--;
  mlir_line(w, "}");
}

void mlir_export_print_definitions(Text *out, Arena *scratch, ElemSet elems) {
  ArenaMark mark = arena_mark(scratch);
  Writer w = {.out = out, .arena = scratch, .depth = 1};
  for (Elem elem = ELEM_BOOL; elem < ELEM_END; elem++)
    if (elem_in(elem, elems))
      define_print(&w, elem);
  mlir_line(&w, "func.func private @printI64(i64)");
  mlir_line(&w, "func.func private @printNewline()");
  mlir_line(&w, "func.func private @printClose()");
  arena_release(scratch, mark);
}

static void print_cells(Writer *w, const Term *x) {
  uint32_t rank = x->shape.rank;
  if (rank) {
    const Term *zero = mlir_constant(w, TERM_INDEX, 0), *one = mlir_constant(w, TERM_INDEX, 1);
    Terms indices = mlir_terms(w, rank);
    for (uint32_t axis = 0; axis < rank; axis++) {
      const Term *end = mlir_constant(w, TERM_INDEX, x->shape.dims[axis]);
      indices.at[axis] = mlir_name(w, TERM_INDEX);
      mlir_line(w, "scf.for $v = $v to $v step $v {", indices.at[axis], zero, end, one);
      w->depth++;
    }
    x = mlir_element(w, x, indices);
  }
  w->printed |= 1 << x->elem;
  mlir_line(w, "func.call @print_$t($v) : ($t) -> ()", x, x, x);
  while (rank--) {
    w->depth--;
    mlir_line(w, "}");
  }
}

static const Term *make_argument(Writer *w, const Datum *datum, Term type) {
  if (type.kind == TYPE_SCALAR)
    return mlir_constant(w, type, datum->cell);
  uint32_t count = shape_cells(&type.shape);
  uint64_t *cells = ARENA_ARRAY(w->arena, uint64_t, count);
  for (uint32_t n = 0; n < count; n++)
    cells[n] = datum->cells[datum_cell_index(datum, n)];
  if (type.kind == TYPE_TENSOR)
    return mlir_dense_constant(w, type, cells);
  const Term *buffer = mlir_blank(w, type);
  mlir_store_each(w, buffer, cells, NULL);
  return mlir_cast(w, buffer, type);
}

static void run_input(Writer *w, const Input *input, const char *entry) {
  FuncId id = module_main(w->m);
  const Func *func = ir_func(w->m, id);
  Terms arguments = mlir_terms(w, input->argument_count);
  for (uint32_t i = 0; i < arguments.count; i++)
    arguments.at[i] = make_argument(w, input->arguments[i], mlir_parameter_type(w, id, i));
  Terms results = mlir_terms(w, func->result_count);
  for (uint32_t i = 0; i < results.count; i++)
    results.at[i] = mlir_name(w, mlir_fresh_type(w, func->results[i]));
  mlir_begin(w, results.count ? "$V = " : "", results);
  mlir_put(w, "func.call @$s$s($V) : ($T) -> ($T)\n", w->prefix, entry, arguments, arguments,
           results);
  for (uint32_t i = 0; i < results.count; i++)
    print_cells(w, results.at[i]);
  for (uint32_t i = 0; i < arguments.count; i++)
    if (arguments.at[i]->kind == TYPE_BUFFER)
      print_cells(w, arguments.at[i]);
  mlir_line(w, "func.call @printClose() : () -> ()");
  mlir_line(w, "func.call @printNewline() : () -> ()");
}

ElemSet mlir_export_driver(Text *out, Arena *scratch, const Case *c, const bool *wanted,
                           const char *prefix, const char *entry) {
  ArenaMark mark = arena_mark(scratch);
  Writer w = {.out = out,
              .arena = scratch,
              .m = c->module,
              .prefix = prefix,
              .depth = 1,
              .main_is_called = mlir_main_is_called(c->module)};
  mlir_line(&w, "func.func @$s" MLIR_DRIVER "() {", prefix);
  w.depth++;
  for (uint32_t i = 0; i < c->inputs.count; i++)
    if (wanted[i])
      run_input(&w, &c->inputs.at[i], entry);
  mlir_line(&w, "return");
  w.depth--;
  mlir_line(&w, "}");
  arena_release(scratch, mark);
  return w.printed;
}
