// Finds the binaries of the compiler. The first process to meet one copies its code into the map,
// with a breakpoint at the start of each function.
#include "harness/coverage/preload/probe.h"

#include <fcntl.h>
#include <link.h>
#include <linux/mman.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };

static uint64_t whole_pages(uint64_t size) {
  return (size + PAGE - 1) / PAGE * PAGE;
}

// .eh_frame_hdr as linkers write it; stripping keeps it. Its offsets count from its own address.
typedef struct FrameIndex {
  uint8_t encodings[4];
  int32_t frames;
  uint32_t count;
  struct {
    int32_t start, frame;
  } entries[];
} FrameIndex;

typedef struct Frame {
  uint32_t length, common;
  int32_t start; // counts from its own address
  uint32_t size;
} Frame;

static const FrameIndex *find_frames(const ElfFile *file, uint64_t *address) {
  static const uint8_t usual_encodings[4] = {1, 0x1b, 0x03, 0x3b};
  const Elf64_Phdr *segment = elf_file_segment(file, PT_GNU_EH_FRAME);
  const FrameIndex *index = segment ? elf_file_at(file, segment->p_vaddr, sizeof *index) : NULL;
  if (!index || memcmp(index->encodings, usual_encodings, sizeof usual_encodings) != 0 ||
      !index->count)
    return NULL;
  *address = segment->p_vaddr;
  return elf_file_at(file, *address, sizeof *index + index->count * sizeof *index->entries);
}

// 0 if the frame is in another encoding.
static uint32_t function_size(const ElfFile *file, uint64_t frame_address, uint64_t start) {
  const Frame *frame = elf_file_at(file, frame_address, sizeof *frame);
  return frame && frame_address + offsetof(Frame, start) + frame->start == start ? frame->size : 0;
}

static bool is_of_compiler(const ElfFile *file, const char *path) {
  // LLVM is large, and says little about a pass.
  const char *name = basename(path);
  if (strncmp(name, "libLLVM", strlen("libLLVM")) == 0 || strstr(name, "passfuzz_"))
    return false;
  for (uint32_t i = 0; i < TELLTALE_COUNT; i++) {
    const char *telltale = probe.map->telltales[i];
    if (*telltale && memmem(file->bytes, file->size, telltale, strlen(telltale)))
      return true;
  }
  return false;
}

// The pages of the largest segment of code, from its first function to its last.
static void find_code(CoveredBinary *binary, const ElfFile *file, const FrameIndex *index,
                      uint64_t index_address) {
  const Elf64_Phdr *code = NULL;
  for (const Elf64_Phdr *s = file->segments; s < file->segments + file->segment_count; s++)
    if (s->p_type == PT_LOAD && s->p_flags == (PF_R | PF_X) &&
        (!code || s->p_filesz > code->p_filesz))
      code = s;
  if (!code || code->p_filesz > INT32_MAX)
    return;
  uint64_t last = index_address + index->entries[index->count - 1].start;
  last += function_size(file, index_address + index->entries[index->count - 1].frame, last);
  uint64_t start = max_u64(code->p_vaddr, index_address + index->entries[0].start) / PAGE * PAGE;
  uint64_t end = whole_pages(min_u64(code->p_vaddr + code->p_filesz, last));
  binary->code_address = start;
  binary->code_in_binary = code->p_offset + start - code->p_vaddr;
  if (start < end && elf_file_range(file, binary->code_in_binary, end - start))
    binary->code_size = end - start;
}

static void plant_functions(CoveredBinary *binary, uint8_t *part, const ElfFile *file,
                            const FrameIndex *index, uint64_t index_address) {
  CoveredFunction *functions = part_functions(binary, part);
  for (uint32_t i = 0; i < index->count; i++) {
    uint64_t address = index_address + index->entries[i].start;
    uint64_t start = address - binary->code_address;
    uint32_t size = function_size(file, index_address + index->entries[i].frame, address);
    if (!size || start >= binary->code_size || size > binary->code_size - start)
      continue;
    functions[binary->function_count++] = (CoveredFunction){.start = (uint32_t)start, .size = size};
    part[start] = BREAKPOINT;
  }
}

static uint8_t *map_part(const CoveredBinary *binary, int fd) {
  void *part = mmap(NULL, binary->part_size, PROT_READ | PROT_WRITE, MAP_SHARED, fd,
                    (off_t)binary->part_offset);
  return part == MAP_FAILED ? NULL : part;
}

// Code that the loader has changed differs between processes, and cannot be shared.
static bool has_text_relocations(const ElfFile *file) {
  const Elf64_Phdr *segment = elf_file_segment(file, PT_DYNAMIC);
  const Elf64_Dyn *entries =
      segment ? elf_file_range(file, segment->p_offset, segment->p_filesz) : NULL;
  for (size_t i = 0; entries && i < segment->p_filesz / sizeof *entries; i++)
    if (entries[i].d_tag == DT_TEXTREL ||
        (entries[i].d_tag == DT_FLAGS && (entries[i].d_un.d_val & DF_TEXTREL)))
      return true;
  return false;
}

