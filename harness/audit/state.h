// The audit follows the oracle's runs of a program and holds the analyses to what happens. The
// first miss ends the checking. Each fact about an op is checked once, however often the op runs.
#ifndef AUDIT_STATE_H
#define AUDIT_STATE_H

#include "harness/audit/audit.h"
#include "src/analysis/alias_db.h"
#include "src/analysis/liveness.h"

typedef struct Miss {
  const char *analysis; // NULL if there is no miss
  const char *claim;    // what was wrong
  const char *place;    // the kind of op or edge at which it showed
  OpId op;              // these three may be 0
  ValueId value, other;
  const char *cause; // what tells this bug from others, if the claim is only a late symptom
} Miss;

// A buffer's storage, a list or a ref. Times count the calls that have started.
typedef struct AuditObject {
  ValueId witness; // the first value outside opaque code that held it, or 0
  bool written;
  uint32_t checked_until[2]; // by Access: calls up to this time are older or have been checked
} AuditObject;

typedef struct AuditFrame {
  OpId call;
  uint32_t time;
} AuditFrame;

struct Audit {
  Arena *arena;
  const Module *module;
  const AliasDb *db;
  const Liveness *liveness;
  Observer observer;
  Miss miss;

  Effects *confirmed;   // by OpId: known to be in the summary of the op and those around it
  OpId *checked_after;  // by OpId: the predecessor with which its live set was last compared
  ValueId *known_alias; // by ValueId: the last value that was found to be its alias
  ValueId *newly_live;  // room for all values

  RegionId main_body;
  // The queries that take linear time are checked at their first occasion only.
  bool aliases_listed, writers_listed;

  // Of the present run.
  OpId previous; // in this frame
  uint32_t time, trace_checked_until;
  VEC(AuditFrame) frames;
  VEC(AuditObject) objects;
  Map object_numbers; // from identity to index + 1
};

// Stands for the predecessor of a function's first op.
#define AUDIT_FUNCTION_ENTRY UINT32_MAX

static inline bool audit_is_opaque(const Audit *audit, RegionId region) {
  return !audit->db->regions.at[region].body;
}

static inline void audit_report(Audit *audit, Miss miss) {
  if (!audit->miss.analysis)
    audit->miss = miss;
}

// The first op whose values the alias database has not linked, or 0.
OpId audit_unlinked_op(const Audit *audit);

// The hooks of the observer.
void audit_step(void *context, OpId op);
void audit_define(void *context, ValueId value, const Datum *datum);
void audit_access(void *context, OpId op, Access access, const void *identity);
void audit_effect(void *context, OpId op);

#endif
