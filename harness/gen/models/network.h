// Programs that are written like models: one graph of tensors, with no number taken out of it.
#ifndef GEN_MODELS_NETWORK_H
#define GEN_MODELS_NETWORK_H

#include "harness/gen/state.h"

typedef enum NetworkKind { NETWORK_NONE, NETWORK_MODEL, NETWORK_LONG_AXIS } NetworkKind;

// Tells whether this seed gives such a program, and if so the profile to start it with.
NetworkKind network_draw_profile(const Profile *given, uint64_t seed, Profile *own);
void network_write_main(Gen *g, NetworkKind kind, const Profile *given, uint32_t size);

#endif