static void copy_binary(CoveredBinary *binary, const ElfFile *file, int fd) {
  uint64_t index_address;
  const FrameIndex *index = find_frames(file, &index_address);
  if (!index || has_text_relocations(file) || !is_of_compiler(file, binary->path))
    return;
  find_code(binary, file, index, index_address);
  const Elf64_Shdr *counters = elf_file_section(file, "__sancov_cntrs");
  counters = counters ? counters : elf_file_section(file, "__sancov_bools");
  if (counters) {
    binary->counters_address = counters->sh_addr;
    binary->counter_count = counters->sh_size;
  }
  binary->part_offset = max_u64(probe.map->end, whole_pages(sizeof(CoverageMap)));
  binary->part_offset += (binary->code_address - binary->part_offset) % HUGE_PAGE;
  binary->part_size = whole_pages(binary->code_size + index->count * sizeof(CoveredFunction) +
                                  binary->counter_count);
  bool is_copied = binary->code_size &&
                   binary->part_offset + binary->part_size <= COVERAGE_FILE_SIZE &&
                   pwrite(fd, file->bytes + binary->code_in_binary, binary->code_size,
                          (off_t)binary->part_offset) == (ssize_t)binary->code_size;
  probe.map->end = binary->part_offset + (is_copied ? binary->part_size : 0);
  uint8_t *part = is_copied ? map_part(binary, fd) : NULL;
  if (!part) {
    binary->code_size = 0;
    return;
  }
  plant_functions(binary, part, file, index, index_address);
  munmap(part, binary->part_size);
}

static const CoveredBinary *find_binary(const struct stat *status) {
  for (uint32_t i = 0; i < probe.map->binary_count; i++)
    if (probe.map->binaries[i].inode == status->st_ino &&
        probe.map->binaries[i].device == status->st_dev)
      return &probe.map->binaries[i];
  return NULL;
}

// The lock goes with a process that dies, and its binary counts only once it is whole.
static const CoveredBinary *add_binary(const char *path, const struct stat *status, int fd) {
  if (flock(fd, LOCK_EX) != 0)
    return NULL;
  const CoveredBinary *known = find_binary(status);
  if (!known && probe.map->binary_count < MOST_BINARIES) {
    CoveredBinary *binary = &probe.map->binaries[probe.map->binary_count];
    *binary = (CoveredBinary){.device = status->st_dev, .inode = status->st_ino};
    ElfFile file;
    if (realpath(path, binary->path) && elf_file_open(&file, path)) {
      copy_binary(binary, &file, fd);
      elf_file_close(&file);
    }
    probe.map->binary_count++;
    known = binary;
  }
  flock(fd, LOCK_UN);
  return known;
}

static void attach(const CoveredBinary *binary, const char *path, uintptr_t base, int fd) {
  for (uint32_t i = 0; i < probe.attached_count; i++)
    if (probe.attached[i].binary == binary)
      return;
  // A mapping that fails may have removed the code, so one elsewhere shows first that it is
  // allowed.
  void *code = mmap(NULL, binary->code_size, PROT_READ | PROT_EXEC, MAP_SHARED, fd,
                    (off_t)binary->part_offset);
  uint8_t *part = map_part(binary, fd);
  ElfFile file;
  if (code == MAP_FAILED || !part || !elf_file_open(&file, path))
    return;
  uintptr_t running = base + binary->code_address;
  // NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as numbers
  probe.attached[probe.attached_count] =
      (Attached){binary, running, part, file.bytes + binary->code_in_binary,
                 (uint8_t *)(base + binary->counters_address)};
  probe.attached_count++;
  mremap(code, binary->code_size, binary->code_size, MREMAP_MAYMOVE | MREMAP_FIXED,
         (void *)running);
  // In huge pages, a fork takes few faults to map the code again. The kernel may refuse.
  madvise((void *)running, binary->code_size, MADV_COLLAPSE);
  // NOLINTEND(performance-no-int-to-ptr)
}

static int visit(struct dl_phdr_info *info, size_t size, void *fd) {
  (void)size;
  const char *path = *info->dlpi_name ? info->dlpi_name : "/proc/self/exe";
  struct stat status;
  if (stat(path, &status) != 0)
    return 0;
  const CoveredBinary *binary = find_binary(&status);
  binary = binary ? binary : add_binary(path, &status, *(int *)fd);
  if (binary && binary->code_size)
    attach(binary, path, info->dlpi_addr, *(int *)fd);
  return 0;
}

static int count_loads(struct dl_phdr_info *info, size_t size, void *loads) {
  (void)size;
  *(uint64_t *)loads = info->dlpi_adds;
  return 1;
}

void attach_binaries(const char *map_path) {
  static uint64_t loads_seen;
  uint64_t loads = 0;
  dl_iterate_phdr(count_loads, &loads);
  int fd = loads == loads_seen ? -1 : open(map_path, O_RDWR | O_CLOEXEC);
  if (fd < 0)
    return;
  loads_seen = loads;
  dl_iterate_phdr(visit, &fd);
  close(fd);
}
