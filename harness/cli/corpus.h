// The seeds that --corpus and --model name.
#ifndef CLI_CORPUS_H
#define CLI_CORPUS_H

#include "harness/cli/fuzzing.h"

// Reads them, and makes their mutants the campaign's cases.
bool cli_read_corpus(Fuzzing *f, Args *args, Diag *diag);

#endif
