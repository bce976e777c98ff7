// What a reduced program is made of. That tells two bugs of one pass apart where another compiler
// names no rewrite and shows no output. Fingerprints of scheme 1 hold these very words.
#ifndef TRIAGE_OUTLINE_H
#define TRIAGE_OUTLINE_H

#include "harness/check/target.h"

// Gives a wrong result of another compiler a signature, unless its symptom has.
void outline_sign(const Target *target, const Case *reduced, Failure *failure);

#endif
