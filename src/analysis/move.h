// Legal moves of an op within its region.
//
// The ops on the way that depend on the mover, by a value or by an effect, are carried along; a use
// or effect inside a region counts for the op around it. Afterwards the op is adjacent to the
// point, and only ops between the two have moved. A refusal changes nothing, and neither does a
// move to where the op already is. A terminator never moves, and nothing moves after one.
//
// A move takes time in proportion to the distance. It reads the program as it is now, new ops
// included, and keeps the alias database valid.
#ifndef ANALYSIS_MOVE_H
#define ANALYSIS_MOVE_H

#include "src/analysis/effects.h"

typedef struct Mover Mover;
typedef enum MoveSide { MOVE_BEFORE, MOVE_AFTER } MoveSide;

// One serves any number of moves.
Mover *mover_new(Arena *arena, Module *m, const AliasDb *db);

// The dry run. False if the two are in different regions.
bool move_is_legal(Mover *mover, OpId op, MoveSide side, OpId point);
// The number of other ops that the last dry run would carry along.
uint32_t move_carried_count(const Mover *mover);
// Makes the move that the last dry run allowed. The program must not have changed since.
void move_commit(Mover *mover);

#endif
