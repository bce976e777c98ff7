// Whether an x86 processor has a feature, by glibc's name for it and by the compiler's.
#ifndef VM_X86_H
#define VM_X86_H

// The compiler's test asks the processor again in every process, and in a virtual machine that
// takes a tenth of a short command's time. From 2.34 on, glibc shares the answers that it already
// has.
#include <features.h>
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 34
#include <sys/platform/x86.h>
#define X86_HAS(glibc_name, compiler_name) x86_cpu_active(x86_cpu_##glibc_name)
#else
#define X86_HAS(glibc_name, compiler_name) __builtin_cpu_supports(compiler_name)
#endif

#endif
