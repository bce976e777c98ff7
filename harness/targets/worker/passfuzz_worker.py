"""What the framework workers share: the request loop, and surviving crashes and hangs.

A request is one line of JSON, and so is its reply; worker.h describes both. The process that has
imported the framework only forks: a child serves, and the next is forked when that one dies.
"""

import gc
import json
import mmap
import os
import re
import signal
import sys
import traceback
from collections.abc import Callable
from typing import Any, BinaryIO, NoReturn

from passfuzz_plugins import UserError, load_plugin, user_line

Message = dict[str, Any]

# The frameworks keep something of each program, so a child is replaced from time to time.
SECONDS_PER_CHILD = 120
RETIRED = 75
STAGE_BYTES = 128
FRAMES_SHOWN = 5
# The graphs of more text than this would push each other out of the caches.
TEXT_PER_BATCH = 32_000
# More than a batch holds, or each collection would go through all of it.
OBJECTS_PER_COLLECTION = 20_000


class Progress:
    """Where the child is in its request, in memory that the parent can read after a crash."""

    def __init__(self) -> None:
        self._memory = mmap.mmap(-1, 1 + STAGE_BYTES)

    def enter(self, stage: str) -> None:
        self._memory[1:] = stage.encode().ljust(STAGE_BYTES, b"\0")

    def turn_to(self, program: int, seconds: float) -> None:
        """Ends the process with SIGPROF after this much more CPU time; 0 for never."""
        self._memory[0] = program
        signal.setitimer(signal.ITIMER_PROF, seconds)

    def stage(self) -> str:
        return self._memory[1:].rstrip(b"\0").decode()

    def program(self) -> int:
        return self._memory[0]


class Batch:
    """Some programs of a request. Each is a dict in which the steps keep what they make of it."""

    def __init__(self, request: Message, first: int, progress: Progress) -> None:
        self.request, self.first, self.progress = request, first, progress
        self.programs: list[Message] = []
        size = 0
        for program in request["programs"][first:]:
            if size < TEXT_PER_BATCH:
                size += len(program["text"])
                self.programs.append({**program, "reply": {}})

    def each(self, stage: str, step: Callable[[Message], object], limit: str = "seconds") -> None:
        """Takes all the programs through one step, whose code then stays in the caches."""
        turn_to = self.progress.turn_to
        for index, program in enumerate(self.programs, self.first):
            if "error" not in program["reply"]:
                self.progress.enter(stage)  # the step may go on to stages of its own
                turn_to(index, program[limit])
                try:
                    step(program)
                except Exception as error:
                    program["reply"].update(describe(error), stage=self.progress.stage())


Handler = Callable[[Batch], None]


def describe(error: BaseException) -> Message:
    """The innermost cause of an error, and where it was raised."""
    trace = error.__traceback__
    while trace and os.path.basename(trace.tb_frame.f_code.co_filename).startswith("passfuzz_"):
        trace = trace.tb_next
    detail = "".join(traceback.format_exception(type(error), error, trace, limit=-FRAMES_SHOWN))
    while inner := getattr(error, "inner_exception", None):
        error = inner
    lines = [line for line in str(error).splitlines() if line.strip()]
    if lines and "in the TorchScript interpreter" in lines[0]:
        # Its cause comes after a traceback of its own.
        lines = [lines[-1].removeprefix("RuntimeError: ")]
    # Some errors only say that another tool failed, and quote it further down.
    quoted = re.search(r"(?:: error: |\): got )(.*)", "\n".join(lines[1:]))
    headline = quoted[1] if quoted else lines[0] if lines else ""
    frames = traceback.extract_tb(error.__traceback__)
    inside = frames and not os.path.basename(frames[-1].filename).startswith(("passfuzz_", "<"))
    place = f" in {frames[-1].name}" if inside else ""
    if line := user_line(error):
        detail = f"It is raised at {line}.\n{detail[-3500:]}"
    return {
        "error": f"{type(error).__name__}{place}: {headline}",
        "detail": detail[-4000:],
        "in_framework": bool(inside),
    }


def _serve_requests(
    requests: BinaryIO, handle: Handler, progress: Progress, reply: Callable[[Message], None]
) -> NoReturn:
    while (line := requests.readline()).strip():
        progress.enter("worker")
        request = json.loads(line)
        replies: list[Message] = []
        while len(replies) < len(request["programs"]):
            batch = Batch(request, len(replies), progress)
            handle(batch)
            replies += [program["reply"] for program in batch.programs]
            del batch  # what the compiler made is freed here, which may crash too
        progress.turn_to(0, 0)
        progress.enter("")
        reply({"programs": replies})
        if os.times().user > SECONDS_PER_CHILD:
            os._exit(RETIRED)
    os._exit(0)


def serve(load: Callable[[], tuple[Message, Handler]]) -> NoReturn:
    """Serves until an empty line. `load` imports the framework, and gives the greeting."""
    # Whatever the framework prints must stay out of the replies.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    # And a user's code must not read the requests.
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def reply(message: Message) -> None:
        replies.write(json.dumps(message) + "\n")
        replies.flush()

    try:
        greeting, handle = load()
        greeting["user_passes"] = [item for path in sys.argv[2:] for item in load_plugin(path)]
    except UserError as error:
        reply({"user_error": str(error).encode(errors="replace").decode()})
        os._exit(1)
    except Exception as error:
        reply(describe(error))
        os._exit(1)
    reply(greeting)
    gc.freeze()
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    progress = Progress()
    while True:
        progress.enter("")
        child = os.fork()
        if child == 0:
            _serve_requests(requests, handle, progress, reply)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if progress.stage():
            cause = signal.Signals(-code).name if code < 0 else f"exit status {code}"
            reply({"stage": progress.stage(), "program": progress.program(), "died": cause})
        elif code != RETIRED:
            os._exit(0)
