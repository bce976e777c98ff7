// The alias database: which values may share storage, who may write it, and who may see it.
//
// Values are unified over the whole program, through views, containers, regions, calls and
// closures, into alias sets. Each buffer storage, list and ref of a run belongs to exactly one set.
// The arguments of @main and all that an opaque function sees or returns are in wildcard sets, one
// for each type of storage.
//
// The facts are about the objects of a run, so they outlast every edit that keeps the program's
// meaning, moves no op into or out of a closure, and replaces no value whose identity matters by
// one of another set. A value made since the database was built gets the most cautious answers,
// until alias_inherit says more.
#ifndef ANALYSIS_ALIAS_H
#define ANALYSIS_ALIAS_H

#include "src/ir/ir.h"

typedef struct AliasDb AliasDb;
typedef uint32_t AliasSet; // 0 is none

// Also works out effects and purity. Takes near-linear time.
AliasDb *alias_db_new(Arena *arena, const Module *m);
// Declares that a new value stands for the same objects as an old one: it is its clone, or its
// replacement, or a region result or parameter that carries it.
void alias_inherit(AliasDb *db, ValueId new_value, ValueId old_value);

// Of a buffer, list or ref that the database knows; else 0.
AliasSet alias_set_of(const AliasDb *db, ValueId value);
bool alias_is_wildcard(const AliasDb *db, ValueId value);
// Both are buffers that may share storage, or may be the same list or ref.
bool alias_may_alias(const AliasDb *db, ValueId a, ValueId b);
// Something that `a` is, holds at any depth or captures may alias such a part of `b`.
bool alias_may_contain_alias(const AliasDb *db, ValueId a, ValueId b);
// Some op anywhere may write what the value is or holds.
bool alias_has_writers(const AliasDb *db, ValueId value);
// The program could tell this value from an equal copy: what it is or holds may be written, or be
// seen by the caller or an opaque function. False for scalars and tensors.
bool alias_identity_matters(const AliasDb *db, ValueId value);

// In these, an op answers for its regions and callees too, but a closure not for its body.
bool alias_has_writes(const AliasDb *db, OpId op);
bool alias_writes_to(const AliasDb *db, OpId id, ValueId value);
// It may write something that the caller of @main or a wildcard can see.
bool alias_has_untracked_effects(const AliasDb *db, OpId id);
// A write to what an operand is or holds may run before the op does. In a loop, so may a write that
// stands after it. This one query holds only until ops are moved.
bool alias_has_writers_before(const AliasDb *db, OpId id);

// These two take linear time.
// The other values that may alias it.
IdVec alias_aliases_of(const AliasDb *db, Arena *arena, ValueId value);
// The in-place ops, then the calls, that may write it, of those that the database knows.
IdVec alias_writers_of(const AliasDb *db, Arena *arena, ValueId value);

#endif
