// Prints the case that @main of a StableHLO file in generic form is read as, or why it is not.
#include "harness/targets/xla/read/dialect.h"
#include "src/ir/case.h"
#include "src/support/file.h"

#include <stdio.h>

int main(int count, char **words) {
  static Arena arena, scratch;
  Source source;
  MlirSyntax syntax;
  Diag diag = {.message = "usage: read_stablehlo FILE"};
  const char *reason = NULL;
  Case c = {0};
  if (count == 2 && file_read(&arena, words[1], &source, &diag) &&
      mlir_parse(&arena, source.chars, &syntax, &diag))
    c.module =
        hlo_read(&arena, &scratch, &syntax, (MlirReadOptions){"main", .reason = &reason}, &diag);
  puts(c.module ? case_string(&arena, &c) : reason ? reason : diag.message);
  return !c.module;
}
