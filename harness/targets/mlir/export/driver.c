// The code around a program that runs it on its inputs and prints what it shows. It needs only
// printI64, printNewline, printOpen and printClose from MLIR's C runner library.
#include "harness/targets/mlir/export/export.h"

#include "harness/targets/mlir/export/parts.h"
#include "harness/targets/mlir_text.h"

#define ONE_RUN MLIR_DRIVER "_once"

enum { MOST_STORES = 4 };

void mlir_export_print_declarations(Text *out, ElemSet elems) {
  for (; elems; elems &= elems - 1) {
    const char *name = mlir_text_elem(elems_first(elems));
    text_printf(out, "  func.func private @print_%s(%s)\n", name, name);
  }
}

const Term *mlir_cell_bits(Writer *w, const Term *x) {
  if (!elem_is_float(x->elem))
    return mlir_convert(w, x, ELEM_I64, false);
  x = mlir_compute(w, (Computation){OP_BITCAST, 0}, &x, elem_int_of(elem_bits(x->elem)));
  return mlir_convert(w, x, ELEM_I64, true);
}

static void define_print(Writer *w, Elem elem) {
  w->next_number = 0;
  const Term *x = mlir_name(w, term_scalar(elem));
  mlir_begin(w, "func.func private @print_$t($v: $t)", x, x, x);
  mlir_open_region(w);
  mlir_line(w, "func.call @printI64($v) : (i64) -> ()", mlir_cell_bits(w, x));
  mlir_line(w, "func.call @printNewline() : () -> ()");
  mlir_line(w, "return");
  mlir_close_region(w);
}

void mlir_export_print_definitions(Text *out, Arena *scratch, ElemSet elems) {
  ArenaMark mark = arena_mark(scratch);
  Writer w = {.out = out, .arena = scratch, .depth = 1};
  for (; elems; elems &= elems - 1)
    define_print(&w, elems_first(elems));
  mlir_line(&w, "func.func private @printI64(i64)");
  mlir_line(&w, "func.func private @printNewline()");
  mlir_line(&w, "func.func private @printOpen()");
  mlir_line(&w, "func.func private @printClose()");
  arena_release(scratch, mark);
}

Terms mlir_open_cell_loops(Writer *w, const Term *array) {
  Terms indices = mlir_terms(w, array->shape.rank);
  const Term *zero = indices.count ? mlir_index(w, 0) : NULL;
  const Term *one = indices.count ? mlir_index(w, 1) : NULL;
  for (uint32_t axis = 0; axis < indices.count; axis++) {
    const Term *end = mlir_size_value(w, size_of_axis(array, axis));
    indices.at[axis] = mlir_name(w, TERM_INDEX);
    mlir_begin(w, "scf.for $v = $v to $v step $v", indices.at[axis], zero, end, one);
    mlir_open_region(w);
  }
  return indices;
}

void mlir_close_cell_loops(Writer *w, const Term *array) {
  for (uint32_t axis = 0; axis < array->shape.rank; axis++)
    mlir_close_region(w);
}

void mlir_print_cells(Writer *w, const Term *x) {
  Terms indices = mlir_open_cell_loops(w, x);
  const Term *cell = x->kind == TYPE_SCALAR ? x : mlir_element(w, x, indices);
  w->printed |= ELEM_SET(x->elem == ELEM_I1 ? ELEM_BOOL : x->elem);
  mlir_line(w, "func.call @print_$t($v) : ($t) -> ()", cell, cell, cell);
  mlir_close_cell_loops(w, x);
}

static void print_result(Writer *w, const Term *x) {
  for (uint32_t axis = 0; axis < x->shape.rank; axis++)
    if (x->shape.dims[axis] == DIM_DYNAMIC)
      mlir_print_cells(w, mlir_ask_size(w, x, axis));
  mlir_print_cells(w, x);
}

static void print_line(Writer *w, const char *printer) {
  mlir_line(w, "func.call @$s() : () -> ()", printer);
  mlir_line(w, "func.call @printNewline() : () -> ()");
}

// MLIR's translation to LLVM takes an array of nothing but zeros for one of +0.
static bool loses_signs(Elem elem, const uint64_t *cells, uint32_t count) {
  uint64_t bits = 0;
  for (uint32_t n = 0; n < count; n++)
    bits |= cells[n];
  return elem_is_float(elem) && bits == cell_from_double(elem, -0.0);
}

