// A sighting on a socket: the struct, the sizes of its texts, and the texts.
#include "harness/campaign/worker.h"
#include "src/support/file.h"

bool sighting_send(int socket, const Sighting *sighting) {
  size_t sizes[SIGHTING_TEXT_COUNT];
  for (int i = 0; i < SIGHTING_TEXT_COUNT; i++)
    sizes[i] = sighting->texts[i] ? strlen(sighting->texts[i]) + 1 : 0;
  bool sent =
      fd_write_all(socket, sighting, sizeof *sighting) && fd_write_all(socket, sizes, sizeof sizes);
  for (int i = 0; i < SIGHTING_TEXT_COUNT && sent; i++)
    sent = !sizes[i] || fd_write_all(socket, sighting->texts[i], sizes[i]);
  return sent;
}

bool sighting_receive(int socket, Arena *arena, Sighting *sighting) {
  size_t sizes[SIGHTING_TEXT_COUNT];
  if (!fd_read_all(socket, sighting, sizeof *sighting) || !fd_read_all(socket, sizes, sizeof sizes))
    return false;
  for (int i = 0; i < SIGHTING_TEXT_COUNT; i++) {
    if (sizes[i] > MAX_FILE_BYTES)
      return false;
    char *text = sizes[i] ? arena_alloc(arena, sizes[i]) : NULL;
    if (text && !fd_read_all(socket, text, sizes[i]))
      return false;
    sighting->texts[i] = text;
  }
  return true;
}
