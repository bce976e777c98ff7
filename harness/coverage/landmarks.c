// The patterns, folders and passes of a compiler that is built on MLIR, from its symbol table.
#include "harness/coverage/coverage.h"

#include "harness/coverage/elf_file.h"
#include "src/support/map.h"
#include "src/support/text.h"

#include <dlfcn.h>
#include <stdlib.h>

static const struct {
  const char *mangled, *plain;
  FunctionRole role;
} methods[] = {
    {"15matchAndRewriteE", "::matchAndRewrite(", FUNCTION_PATTERN},
    {"4foldE", "::fold(", FUNCTION_FOLDER},
    {"14runOnOperationEv", "::runOnOperation(", FUNCTION_PASS},
    {"11getArgumentEv", "::getArgument(", FUNCTION_PLAIN},
};

// Their matchAndRewrite only calls that of the pattern itself.
static const char *const forwarders[] = {
    "OpConversionPattern",    "OpInterfaceConversionPattern",           "ConversionPattern",
    "ConvertOpToLLVMPattern", "ConvertOpInterfaceToLLVMPattern",        "RewritePattern",
    "PatternApplicator",      "detail::OpOrInterfaceRewritePatternBase"};

// A function that the linker lists under the name of its source file.
typedef struct Placed {
  uint64_t address;
  const char *file;
} Placed;

typedef struct Reader {
  Coverage *coverage;
  uint32_t binary;
  ElfFile file;
  char *(*demangle)(const char *name, char *buffer, size_t *length, int *status);
  Arena scratch;
  VEC(Placed) placed;
  VEC(CoveredFunction *) forwarders;
  Map arguments; // by the hash of a pass's class, its name in a pipeline
} Reader;

static const char *without_noise(Arena *arena, const char *name, size_t length) {
  static const char *const noise[] = {"(anonymous namespace)::", "mlir::"};
  Text text = {.arena = arena};
  for (const char *end = name + length; name < end;) {
    size_t skipped = 0;
    for (size_t i = 0; i < COUNT_OF(noise) && !skipped; i++)
      skipped = strncmp(name, noise[i], strlen(noise[i])) == 0 ? strlen(noise[i]) : 0;
    if (!skipped)
      text_add_char(&text, *name++);
    name += skipped;
  }
  return text_string(&text);
}

// NULL unless the symbol is this method itself, and not a lambda or a template that names it.
static const char *class_of(Reader *r, const char *symbol, const char *method) {
  char *plain = r->demangle(symbol, NULL, NULL, &(int){0});
  const char *class = NULL;
  int depth = 0;
  for (const char *at = plain; at && *at && !class; at++) {
    depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
    if (!depth && *at == ' ')
      break;
    if (!depth && strncmp(at, method, strlen(method)) == 0)
      class = without_noise(&r->coverage->arena, plain, (size_t)(at - plain));
  }
  free(plain);
  return class;
}

static bool is_forwarder(const char *class) {
  size_t length = strcspn(class, "<");
  for (size_t i = 0; i < COUNT_OF(forwarders); i++)
    if (strlen(forwarders[i]) == length && strncmp(class, forwarders[i], length) == 0)
      return true;
  return false;
}

static uint64_t hash_of(const char *string) {
  return hash_bytes(string, strlen(string));
}

// What the first `lea REGISTER, [rip + distance]` near the start of a function gives, or 0.
static uint64_t first_address_taken(const Reader *r, uint64_t address, uint64_t size) {
  enum { LEA_SIZE = 7, NEAR = 128 };
  size = min_u64(size, NEAR);
  const uint8_t *code = elf_file_at(&r->file, address, size);
  for (uint64_t at = 0; code && at + LEA_SIZE <= size; at++) {
    if ((code[at] & 0xfb) != 0x48 || code[at + 1] != 0x8d || (code[at + 2] & 0xc7) != 0x05)
      continue;
    int32_t distance;
    memcpy(&distance, code + at + 3, sizeof distance);
    return address + at + LEA_SIZE + distance;
  }
  return 0;
}

