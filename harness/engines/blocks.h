// Shows libFuzzer or AFL++ the blocks of another compiler that each input has entered.
//
// A breakpoint is hit only once, so a block belongs to the first input that enters it. The engines
// run an input again to see whether its coverage is stable, and get the same blocks each time.
#ifndef ENGINES_BLOCKS_H
#define ENGINES_BLOCKS_H

#include "src/support/diag.h"

// Adds room for the blocks to the engine's map. It must come before AFL++'s fork server starts.
bool blocks_open(Diag *diag);
// After the test of the input with this hash, which has entered so many new blocks.
void blocks_show(uint64_t input_hash, uint32_t new_blocks);

#endif
