// Keeps a command from writing its output over a file that it reads.
#include "harness/cli/cli.h"

#include <stdlib.h>
#include <sys/stat.h>

// For a file that does not exist yet. NULL if its folder does not either.
static const char *whole_path(Arena *arena, const char *path) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  char *folder = realpath(arena_printf(arena, "%.*s.", (int)(name - path), path), NULL);
  const char *whole = folder ? arena_printf(arena, "%s/%s", folder, name) : NULL;
  free(folder);
  return whole;
}

static bool is_same_file(Arena *arena, const char *output, const char *path) {
  struct stat first, second;
  if (strcmp(output, "-") == 0 || strcmp(path, "-") == 0)
    return false;
  if (stat(output, &first) == 0)
    return S_ISREG(first.st_mode) && stat(path, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
  output = whole_path(arena, output);
  path = whole_path(arena, path);
  return output && path && strcmp(output, path) == 0;
}

static bool spares(const Args *args, const Option *own, const char *path, Diag *diag) {
  for (const GivenOption *given = args->options.at; given != VEC_END(&args->options); given++)
    if (given->option->kind == OPTION_OUTPUT && given->option != own &&
        is_same_file(args->scratch, given->text, path))
      return diag_fail(diag, "--%s would overwrite %s, which this command also %s",
                       given->option->name, path, own ? "writes" : "reads");
  return true;
}

bool outputs_spare(const Args *args, const char *path, Diag *diag) {
  return spares(args, NULL, path, diag);
}

bool outputs_spare_command_line(const Args *args, Diag *diag) {
  const Command *command = args->command;
  bool ok = true;
  for (uint32_t i = 0; ok && i < args->options.count; i++) {
    const Option *option = args->options.at[i].option;
    if (option->kind == OPTION_INPUT || option->kind == OPTION_INPUTS ||
        option->kind == OPTION_OUTPUT)
      ok = spares(args, option->kind == OPTION_OUTPUT ? option : NULL, args->options.at[i].text,
                  diag);
  }
  for (uint32_t i = 0; ok && i < args->operands.count && strstr(command->operands, "FILE"); i++)
    ok = outputs_spare(args, args->operands.at[i], diag);
  for (const Option *const *option = command->options; ok && option && *option; option++)
    if (*option == &option_db)
      ok = outputs_spare(args, args_text(args, &option_db, DEFAULT_DATABASE), diag);
  return ok;
}
