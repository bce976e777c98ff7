// The generator's probabilities, in percent. Each program perturbs its own copy (swarm.c).
#ifndef GEN_CHANCES_H
#define GEN_CHANCES_H

// clang-format off
#define CHANCE_TABLE(X) \
  X(CONSUME, 72)          /* an operand is a value that nothing uses yet, so that chains form */ \
  X(RECENT, 55)           /* otherwise, one of the latest values and not any in scope */ \
  X(FRESH, 7)             /* a new value is made although one of its type is in scope */ \
  X(KEEP_LIVE, 88)        /* an unused value joins its region's results; the rest feed dce */ \
  X(PRINT_LEFTOVER, 25)   /* it is printed if no result can take it; prints pin ops in place */ \
  X(CONST_OPERAND, 22)    /* a binary op has a constant side, as peepholes want */ \
  X(SAME_OPERAND, 7)      /* both sides are one value */ \
  X(MIRROR, 35)           /* both sides have come through the same unary op */ \
  X(BROADCAST, 22)        /* the sides differ in shape */ \
  X(STRETCHED, 4)         /* and it is the other side that is the larger */ \
  X(SHARE_CONST, 75)      /* a small constant is reused; the rest feed pooling */ \
  X(NEUTRAL_CONST, 40)    /* a constant is 0, 1, -1 or 2 */ \
  X(EXTREME_CONST, 14)    /* an end of its type; more would drown results in NaN */ \
  X(ECHO_CONST, 22)       /* an earlier constant, negated or off by one */ \
  X(SPLAT, 45)            /* a tensor constant has one number */ \
  X(CONST_INDEX, 50)      /* an index, bound or selector is a constant */ \
  X(WILD_INDEX, 30)       /* a run-time one is left to clamp, where that is defined */ \
  X(SAME_INDEX, 45)       /* an access uses the indices of the one before */ \
  X(SAME_CONDITION, 25)   /* a branch tests a bool that is already in scope */ \
  X(CONST_CONDITION, 7)   /* or a constant */ \
  X(IMITATE, 35)          /* the arms of a branch end in ops of the same kinds */ \
  X(RESULTLESS, 12)       /* a branch or loop has no results */ \
  X(EMPTY_BODY, 14)       /* a region only yields */ \
  X(REPEAT_VALUE, 14)     /* one value stands twice among results, items or arguments */ \
  X(PASS_THROUGH, 18)     /* a result is a value from outside, or a carried value unchanged */ \
  X(SAME_TYPE, 45)        /* neighbouring carried values, items or parameters share a type */ \
  X(ROTATE, 28)           /* such values change places for the next round */ \
  X(LONG_STEP, 32)        /* a loop's step is above 1 */ \
  X(ODD_LOOP, 12)          /* its step is below 1, or its counter is near the end of its type */ \
  X(MUTABLE_PICK, 30)     /* a value of any type is a buffer, list or ref */ \
  X(ON_BUFFER, 4)         /* a pair of element-wise ops starts from a buffer */ \
  X(WRITE_BETWEEN, 40)    /* a write separates the members of an idiom */ \
  X(NOISE_BETWEEN, 20)    /* or any other op does */ \
  X(DISGUISE, 45)         /* a new tuple or sum takes a detour before it is opened */ \
  X(NEAR_MISS, 40)        /* a copy differs from its original in one detail */ \
  X(REUSE_FUNCTION, 50)   /* a call goes to a function that already has a caller */ \
  X(CALL_ONWARD, 22)      /* a function or closure starts with a call of its own */ \
  X(RECURSIVE, 28)        /* a new function or closure is recursive */ \
  X(TAIL_CALL, 45)        /* a recursive call is in tail position */ \
  X(OPAQUE, 14)           /* a new function is opaque */ \
  X(THEME, 40)            /* a write through an alias grows into a run of reads and writes */ \
  X(ON_THEME, 75)         /* an op in that run is one of them, or a region around them */ \
  X(STRETCH, 5)           /* the next few ops come from one family */
// clang-format on

typedef enum Chance {
#define X(id, percent) CHANCE_##id,
  CHANCE_TABLE(X)
#undef X
      CHANCE_COUNT
} Chance;

#endif