// An optimized getArgument only loads the address of the name.
static const char *argument_of(Reader *r, const Elf64_Sym *symbol) {
  enum { LONGEST_NAME = 100 };
  uint64_t address = first_address_taken(r, symbol->st_value, symbol->st_size);
  const char *name = address ? elf_file_at(&r->file, address, LONGEST_NAME) : NULL;
  if (!name || !memchr(name, 0, LONGEST_NAME) || !*name ||
      name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_")])
    return NULL;
  return arena_printf(&r->coverage->arena, "%s", name);
}

// The method is the pass's own, or that of its generated base, as in `CSEBase<CSE>`.
static void note_argument(Reader *r, const char *class, const Elf64_Sym *symbol) {
  const char *argument = argument_of(r, symbol), *inner = strchr(class, '<');
  if (!argument)
    return;
  *map_slot(&r->scratch, &r->arguments, hash_of(class)) = (uintptr_t)argument;
  if (inner)
    *map_slot(&r->scratch, &r->arguments, hash_bytes(inner + 1, strlen(inner) - 2)) =
        (uintptr_t)argument;
}

static void add_landmark(Reader *r, FunctionRole role, const char *class, uint64_t address) {
  Coverage *coverage = r->coverage;
  const CoveredBinary *binary = &coverage->map->binaries[r->binary];
  CoveredFunction *function =
      part_function_at(binary, coverage->parts[r->binary], address - binary->code_address);
  if (!function || function->role)
    return;
  if (role == FUNCTION_PATTERN && is_forwarder(class)) {
    VEC_PUSH(&r->scratch, &r->forwarders, function);
    return;
  }
  function->role = role;
  VEC_PUSH(&coverage->arena, &coverage->landmarks,
           (Landmark){function, r->binary, class, .file = ""});
}

static void read_function(Reader *r, const Elf64_Sym *symbol, const char *name) {
  for (size_t i = 0; i < COUNT_OF(methods); i++) {
    const char *class =
        strstr(name, methods[i].mangled) ? class_of(r, name, methods[i].plain) : NULL;
    if (class && methods[i].role)
      add_landmark(r, methods[i].role, class, symbol->st_value);
    else if (class)
      note_argument(r, class, symbol);
  }
}

static void read_symbols(Reader *r, const Elf64_Shdr *table) {
  const Elf64_Sym *symbols = elf_file_range(&r->file, table->sh_offset, table->sh_size);
  const char *file = "";
  for (size_t i = 0; symbols && i < table->sh_size / sizeof *symbols; i++) {
    const Elf64_Sym *symbol = &symbols[i];
    int type = ELF64_ST_TYPE(symbol->st_info);
    const char *name = type == STT_FILE || type == STT_FUNC
                           ? elf_file_string(&r->file, table->sh_link, symbol->st_name)
                           : NULL;
    if (name && type == STT_FILE)
      file = arena_printf(&r->coverage->arena, "%s", name);
    // A dot marks a piece or a copy of a function.
    if (!name || type == STT_FILE || strncmp(name, "_ZN", 3) != 0 || strchr(name, '.'))
      continue;
    // Linkers also list hidden symbols there, under whatever file came last.
    if (*file && ELF64_ST_BIND(symbol->st_info) == STB_LOCAL && strstr(name, "_GLOBAL__N_"))
      VEC_PUSH(&r->scratch, &r->placed, (Placed){symbol->st_value, file});
    read_function(r, symbol, name);
  }
}

static int by_address(const void *a, const void *b) {
  uint64_t left = ((const Placed *)a)->address, right = ((const Placed *)b)->address;
  return (left > right) - (left < right);
}

// The code of one source file lies together.
static const char *file_at(const Reader *r, uint64_t address) {
  uint32_t low = 0, high = r->placed.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (r->placed.at[middle].address < address)
      low = middle + 1;
    else
      high = middle;
  }
  if (low == r->placed.count)
    return "";
  const Placed *next = &r->placed.at[low];
  return next->address == address || (low && next[-1].file == next->file) ? next->file : "";
}

