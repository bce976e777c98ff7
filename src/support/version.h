// The build writes these.
#ifndef SUPPORT_VERSION_H
#define SUPPORT_VERSION_H

extern const char passfuzz_version[], passfuzz_commit[];

#endif
