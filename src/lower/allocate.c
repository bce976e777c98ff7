// Storage allocation, from what the verifier saw of each variable.
#include "src/lower/lower.h"

// A call reaches no routine that ranks above its callee. So one that is not recursive can write a
// variable only if some routine of a lower rank than the caller's does.
static bool is_held_over_its_writer(const VarUsage *usage) {
  return usage->held_over_recursion || usage->lowest_writer < usage->highest_holder;
}

bool lower_storage_suffices(const VarUsage *usage, Storage storage) {
  switch (storage) {
  case STORAGE_NONE:
    return !usage->is_read;
  case STORAGE_CONSTANT:
    return usage->write_count == 1 && usage->written_by_const;
  case STORAGE_TEMPORARY:
    return !usage->nests && !usage->outlives_block;
  case STORAGE_REGISTER:
    return !usage->nests && !is_held_over_its_writer(usage);
  default:
    return true;
  }
}

Storage lower_storage_for(const VarUsage *usage) {
  Storage storage = STORAGE_NONE;
  while (!lower_storage_suffices(usage, storage))
    storage++;
  return storage;
}
