// The memory that passfuzz shares with every process of a compiler whose coverage it measures.
//
// It is one file in memory. After the CoverageMap come, for each binary, its functions and a copy
// of its code. Every process maps that copy over its own code, so a breakpoint that one has hit
// and lifted is gone for all: forks, later launches and other jobs.
#ifndef COVERAGE_MAP_H
#define COVERAGE_MAP_H

#include "src/support/base.h"

#include <limits.h>
#include <stdatomic.h>

// Its value is a lane's number, a colon and the path of the file.
#define COVERAGE_VARIABLE "PASSFUZZ_COVERAGE_MAP"
// The file is sparse.
#define COVERAGE_FILE_SIZE ((uint64_t)16 << 30)

enum { MOST_BINARIES = 1024, LANE_COUNT = 4096, PROGRAMS_IN_A_LANE = 1024, TELLTALE_COUNT = 2 };

typedef enum FunctionRole {
  FUNCTION_PLAIN,
  FUNCTION_PATTERN, // it returns whether it has fired
  FUNCTION_PASS,
  FUNCTION_FOLDER,
} FunctionRole;

// In rising order.
typedef enum Reach {
  REACH_NONE,
  REACH_ENTERED,
  REACH_HANDED_ON, // a pattern has ended in a tail call, whose result is not seen
  REACH_FIRED,
} Reach;

typedef struct CoveredFunction {
  uint32_t start, size; // in the copy of the code
  // For a pattern: the start of the pass in which it got furthest, and 1 + the index of its binary.
  uint32_t pass_start;
  uint16_t pass_binary;
  uint8_t role;
  _Atomic uint8_t reach;
  _Atomic int8_t returns_left; // how many more of a pattern's results are looked at
  bool has_left;
  bool is_decoded; // its instructions are known for certain
} CoveredFunction;

typedef struct CoveredBinary {
  uint64_t device, inode;
  uint64_t code_address, code_size, code_in_binary; // the size is 0 if it is left alone
  uint64_t counters_address, counter_count;         // SanitizerCoverage's
  uint64_t part_offset, part_size;                  // its part of the shared file
  uint32_t function_count;
  char path[PATH_MAX];
} CoveredBinary;

// A part holds the code, then the functions in order of address, then a byte for each counter.
static inline CoveredFunction *part_functions(const CoveredBinary *binary, uint8_t *part) {
  return (CoveredFunction *)(part + binary->code_size);
}
static inline uint8_t *part_counts_seen(const CoveredBinary *binary, uint8_t *part) {
  return (uint8_t *)(part_functions(binary, part) + binary->function_count);
}

// NULL if no function holds this place of the code.
static inline CoveredFunction *part_function_at(const CoveredBinary *binary, uint8_t *part,
                                                uint64_t place) {
  CoveredFunction *functions = part_functions(binary, part);
  uint32_t low = 0, high = binary->function_count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (functions[middle].start <= place)
      low = middle + 1;
    else
      high = middle;
  }
  return low && place - functions[low - 1].start < functions[low - 1].size ? &functions[low - 1]
                                                                           : NULL;
}

// What one program has brought and cost.
typedef struct Tally {
  _Atomic uint32_t new_code, microseconds;
} Tally;

// Each process of passfuzz has a lane, in which the compiler that it drives keeps its tallies.
typedef struct Lane {
  Tally tallies[PROGRAMS_IN_A_LANE]; // by the number of marks that came before
} Lane;

typedef struct CoverageMap {
  char telltales[TELLTALE_COUNT][16]; // a binary that holds one is part of the compiler
  char mark[64];                      // on standard error, before each program
  _Atomic uint64_t blocks, functions, counts;
  _Atomic uint32_t lanes_taken, binary_count;
  uint64_t end; // of the last part; 0 if there is none
  CoveredBinary binaries[MOST_BINARIES];
  Lane lanes[LANE_COUNT];
} CoverageMap;

#endif
