// Between Datums and the VM's objects. Both ways keep all sharing, and neither recurses.
#ifndef VM_CONVEY_H
#define VM_CONVEY_H

#include "src/vm/heap.h"

// Turns one lane's arguments into cells, with their objects in `heap`. Leaves nothing in `scratch`.
void convey_in(Arena *heap, Arena *scratch, const Input *input, uint64_t *cells);

// Turns the values of a lane that has ended into a Datum in `arena`. It leaves marks in their
// objects, by which later calls find what they share.
Datum *convey_out(Arena *arena, Arena *scratch, const StackProgram *p, TypeId type, uint64_t cell);

#endif
