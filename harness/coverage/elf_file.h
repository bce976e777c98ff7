// A 64-bit ELF file, mapped for reading. It calls no allocator, since it also runs in the compiler.
#ifndef COVERAGE_ELF_FILE_H
#define COVERAGE_ELF_FILE_H

#include "src/support/base.h"

#include <elf.h>

typedef struct ElfFile {
  const uint8_t *bytes;
  size_t size;
  const Elf64_Phdr *segments;
  const Elf64_Shdr *sections;
  uint32_t segment_count, section_count;
} ElfFile;

bool elf_file_open(ElfFile *file, const char *path);
void elf_file_close(ElfFile *file);

// These give NULL for what the file does not have.
const void *elf_file_range(const ElfFile *file, uint64_t offset, uint64_t size);
// The bytes that are loaded at an address.
const void *elf_file_at(const ElfFile *file, uint64_t address, uint64_t size);
const Elf64_Phdr *elf_file_segment(const ElfFile *file, uint32_t type);
const Elf64_Shdr *elf_file_section(const ElfFile *file, const char *name);
// The string at this place of a string table.
const char *elf_file_string(const ElfFile *file, uint32_t table, uint32_t place);

#endif
