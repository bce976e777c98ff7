// inline: replaces calls and applications by the body that they run. It works from the caller down,
// so that each body is copied once for each place where it ends up. dce drops what is left unused.
#include "src/ir/clone.h"
#include "src/passes/builtin.h"
#include "src/passes/shared/expand.h"

enum { INLINE_CALL, INLINE_RECURSIVE, INLINE_CLOSURE, DIRECT_CALL };
static const char *const rewrites[] = {
    [INLINE_CALL] = "inline-call",
    [INLINE_RECURSIVE] = "inline-recursive",
    [INLINE_CLOSURE] = "inline-closure",
    [DIRECT_CALL] = "direct-call",
};

enum { OPTION_SIZE };
static const PassOption options[] = {
    [OPTION_SIZE] = {.name = "size",
                     .summary = "the most ops in a body that is inlined",
                     .kind = PASS_NUMBER,
                     .initial = 64,
                     .least = 0,
                     .most = 1000},
};

enum { MAX_CHAIN = 8 };

typedef struct Inliner {
  Rewriter r;
  uint32_t size;
  // The body being visited, then those whose copies enclose the place of the visit.
  RegionId chain[MAX_CHAIN];
  uint32_t chain_length;
} Inliner;

static void visit_ops(Inliner *inliner, OpId first, OpId end, uint32_t depth);

static bool is_in_chain(const Inliner *inliner, RegionId body) {
  for (uint32_t i = 0; i < inliner->chain_length; i++)
    if (inliner->chain[i] == body)
      return true;
  return false;
}

static void make_call_direct(Rewriter *r, OpId id) {
  const Op *apply = ir_op(r->m, id);
  const Op *reference = value_op_if(r->m, apply->operands[0], OP_FUNC_REF);
  if (reference && rewriter_begin(r, DIRECT_CALL, id))
    rewriter_morph(r, id, OP_CALL, apply->operands + 1, apply->operand_count - 1,
                   &reference->attrs);
}

// 0 if it is unknown or opaque. What a closure captures is in scope wherever the closure is.
static RegionId body_run_by(const Module *m, const Op *call) {
  if (call->kind == OP_APPLY) {
    const Op *closure = value_op_if(m, call->operands[0], OP_CLOSURE);
    return closure ? closure->regions[0] : 0;
  }
  const Func *callee = ir_func(m, call->attrs.callee);
  return callee->opaque ? 0 : callee->body;
}

// The call stands in the very body that it runs, so the copy is made from a snapshot.
static void expand_own_call(Rewriter *r, OpId call) {
  Cloner cloner = cloner_new(r->m, r->m, r->scratch);
  FuncId snapshot = clone_func(&cloner, ir_op(r->m, call)->attrs.callee);
  expand_call(r, call, ir_func(r->m, snapshot)->body);
  func_erase(r->m, snapshot);
}

static void inline_call(Inliner *inliner, OpId id, uint32_t depth) {
  Rewriter *r = &inliner->r;
  const Op *call = ir_op(r->m, id);
  RegionId body = body_run_by(r->m, call), region = call->parent;
  Extent extent = {0};
  if (!body || !extent_add_region(r->m, body, inliner->size, &extent) ||
      !nesting_fits(depth, extent.height))
    return;
  bool recursive = is_in_chain(inliner, body);
  uint32_t rewrite = call->kind == OP_APPLY ? INLINE_CLOSURE : INLINE_CALL;
  if (!rewriter_begin_copying(r, recursive ? INLINE_RECURSIVE : rewrite, id, extent.ops))
    return;

  OpId before = call->previous, after = call->next;
  if (body == inliner->chain[0])
    expand_own_call(r, id);
  else
    expand_call(r, id, body);
  if (recursive || inliner->chain_length == MAX_CHAIN)
    return;
  inliner->chain[inliner->chain_length++] = body;
  visit_ops(inliner, before ? ir_op(r->m, before)->next : ir_region(r->m, region)->first, after,
            depth);
  inliner->chain_length--;
}

static void visit_ops(Inliner *inliner, OpId first, OpId end, uint32_t depth) {
  const Module *m = inliner->r.m;
  for (OpId id = first; id != end; id = ir_op(m, id)->next) {
    const Op *op = ir_op(m, id);
    if (op->kind == OP_APPLY)
      make_call_direct(&inliner->r, id);
    if (kind_has(op->kind, TRAIT_CALLS))
      inline_call(inliner, id, depth);
    for (uint32_t i = 0; i < op->region_count; i++)
      visit_ops(inliner, ir_region(m, op->regions[i])->first, 0, depth + 1);
  }
}

static void visit_func(Inliner *inliner, FuncId id) {
  const Func *func = ir_func(inliner->r.m, id);
  if (func->opaque)
    return;
  inliner->chain[0] = func->body;
  inliner->chain_length = 1;
  visit_ops(inliner, ir_region(inliner->r.m, func->body)->first, 0, 0);
}

static bool run_inline(PassRun *run) {
  Inliner inliner = {.r = rewriter_new(run), .size = (uint32_t)run->options[OPTION_SIZE].number};
  FuncId entry = module_main(run->module);
  if (entry)
    visit_func(&inliner, entry);
  FOR_FUNCS(func, run->module)
    if (func != entry)
      visit_func(&inliner, func);
  return rewriter_finish(&inliner.r);
}

const Pass pass_inline = {
    .name = "inline",
    .summary = "Replaces calls of small functions and closures by their bodies",
    .run = run_inline,
    .options = options,
    .option_count = COUNT_OF(options),
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
};
