#include "src/ir/hazard.h"

static const struct {
  const char *name, *summary;
} hazards[HAZARD_COUNT] = {
#define X(id, name, summary) {name, summary},
    HAZARD_TABLE(X)
#undef X
};

const char *hazard_name(HazardIndex index) {
  return hazards[index].name;
}
const char *hazard_summary(HazardIndex index) {
  return hazards[index].summary;
}