static void name_landmarks(Reader *r, uint32_t first) {
  Coverage *coverage = r->coverage;
  if (r->placed.count)
    qsort(r->placed.at, r->placed.count, sizeof(Placed), by_address);
  for (uint32_t i = first; i < coverage->landmarks.count; i++) {
    Landmark *landmark = &coverage->landmarks.at[i];
    landmark->file =
        file_at(r, coverage->map->binaries[r->binary].code_address + landmark->function->start);
    uint64_t argument = map_get(&r->arguments, hash_of(landmark->name));
    if (argument && landmark->function->role == FUNCTION_PASS)
      landmark->name = (const char *)argument; // NOLINT(performance-no-int-to-ptr)
  }
}

// A forwarder with a copy of a pattern first compares what it would call with that pattern.
static void add_copies(Reader *r, uint32_t first) {
  Coverage *coverage = r->coverage;
  uint64_t code_address = coverage->map->binaries[r->binary].code_address;
  Map patterns = {0}; // by address, 1 + the index
  for (uint32_t i = first; i < coverage->landmarks.count; i++)
    if (coverage->landmarks.at[i].function->role == FUNCTION_PATTERN)
      *map_slot(&r->scratch, &patterns, code_address + coverage->landmarks.at[i].function->start) =
          i + 1;
  for (uint32_t i = 0; i < r->forwarders.count; i++) {
    CoveredFunction *forwarder = r->forwarders.at[i];
    uint64_t pattern = map_get(
        &patterns, first_address_taken(r, code_address + forwarder->start, forwarder->size));
    if (!pattern)
      continue;
    Landmark copy = coverage->landmarks.at[pattern - 1];
    forwarder->role = FUNCTION_PATTERN;
    copy.function = forwarder;
    copy.is_copy = true;
    VEC_PUSH(&coverage->arena, &coverage->landmarks, copy);
  }
}

void landmarks_find(Coverage *coverage, uint32_t binary) {
  Reader r = {.coverage = coverage, .binary = binary};
  if (!elf_file_open(&r.file, coverage->map->binaries[binary].path))
    return;
  const Elf64_Shdr *table = elf_file_section(&r.file, ".symtab");
  // Linking it would slow the start of every command.
  void *library = table ? dlopen("libstdc++.so.6", RTLD_LAZY) : NULL;
  if (library && (r.demangle = dlsym(library, "__cxa_demangle"))) {
    uint32_t first = coverage->landmarks.count;
    read_symbols(&r, table);
    name_landmarks(&r, first);
    add_copies(&r, first);
  }
  elf_file_close(&r.file);
  arena_destroy(&r.scratch);
}

// A pattern belongs to the pass in which it fired or was tried. One that never was belongs to the
// pass of its source file, if the file has only one, or else to that of another pattern there.
const char **landmarks_passes(const Coverage *coverage, Arena *arena) {
  enum { SEVERAL = UINT32_MAX };
  const Landmark *all = coverage->landmarks.at;
  uint32_t count = coverage->landmarks.count;
  const char **passes = ARENA_ARRAY(arena, const char *, count);
  Map by_place = {0}, by_file = {0}, by_neighbour = {0}; // 1 + the index of a pass
  for (uint32_t i = 0; i < count; i++) {
    if (all[i].function->role != FUNCTION_PASS)
      continue;
    *map_slot(arena, &by_place, (all[i].binary + 1ULL) << 32 | all[i].function->start) = i + 1;
    uint64_t *of_file = map_slot(arena, &by_file, hash_of(all[i].file));
    *of_file = *of_file ? SEVERAL : i + 1;
  }
  for (uint32_t i = 0; i < count; i++) {
    const CoveredFunction *function = all[i].function;
    uint64_t pass =
        map_get(&by_place, (uint64_t)function->pass_binary << 32 | function->pass_start);
    pass = landmark_reach(&all[i]) ? pass : 0;
    passes[i] = pass ? all[pass - 1].name : "";
    if (pass)
      *map_slot(arena, &by_neighbour, hash_of(all[i].file)) = pass;
  }
  for (uint32_t i = 0; i < count; i++) {
    if (*passes[i] || !*all[i].file || all[i].function->role != FUNCTION_PATTERN)
      continue;
    uint64_t pass = map_get(&by_file, hash_of(all[i].file));
    pass = pass && pass != SEVERAL ? pass : map_get(&by_neighbour, hash_of(all[i].file));
    passes[i] = pass ? all[pass - 1].name : "";
  }
  return passes;
}
