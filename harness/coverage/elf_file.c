#include "harness/coverage/elf_file.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool elf_file_open(ElfFile *file, const char *path) {
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return false;
  struct stat status;
  void *bytes = fstat(fd, &status) == 0
                    ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0)
                    : MAP_FAILED;
  close(fd);
  if (bytes == MAP_FAILED)
    return false;
  *file = (ElfFile){.bytes = bytes, .size = (size_t)status.st_size};
  const Elf64_Ehdr *header = elf_file_range(file, 0, sizeof *header);
  if (!header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
      header->e_ident[EI_CLASS] != ELFCLASS64) {
    elf_file_close(file);
    return false;
  }
  file->segments = elf_file_range(file, header->e_phoff, header->e_phnum * sizeof(Elf64_Phdr));
  file->sections = elf_file_range(file, header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr));
  file->segment_count = file->segments ? header->e_phnum : 0;
  file->section_count = file->sections ? header->e_shnum : 0;
  return true;
}

void elf_file_close(ElfFile *file) {
  munmap((void *)file->bytes, file->size);
}

const void *elf_file_range(const ElfFile *file, uint64_t offset, uint64_t size) {
  return offset <= file->size && size <= file->size - offset ? file->bytes + offset : NULL;
}

const void *elf_file_at(const ElfFile *file, uint64_t address, uint64_t size) {
  for (uint32_t i = 0; i < file->segment_count; i++) {
    const Elf64_Phdr *segment = &file->segments[i];
    uint64_t place = address - segment->p_vaddr;
    if (segment->p_type == PT_LOAD && place < segment->p_filesz &&
        size <= segment->p_filesz - place)
      return elf_file_range(file, segment->p_offset + place, size);
  }
  return NULL;
}

const Elf64_Phdr *elf_file_segment(const ElfFile *file, uint32_t type) {
  for (uint32_t i = 0; i < file->segment_count; i++)
    if (file->segments[i].p_type == type)
      return &file->segments[i];
  return NULL;
}

const Elf64_Shdr *elf_file_section(const ElfFile *file, const char *name) {
  uint32_t names = ((const Elf64_Ehdr *)file->bytes)->e_shstrndx;
  for (uint32_t i = 0; i < file->section_count; i++) {
    const char *own = elf_file_string(file, names, file->sections[i].sh_name);
    if (own && strcmp(own, name) == 0)
      return &file->sections[i];
  }
  return NULL;
}

const char *elf_file_string(const ElfFile *file, uint32_t table, uint32_t place) {
  if (table >= file->section_count)
    return NULL;
  const Elf64_Shdr *section = &file->sections[table];
  const char *chars = elf_file_range(file, section->sh_offset, section->sh_size);
  return chars && place < section->sh_size && !chars[section->sh_size - 1] ? chars + place : NULL;
}
