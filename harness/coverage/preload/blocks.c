// What happens at a breakpoint. Each is lifted when it is first hit, and the first in a function
// plants those of its blocks.
//
// A breakpoint inside an instruction would change what the compiler does. So a function gets more
// than its first only if it decodes to its very end, and each of its jumps lands on an instruction.
#include "harness/coverage/preload/probe.h"

#include <Zydis/Decoder.h>
#include <string.h>
#include <sys/mman.h>
#include <unwind.h>

enum { RETURN = 0xc3, NEAR_JUMP = 0xe9, SHORT_JUMP = 0xeb };
// A pattern's first success nearly always takes a new block, so its results are looked at only for
// so many calls after each of those.
enum { WATCHED_RETURNS = 16 };

// What is known of each byte of a function.
enum { BYTE_INSTRUCTION = 1, BYTE_BLOCK = 2, BYTE_EXIT = 4 };

// Whether the instruction here is a return, or a jump out of the function.
static bool is_exit(const uint8_t *code, uint32_t size, uint32_t at) {
  int32_t distance = 0;
  if (code[at] == NEAR_JUMP)
    memcpy(&distance, code + at + 1, sizeof distance);
  int64_t target = code[at] == NEAR_JUMP    ? (int64_t)at + 5 + distance
                   : code[at] == SHORT_JUMP ? (int64_t)at + 2 + (int8_t)code[at + 1]
                                            : at;
  return code[at] == RETURN || target < 0 || target >= size;
}

static bool decode(const uint8_t *code, uint32_t size, uint8_t *bytes) {
  ZydisDecoder decoder;
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  ZydisDecodedInstruction instruction;
  bool follows_jump = false;
  for (uint32_t at = 0; at < size; at += instruction.length) {
    if (ZYAN_FAILED(
            ZydisDecoderDecodeInstruction(&decoder, NULL, code + at, size - at, &instruction)))
      return false;
    bytes[at] |= BYTE_INSTRUCTION | (is_exit(code, size, at) ? BYTE_EXIT : 0);
    // What follows a jump and its padding may be the target of a jump table.
    if (instruction.mnemonic == ZYDIS_MNEMONIC_NOP || instruction.mnemonic == ZYDIS_MNEMONIC_INT3)
      continue;
    bytes[at] |= follows_jump ? BYTE_BLOCK : 0;
    ZydisInstructionCategory category = instruction.meta.category;
    bool is_jump = category == ZYDIS_CATEGORY_COND_BR || category == ZYDIS_CATEGORY_UNCOND_BR;
    follows_jump = is_jump || category == ZYDIS_CATEGORY_RET;
    if (!is_jump || !instruction.raw.imm[0].is_relative)
      continue;
    int64_t target = (int64_t)at + instruction.length + instruction.raw.imm[0].value.s;
    if (target >= 0 && target < size)
      bytes[target] |= BYTE_BLOCK;
  }
  return !memchr(bytes, BYTE_BLOCK, size);
}

// Plants a breakpoint on each instruction, but the first, that has one of the wanted marks.
static bool plant(const Attached *in, const CoveredFunction *function, uint8_t wanted) {
  uint8_t nearby[4096];
  uint32_t size = function->size;
  uint8_t *bytes = size <= sizeof nearby ? memset(nearby, 0, size)
                                         : mmap(NULL, size, PROT_READ | PROT_WRITE,
                                                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (bytes == MAP_FAILED)
    return false;
  bool is_decoded = decode(in->original + function->start, size, bytes);
  for (uint32_t at = 1; is_decoded && at < size; at++)
    if (bytes[at] & wanted)
      in->part[function->start + at] = BREAKPOINT;
  if (bytes != nearby)
    munmap(bytes, size);
  return is_decoded;
}

static const Attached *attached_at(uintptr_t address) {
  for (uint32_t i = 0; i < probe.attached_count; i++)
    if (address - probe.attached[i].running < probe.attached[i].binary->code_size)
      return &probe.attached[i];
  return NULL;
}

static _Unwind_Reason_Code note_pass(struct _Unwind_Context *frame, void *pattern) {
  uintptr_t call = _Unwind_GetIP(frame) - 1;
  const Attached *in = attached_at(call);
  const CoveredFunction *caller =
      in ? part_function_at(in->binary, in->part, call - in->running) : NULL;
  if (!caller || caller->role != FUNCTION_PASS)
    return _URC_NO_REASON;
  ((CoveredFunction *)pattern)->pass_start = caller->start;
  ((CoveredFunction *)pattern)->pass_binary = (uint16_t)(in->binary - probe.map->binaries + 1);
  return _URC_END_OF_STACK;
}

static void raise_reach(CoveredFunction *pattern, Reach reach) {
  if (pattern->reach >= reach)
    return;
  pattern->reach = reach;
  _Unwind_Backtrace(note_pass, pattern);
}

// Tells whether the breakpoint stays, in which case the return has been carried out.
static bool take_exit(CoveredFunction *pattern, uint8_t opcode, greg_t *registers) {
  pattern->has_left = true;
  if (opcode != RETURN || (uint8_t)registers[REG_RAX]) {
    raise_reach(pattern, opcode == RETURN ? REACH_FIRED : REACH_HANDED_ON);
    return false;
  }
  if (pattern->returns_left <= 0 || --pattern->returns_left <= 0)
    return false;
  registers[REG_RIP] = *(const greg_t *)registers[REG_RSP]; // NOLINT(performance-no-int-to-ptr)
  registers[REG_RSP] += (greg_t)sizeof(greg_t);
  return true;
}

static void enter_block(const Attached *in, CoveredFunction *function) {
  probe.map->blocks++;
  probe_gain();
  uint8_t unentered = REACH_NONE;
  if (atomic_compare_exchange_strong(&function->reach, &unentered, REACH_ENTERED)) {
    probe.map->functions++;
    function->is_decoded = plant(in, function, BYTE_BLOCK);
    if (function->role == FUNCTION_PATTERN)
      _Unwind_Backtrace(note_pass, function);
  }
  if (function->role == FUNCTION_PATTERN && function->is_decoded && function->reach < REACH_FIRED &&
      atomic_exchange(&function->returns_left, WATCHED_RETURNS) <= 0)
    plant(in, function, BYTE_EXIT);
}

bool take_breakpoint(mcontext_t *context) {
  uintptr_t address = (uintptr_t)context->gregs[REG_RIP] - 1;
  const Attached *in = attached_at(address);
  uint64_t place = in ? address - in->running : 0;
  CoveredFunction *function = in ? part_function_at(in->binary, in->part, place) : NULL;
  if (!function || in->original[place] == BREAKPOINT)
    return false;
  context->gregs[REG_RIP] = (greg_t)address;
  uint8_t opcode = in->original[place];
  bool leaves =
      function->role == FUNCTION_PATTERN && function->reach &&
      is_exit(in->original + function->start, function->size, (uint32_t)place - function->start);
  if (leaves && take_exit(function, opcode, context->gregs))
    return true;
  // Another process may have lifted it meanwhile, and then has the credit.
  if (__atomic_exchange_n(&in->part[place], opcode, __ATOMIC_SEQ_CST) == BREAKPOINT && !leaves)
    enter_block(in, function);
  return true;
}
