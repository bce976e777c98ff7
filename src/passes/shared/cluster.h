// Growing clusters of ops, for fuse and outline. From the end of each region backwards, a cluster
// starts at one op and takes in the producers of its operands that a legal move can bring next to
// it. It is held in the region of a `fused` op, whose results are the values that are used outside.
#ifndef PASSES_SHARED_CLUSTER_H
#define PASSES_SHARED_CLUSTER_H

#include "src/passes/shared/rewriter.h"

// The rewrites of a pass that clusters start with these.
typedef enum ClusterRewrite {
  CLUSTER_PRODUCER,        // a producer joined
  CLUSTER_SHARED_PRODUCER, // one that has other users as well
  CLUSTER_CARRYING,        // one whose move carried other ops along
  CLUSTER_REWRITE_COUNT,
} ClusterRewrite;

typedef struct ClusterRules {
  // For a fused op, these say whether its cluster may grow, and whether it may join another whole.
  bool (*may_start)(const Module *m, const Op *op);
  bool (*may_join)(const Module *m, const Op *op);
  // Optional: a finer name for the joining of `producer` to the cluster that ends in `last`.
  uint32_t (*name)(const Op *producer, const Op *last, ClusterRewrite usual);
  uint32_t most_ops;
} ClusterRules;

// Adds the fused ops that it makes to `made`.
void cluster_region(Rewriter *r, const ClusterRules *rules, RegionId region, IdVec *made);

#endif
