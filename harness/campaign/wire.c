// A hit on a socket: the struct, the sizes of its texts, and the texts.
#include "harness/campaign/worker.h"
#include "src/support/file.h"

bool hit_send(int socket, const Hit *hit) {
  size_t sizes[HIT_TEXT_COUNT];
  for (int i = 0; i < HIT_TEXT_COUNT; i++)
    sizes[i] = hit->texts[i] ? strlen(hit->texts[i]) + 1 : 0;
  bool sent = fd_write_all(socket, hit, sizeof *hit) && fd_write_all(socket, sizes, sizeof sizes);
  for (int i = 0; i < HIT_TEXT_COUNT && sent; i++)
    sent = !sizes[i] || fd_write_all(socket, hit->texts[i], sizes[i]);
  return sent;
}

bool hit_receive(int socket, Arena *arena, Hit *hit) {
  size_t sizes[HIT_TEXT_COUNT];
  if (!fd_read_all(socket, hit, sizeof *hit) || !fd_read_all(socket, sizes, sizeof sizes))
    return false;
  for (int i = 0; i < HIT_TEXT_COUNT; i++) {
    if (sizes[i] > MAX_FILE_BYTES)
      return false;
    char *text = sizes[i] ? arena_alloc(arena, sizes[i]) : NULL;
    if (text && !fd_read_all(socket, text, sizes[i]))
      return false;
    hit->texts[i] = text;
  }
  return true;
}
