// Inputs on both sides of the numbers that a program compares with. Random inputs seldom tell
// `x < 2.0` from `x < 3.0`, and never `x < 1000` from `x <= 1000`.
#ifndef GEN_INPUTS_THRESHOLDS_H
#define GEN_INPUTS_THRESHOLDS_H

#include "harness/gen/profile.h"
#include "src/ir/case.h"

// Adds changed copies of the case's last input, as far as they run briefly and could be judged.
void inputs_add_thresholds(Case *c, const Profile *profile);

#endif
