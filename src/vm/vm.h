// The batched stack machine. It runs many inputs at once, as lanes that each have their own program
// counter, a block at a time for all the lanes that wait there.
#ifndef VM_VM_H
#define VM_VM_H

#include "src/lower/stack_form.h"
#include "src/vm/kernels.h"

enum {
  VM_MAX_LANES = 256,     // more inputs run as several batches, which then stay in the cache
  VM_MAX_DEPTH = 1 << 22, // of one lane's calls; tail calls do not count
  VM_MAX_BYTES = 1 << 30, // of one lane's objects, and again of its stacks and trace
};

typedef struct VmOptions {
  // For each lane: about one unit for each instruction and each array element that it touches. A
  // lane may get up to an eighth more, since counting is put off while no lane can be near the end.
  uint64_t fuel;
  const Kernels *kernels; // NULL for the best that the processor has
  // Collects before nearly every block at first, and counts fuel from the start. This changes no
  // outcome, and lets a short run test what only long ones need.
  bool stressed;
} VmOptions;

// Runs a verified program on each input. The outcomes live in `arena`, and may share scalars and
// tensors with the inputs. A lane that traps or passes a limit ends alone. Leaves nothing in
// `scratch`.
void vm_run(Arena *arena, Arena *scratch, const StackProgram *p, const VmOptions *options,
            const Input *inputs, uint32_t count, Outcome *outcomes);

#endif
