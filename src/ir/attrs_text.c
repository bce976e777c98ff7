// The text of the attributes that are written as `name=value`.
#include "src/ir/print.h"

static const struct {
  const char *name;
  uint32_t bit;
  bool optional; // left out when it is 0
} attr_names[] = {
    {"combine", ATTR_COMBINE, false}, {"axis", ATTR_AXIS, false},   {"index", ATTR_INDEX, false},
    {"layout", ATTR_LAYOUT, true},    {"code", ATTR_CODE, true},    {"channel", ATTR_CHANNEL, true},
    {"perm", ATTR_PERM, false},       {"steps", ATTR_STEPS, false},
};

void attrs_print(Text *out, OpKind kind, const Attrs *attrs, uint32_t rank) {
  for (size_t i = 0; i < COUNT_OF(attr_names); i++) {
    uint32_t bit = attr_names[i].bit;
    if (!(op_table[kind].attrs & bit) || (attr_names[i].optional && !attrs->number))
      continue;
    text_add_char(out, ' ');
    text_add(out, attr_names[i].name);
    text_add_char(out, '=');
    if (bit == ATTR_COMBINE) {
      text_add(out, attrs->combine < OP_KIND_COUNT ? op_table[attrs->combine].name : "?");
    } else if (bit & (ATTR_PERM | ATTR_STEPS)) {
      text_add_char(out, '[');
      for (uint32_t axis = 0; axis < rank; axis++) {
        text_add(out, axis ? ", " : "");
        text_add_uint(out, attrs->perm[axis]);
      }
      text_add_char(out, ']');
    } else {
      text_add_uint(out, attrs->number);
    }
  }
}

void attrs_print_names(Text *out, OpKind kind) {
  const char *separator = "";
  for (size_t i = 0; i < COUNT_OF(attr_names); i++) {
    if (op_table[kind].attrs & attr_names[i].bit) {
      text_printf(out, attr_names[i].optional ? "%s[%s=]" : "%s%s=", separator, attr_names[i].name);
      separator = " ";
    }
  }
}

// Returns the number of entries if the value is a list, else 0.
static uint32_t parse_value(Scanner *s, uint32_t bit, const char *name, Attrs *attrs) {
  uint32_t count = 0;
  if (bit == ATTR_COMBINE) {
    Word op = scan_word(s);
    attrs->combine = op_kind_named(op);
    if (attrs->combine == OP_KIND_COUNT)
      scan_fail(s, op.chars, "expected the name of an op, such as add");
  } else if (bit & (ATTR_PERM | ATTR_STEPS)) {
    scan_expect(s, '[');
    do {
      if (count == MAX_RANK)
        scan_fail(s, s->at, "%s has one entry for each axis", name);
      attrs->perm[count++] = (uint8_t)scan_count(s, UINT8_MAX, name);
    } while (scan_accept(s, ','));
    scan_expect(s, ']');
  } else {
    attrs->number = scan_count(s, UINT64_MAX, name);
  }
  return count;
}

uint32_t attrs_parse(Scanner *s, OpKind kind, Attrs *attrs) {
  uint32_t missing = op_table[kind].attrs, entries = 0;
  for (;;) {
    Word name = scan_word(s);
    if (!name.length || !scan_accept(s, '=')) {
      s->at = name.chars;
      break;
    }
    size_t i = 0;
    while (i < COUNT_OF(attr_names) && !word_is(name, attr_names[i].name))
      i++;
    if (i == COUNT_OF(attr_names) || !(op_table[kind].attrs & attr_names[i].bit))
      scan_fail(s, name.chars, "%s has no attribute '%.*s'", op_table[kind].name, WORD_ARGS(name));
    if (!(missing & attr_names[i].bit))
      scan_fail(s, name.chars, "%s is given twice", attr_names[i].name);
    missing &= ~attr_names[i].bit;
    entries += parse_value(s, attr_names[i].bit, attr_names[i].name, attrs);
  }
  for (size_t i = 0; missing && i < COUNT_OF(attr_names); i++)
    if (missing & attr_names[i].bit && !attr_names[i].optional)
      scan_fail(s, s->at, "%s needs the attribute %s=", op_table[kind].name, attr_names[i].name);
  return entries;
}
