// The time and memory that processes use.
#ifndef CAMPAIGN_USAGE_H
#define CAMPAIGN_USAGE_H

#include "src/support/base.h"

#include <sys/types.h>

typedef struct Children {
  pid_t at[256]; // any others are left out
  uint32_t count;
} Children;

Children usage_children(pid_t pid);

// Of this process and the descendants that have been waited for.
double usage_own_cpu_seconds(void);
// Of a running process and all its descendants.
double usage_tree_cpu_seconds(pid_t pid);
uint64_t usage_resident_bytes(pid_t pid);
// The cores that this process may run on.
uint32_t usage_core_count(void);

#endif
