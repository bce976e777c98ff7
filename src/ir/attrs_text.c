// The text of the attributes that are written as `name=value`.
#include "src/ir/hazard.h"
#include "src/ir/print.h"

// Any op may have flags, so they have no bit in the op table.
enum { ATTR_FLAGS = 1 << 30 };

typedef struct AttrName {
  const char *name;
  uint32_t bit;
  bool optional;        // left out when it has its default
  size_t window_offset; // of a list of the Window
} AttrName;

static const AttrName attr_names[] = {
    {"combine", ATTR_COMBINE, false, 0},
    {"axis", ATTR_AXIS, false, 0},
    {"index", ATTR_INDEX, false, 0},
    {"layout", ATTR_LAYOUT, true, 0},
    {"code", ATTR_CODE, true, 0},
    {"channel", ATTR_CHANNEL, true, 0},
    {"perm", ATTR_PERM, false, 0},
    {"steps", ATTR_STEPS, false, 0},
    {"block", ATTR_BLOCK, false, 0},
    {"hazard", ATTR_HAZARD, false, 0},
    {"window", ATTR_WINDOW, true, offsetof(Window, size)},
    {"strides", ATTR_STRIDES, true, offsetof(Window, stride)},
    {"dilations", ATTR_DILATIONS, true, offsetof(Window, dilation)},
    {"low", ATTR_LOW, true, offsetof(Window, low)},
    {"high", ATTR_HIGH, true, offsetof(Window, high)},
    {"flags", ATTR_FLAGS, true, 0},
};

static int32_t *window_list(const Window *window, const AttrName *attr) {
  return (int32_t *)((const char *)window + attr->window_offset);
}

static bool has_default(const AttrName *attr, const Attrs *attrs) {
  if (!(attr->bit & ATTRS_OF_WINDOW))
    return attr->bit == ATTR_FLAGS ? !attrs->flags : !attrs->number;
  Window usual = window_default();
  return !attrs->window || memcmp(window_list(attrs->window, attr), window_list(&usual, attr),
                                  sizeof usual.size) == 0;
}

static void print_value(Text *out, const AttrName *attr, const Attrs *attrs, uint32_t rank) {
  if (attr->bit == ATTR_COMBINE) {
    text_add(out, attrs->combine < OP_KIND_COUNT ? op_table[attrs->combine].name : "?");
  } else if (attr->bit == ATTR_HAZARD) {
    text_add(out, attrs->hazard < HAZARD_COUNT ? hazard_name((HazardIndex)attrs->hazard) : "?");
  } else if (attr->bit == ATTR_FLAGS) {
    for (uint32_t flag = 0, printed = 0; flag < FLAG_COUNT; flag++)
      if (attrs->flags >> flag & 1)
        text_printf(out, "%s%s", printed++ ? ", " : "[", flag_table[flag].name);
    text_add_char(out, ']');
  } else if (attr->bit & (ATTR_PERM | ATTR_STEPS | ATTRS_OF_WINDOW)) {
    text_add_char(out, '[');
    for (uint32_t axis = 0; axis < rank; axis++) {
      text_add(out, axis ? ", " : "");
      text_add_int(out, attr->bit & ATTRS_OF_WINDOW ? window_list(attrs->window, attr)[axis]
                                                    : attrs->perm[axis]);
    }
    text_add_char(out, ']');
  } else {
    text_add_uint(out, attrs->number);
  }
}

void attrs_print(Text *out, OpKind kind, const Attrs *attrs, uint32_t rank) {
  uint32_t present = op_table[kind].attrs | (attrs->flags ? ATTR_FLAGS : 0);
  for (const AttrName *attr = attr_names; present && attr < attr_names + COUNT_OF(attr_names);
       attr++) {
    if (!(present & attr->bit) || (attr->optional && has_default(attr, attrs)))
      continue;
    text_add_char(out, ' ');
    text_add(out, attr->name);
    text_add_char(out, '=');
    print_value(out, attr, attrs, rank);
  }
}

void attrs_print_names(Text *out, OpKind kind) {
  for (size_t i = 0; i < COUNT_OF(attr_names); i++)
    if (op_table[kind].attrs & attr_names[i].bit)
      text_printf(out, attr_names[i].optional ? " [%s=]" : " %s=", attr_names[i].name);
}

