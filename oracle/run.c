#include "oracle/run.h"

#include "oracle/marks.h"

void run_abandon(Run *run, RunEnd end) {
  run->outcome->end = end;
  longjmp(*run->escape, 1);
}

void run_undefined(Run *run, HazardIndex cause) {
  run->outcome->cause = cause;
  run_note(run, 1U << cause);
  run_abandon(run, END_UNDEFINED);
}

void run_require_known(Run *run, Mark mark) {
  if (mark == MARK_POISON)
    run_undefined(run, HAZARD_INDEX_POISON_USE);
  if (mark_of_integer(mark) == MARK_UNKNOWN)
    run_undefined(run, HAZARD_INDEX_UNDECIDED);
}
