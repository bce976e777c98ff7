// How passfuzz talks to a fork server, over a socket of packets.
//
// The server sends its own id once it is ready. A request holds the words of a command line, each
// terminated, and the three standard streams. The answer is the id of the copy, or -1. With a
// fourth descriptor, the copy runs until it first reads its input, and is then a server on that
// one.
#ifndef PRELOAD_PROTOCOL_H
#define PRELOAD_PROTOCOL_H

// If this is set, the standard input is the socket. Its value is what LD_PRELOAD was before.
#define SERVE_VARIABLE "PASSFUZZ_SERVE"

// What follows this on standard error is written in large pieces, as long as it is an op.
#define DUMP_HEADING "// -----// IR Dump"

enum {
  REQUEST_STREAMS = 3,
  REQUEST_MOST_FDS,
  REQUEST_MOST_WORDS = 64,
  REQUEST_MOST_BYTES = 1 << 17
};

#endif
