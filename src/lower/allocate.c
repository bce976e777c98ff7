// Storage allocation, from what the verifier saw of each variable.
#include "src/lower/lower.h"

// A call reaches no routine that ranks above its callee. So one that is not recursive can write a
// variable only if some routine of a lower rank than the caller's does.
static bool is_held_over_its_writer(const VarUsage *usage) {
  return usage->held_over_recursion | (usage->lowest_writer < usage->highest_holder);
}

uint32_t lower_sufficient_storage(const VarUsage *usage) {
  bool is_constant = (usage->write_count == 1) & usage->written_by_const;
  bool is_temporary = !usage->nests & !usage->outlives_block;
  bool is_register = !usage->nests & !is_held_over_its_writer(usage);
  return !usage->is_read << STORAGE_NONE | is_constant << STORAGE_CONSTANT |
         is_temporary << STORAGE_TEMPORARY | is_register << STORAGE_REGISTER | 1 << STORAGE_STACK;
}

Storage lower_storage_for(const VarUsage *usage) {
  return (Storage)__builtin_ctz(lower_sufficient_storage(usage));
}