// With the sizes of the datum. A long buffer is a global, since each store costs the JIT time.
static const Term *make_argument(Writer *w, const Datum *datum, Text *globals) {
  if (datum->kind == TYPE_SCALAR)
    return mlir_constant(w, term_scalar(datum->elem), datum->cell);
  Term type = term_array(datum->kind, datum->elem, datum->shape);
  uint32_t count = shape_cells(&type.shape);
  uint64_t *cells = ARENA_ARRAY(w->arena, uint64_t, count + 1);
  for (uint32_t n = 0; n < count; n++)
    cells[n] = datum->cells[datum_cell_index(datum, n)];
  if (loses_signs(type.elem, cells, count) || (type.kind == TYPE_BUFFER && count <= MOST_STORES)) {
    const Term *buffer =
        mlir_define(w, term_array(TYPE_BUFFER, type.elem, type.shape), "memref.alloc() : $r");
    mlir_store_each(w, buffer, cells, NULL);
    return mlir_as_kind(w, buffer, type.kind);
  }
  if (type.kind == TYPE_TENSOR)
    return mlir_dense_constant(w, type, cells);
  const char *name = arena_printf(w->arena, "@%s" MLIR_DRIVER "_%u", w->prefix, w->next_number);
  Writer outside = {.out = globals, .depth = 1};
  mlir_put_global(&outside, name, &type, cells, true);
  return mlir_define(w, type, "memref.get_global $s : $r", name);
}

static void call_and_print(Writer *w, Terms arguments, const char *entry) {
  const Func *func = ir_func(w->m, module_main(w->m));
  Terms results = mlir_terms(w, func->result_count);
  for (uint32_t i = 0; i < results.count; i++)
    results.at[i] = mlir_name(w, mlir_fresh_type(w, func->results[i]));
  mlir_begin(w, results.count ? "$V = " : "", results);
  mlir_put(w, "func.call @$s$s($V) : ($T) -> ($T)\n", w->prefix, entry, arguments, arguments,
           results);
  print_line(w, "printOpen");
  for (uint32_t i = 0; i < results.count; i++)
    print_result(w, results.at[i]);
  for (uint32_t i = 0; i < arguments.count; i++)
    if (arguments.at[i]->kind == TYPE_BUFFER)
      mlir_print_cells(w, arguments.at[i]);
  print_line(w, "printClose");
}

// What all the runs share. A global has its first contents again afterwards.
static void export_one_run(Writer *w, const char *entry, const Symbols *symbols) {
  FuncId id = module_main(w->m);
  Terms params = mlir_terms(w, ir_region(w->m, ir_func(w->m, id)->body)->param_count);
  w->next_number = 0;
  for (uint32_t i = 0; i < params.count; i++)
    params.at[i] = mlir_name(w, mlir_parameter_type(w, id, i));
  mlir_begin(w, "func.func private @$s" ONE_RUN "($P)", w->prefix, params);
  mlir_open_region(w);
  call_and_print(w, params, entry);
  mlir_reset_globals(w, symbols);
  mlir_line(w, "return");
  mlir_close_region(w);
}

static void export_driver(Writer *w, const Case *c, const bool *wanted, const char *entry,
                          const Symbols *symbols) {
  uint32_t runs = 0;
  for (uint32_t i = 0; i < c->inputs.count; i++)
    runs += wanted[i];
  if (runs > 1)
    export_one_run(w, entry, symbols);
  Text globals = {.arena = w->arena};
  w->next_number = 0;
  mlir_begin(w, "func.func @$s" MLIR_DRIVER "()", w->prefix);
  mlir_open_region(w);
  for (const Input *input = c->inputs.at; input != VEC_END(&c->inputs); input++) {
    if (!wanted[input - c->inputs.at])
      continue;
    Terms arguments = mlir_terms(w, input->argument_count);
    for (uint32_t i = 0; i < arguments.count; i++)
      arguments.at[i] = mlir_cast(w, make_argument(w, input->arguments[i], &globals),
                                  mlir_parameter_type(w, module_main(w->m), i));
    if (runs > 1)
      mlir_line(w, "func.call @$s" ONE_RUN "($V) : ($T) -> ()", w->prefix, arguments, arguments);
    else
      call_and_print(w, arguments, entry);
  }
  mlir_line(w, "return");
  mlir_close_region(w);
  text_add(w->out, text_string(&globals));
}

ElemSet mlir_export_driver(Text *out, Arena *scratch, const Case *c, const bool *wanted,
                           const char *entry) {
  ArenaMark mark = arena_mark(scratch);
  Writer w = {.out = out, .arena = scratch, .m = c->module, .prefix = "", .depth = 1};
  export_driver(&w, c, wanted, entry, &(Symbols){0});
  arena_release(scratch, mark);
  return w.printed;
}

ElemSet mlir_export_runnable(Text *out, Arena *scratch, const Case *c, const bool *wanted,
                             const char *prefix, uint32_t release) {
  ArenaMark mark = arena_mark(scratch);
  Writer w = mlir_writer(out, scratch, c->module, prefix, release);
  w.is_runnable = true;
  mlir_export_module(&w);
  Symbols symbols = mlir_find_symbols(scratch, w.m);
  export_driver(&w, c, wanted, "main", &symbols);
  arena_release(scratch, mark);
  return w.printed;
}
