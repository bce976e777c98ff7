#include "harness/store/printable.h"

#include "src/support/text.h"

// The length of the character at `at`, or 0 if it is not one to print.
static size_t printable_length(const unsigned char *at) {
  if (at[0] < 0x80)
    return (at[0] >= ' ' && at[0] != 0x7f) || at[0] == '\n' || at[0] == '\t';
  if (at[0] < 0xc2 || at[0] > 0xf4)
    return 0;
  size_t length = at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
  uint32_t code = at[0] & (0x7fU >> length);
  for (size_t i = 1; i < length; i++) {
    if ((at[i] & 0xc0) != 0x80)
      return 0;
    code = code << 6 | (at[i] & 0x3fU);
  }
  static const uint32_t least[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
  bool surrogate = code >= 0xd800 && code <= 0xdfff;
  bool barred_from_xml = code == 0xfffe || code == 0xffff;
  return code < least[length] || code > 0x10ffff || surrogate || barred_from_xml ? 0 : length;
}

static const char *skip_printable(const char *at) {
  for (size_t length; (length = printable_length((const unsigned char *)at));)
    at += length;
  return at;
}

const char *printable(Arena *arena, const char *text) {
  if (!text || !*skip_printable(text))
    return text;
  Text out = {.arena = arena};
  for (;;) {
    const char *end = skip_printable(text);
    text_add_chars(&out, text, (size_t)(end - text));
    if (!*end)
      return text_string(&out);
    text_printf(&out, "\\x%02x", (unsigned char)*end);
    text = end + 1;
  }
}
