// The side of passfuzz.h that plugins do not see: the state of a run, and the checks of arguments.
#ifndef PLUGIN_HOST_H
#define PLUGIN_HOST_H

#include "harness/plugin/passfuzz.h"
#include "src/analysis/liveness.h"
#include "src/analysis/move.h"
#include "src/passes/pass.h"

struct PfPass {
  PassRun *run;
  Module *m;
  jmp_buf escape;
  uint8_t recent_kinds[64]; // guesses, by the address of a name
  // Each analysis is NULL until it is asked for, and after an edit that it does not survive.
  Arena *analyses;
  AliasDb *aliases;
  Mover *mover;
  Liveness *liveness;
  uint64_t liveness_edit_count;
};

// Ends the run. `function` and `cause` are fixed texts, so they tell one misuse from another.
_Noreturn void host_misuse(PfPass *p, const char *function, const char *cause);

#define HOST_NEED(p, condition, cause) ((condition) ? (void)0 : host_misuse(p, __func__, cause))

// These return their checked argument, or what it stands for.
const Op *host_op(PfPass *p, const char *function, PfOp op);
const Op *host_present_op(PfPass *p, const char *function, PfOp op);
const Region *host_region(PfPass *p, const char *function, PfRegion region);
const Func *host_func(PfPass *p, const char *function, PfFunc func);
const Type *host_type(PfPass *p, const char *function, PfType type);
ValueId host_value(PfPass *p, const char *function, PfValue value);
uint32_t host_index(PfPass *p, const char *function, uint32_t index, uint32_t count);
OpKind host_kind(PfPass *p, const char *function, const char *name);

#define HOST_OP(p, op) host_op(p, __func__, op)
#define HOST_PRESENT_OP(p, op) host_present_op(p, __func__, op)
#define HOST_REGION(p, region) host_region(p, __func__, region)
#define HOST_FUNC(p, func) host_func(p, __func__, func)
#define HOST_TYPE(p, type) host_type(p, __func__, type)
#define HOST_VALUE(p, value) host_value(p, __func__, value)
#define HOST_INDEX(p, index, count) host_index(p, __func__, index, count)

#endif
