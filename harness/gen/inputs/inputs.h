// The inputs of generated programs. gen.h has gen_inputs, for programs from elsewhere.
#ifndef GEN_INPUTS_INPUTS_H
#define GEN_INPUTS_INPUTS_H

#include "harness/gen/inputs/drawer.h"
#include "oracle/oracle.h"

// How a check of a program for that target runs the oracle, but with little fuel.
OracleOptions inputs_trial_options(const Profile *profile);
// Whether a check could judge the run.
bool inputs_outcome_is_judged(const Outcome *outcome, const OracleOptions *options);

// Adds inputs in the usual styles. `shapes` is as for drawer_input. If `growth` is not 0, each `?`
// of a later input is larger by up to so much, unless the program is then undefined.
void inputs_draw(Case *c, Drawer *d, uint32_t count, const Shape *shapes, uint32_t growth,
                 Arena *scratch);

#endif