static HazardIndex parse_hazard(Scanner *s) {
  scan_peek(s);
  Word name = {s->at, strspn(s->at, "abcdefghijklmnopqrstuvwxyz-")};
  s->at += name.length;
  for (HazardIndex hazard = 0; hazard < HAZARD_COUNT; hazard++)
    if (word_is(name, hazard_name(hazard)))
      return hazard;
  scan_fail(s, name.chars, "expected the name of a hazard, such as precondition");
}

static Flags parse_flag(Scanner *s) {
  Word name = scan_word(s);
  for (uint32_t flag = 0; flag < FLAG_COUNT; flag++)
    if (word_is(name, flag_table[flag].name))
      return 1 << flag;
  scan_fail(s, name.chars, "expected the name of a flag, such as nsw");
}

// Returns the number of entries, if there is one for each axis.
static uint32_t parse_list(Scanner *s, const AttrName *attr, Attrs *attrs) {
  uint32_t count = 0;
  scan_expect(s, '[');
  if (scan_accept(s, ']'))
    return 0;
  do {
    if (count == MAX_RANK)
      scan_fail(s, s->at, "%s has one entry for each axis", attr->name);
    if (attr->bit == ATTR_FLAGS) {
      attrs->flags |= parse_flag(s);
    } else if (attr->bit & ATTRS_OF_WINDOW) {
      int32_t sign = scan_accept(s, '-') ? -1 : 1;
      window_list(attrs->window, attr)[count++] =
          sign * (int32_t)scan_count(s, MAX_ARRAY_CELLS, attr->name);
    } else {
      attrs->perm[count++] = (uint8_t)scan_count(s, UINT8_MAX, attr->name);
    }
  } while (scan_accept(s, ','));
  scan_expect(s, ']');
  return count;
}

static uint32_t parse_value(Scanner *s, const AttrName *attr, Attrs *attrs) {
  if (attr->bit & (ATTR_PERM | ATTR_STEPS | ATTRS_OF_WINDOW | ATTR_FLAGS))
    return parse_list(s, attr, attrs);
  if (attr->bit == ATTR_COMBINE) {
    Word op = scan_word(s);
    attrs->combine = op_kind_named(op);
    if (attrs->combine == OP_KIND_COUNT)
      scan_fail(s, op.chars, "expected the name of an op, such as add");
  } else {
    attrs->number =
        attr->bit == ATTR_HAZARD ? parse_hazard(s) : scan_count(s, UINT64_MAX, attr->name);
  }
  return 0;
}

uint32_t attrs_parse(Scanner *s, Arena *arena, OpKind kind, Attrs *attrs) {
  uint32_t known = op_table[kind].attrs | ATTR_FLAGS, missing = known, entries = 0;
  if (known & ATTRS_OF_WINDOW) {
    Window usual = window_default();
    attrs->window = arena_copy(arena, &usual, sizeof usual);
  }
  for (;;) {
    Word name = scan_word(s);
    if (!name.length || !scan_accept(s, '=')) {
      s->at = name.chars;
      break;
    }
    size_t i = 0;
    while (i < COUNT_OF(attr_names) && !word_is(name, attr_names[i].name))
      i++;
    if (i == COUNT_OF(attr_names) || !(known & attr_names[i].bit))
      scan_fail(s, name.chars, "%s has no attribute '%.*s'", op_table[kind].name, WORD_ARGS(name));
    if (!(missing & attr_names[i].bit))
      scan_fail(s, name.chars, "%s is given twice", attr_names[i].name);
    missing &= ~attr_names[i].bit;
    uint32_t count = parse_value(s, &attr_names[i], attrs);
    if (count && entries && count != entries)
      scan_fail(s, name.chars, "%s has one entry for each axis", attr_names[i].name);
    entries = count ? count : entries;
  }
  for (size_t i = 0; i < COUNT_OF(attr_names); i++)
    if (missing & attr_names[i].bit && !attr_names[i].optional)
      scan_fail(s, s->at, "%s needs the attribute %s=", op_table[kind].name, attr_names[i].name);
  return entries;
}
