// LLVM names each frame of a crash with dladdr, which goes through all symbols of a library. That
// costs far more than the rest of the run, so the copies of a server share their answers.
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>

enum { FRAME_COUNT = 1 << 14, MOST_PROBES = 8 };

typedef struct Frame {
  const void *_Atomic address;
  atomic_bool is_ready;
  Dl_info info;
} Frame;

static Frame *frames;
static unsigned long long loads_at_start;
static int (*own_dladdr)(const void *address, Dl_info *info);

static int note_loads(struct dl_phdr_info *object, size_t size, void *loads) {
  (void)size;
  *(unsigned long long *)loads = object->dlpi_adds;
  return 1;
}

static unsigned long long count_loads(void) {
  unsigned long long loads = 0;
  dl_iterate_phdr(note_loads, &loads);
  return loads;
}

// The first stack trace would load the unwinder.
__attribute__((constructor)) static void share_frames(void) {
  backtrace(&(void *){NULL}, 1);
  void *shared = mmap(NULL, FRAME_COUNT * sizeof(Frame), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  frames = shared == MAP_FAILED ? NULL : shared;
  loads_at_start = count_loads();
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int dladdr(const void *address, Dl_info *info) {
  Frame *vacant = NULL;
  // A library that one copy has loaded for itself may lie where another has something else.
  bool shares = frames && count_loads() == loads_at_start;
  for (uintptr_t i = 0; shares && !vacant && i < MOST_PROBES; i++) {
    Frame *frame = &frames[((uintptr_t)address + i) % FRAME_COUNT];
    if (frame->is_ready && frame->address == address) {
      *info = frame->info;
      return 1;
    }
    if (atomic_compare_exchange_strong(&frame->address, &(const void *){NULL}, address))
      vacant = frame;
  }
  if (!own_dladdr)
    own_dladdr = (int (*)(const void *, Dl_info *))dlsym(RTLD_NEXT, "dladdr");
  int is_found = own_dladdr(address, info);
  if (is_found && vacant) {
    vacant->info = *info;
    vacant->is_ready = true;
  }
  return is_found;
}
