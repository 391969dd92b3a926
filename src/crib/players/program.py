"""A child process that answers a line with a line, and is trusted to do neither.

Each pipe has a thread of its own, since Windows cannot wait on a pipe with a timeout.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import IO

from crib.players.protocol import MAX_LINE

MAX_ERRORS = 20_000_000
"""Bytes of standard error for one answer. A log fits; an endless loop does not."""

_CHUNK = 65_536
_ERRORS_KEPT = 2000
_GRACE_SECONDS = 1.0
_POLL_SECONDS = 0.1


class ProgramError(Exception):
    """What a program did wrong, in words that follow its name, and its output at the time."""

    def __init__(self, fault: str, output: bytes = b"", errors: bytes = b"") -> None:
        super().__init__(fault)
        self.output = output
        self.errors = errors


class Program:
    def __init__(self, command: str) -> None:
        self._process = _start(command)
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._changed = threading.Condition()
        self._output = self._errors = b""
        self._error_bytes = self._unsent = 0
        self._output_ended = False
        self._error_reader = threading.Thread(
            target=self._read_errors, args=(self._process.stderr,), daemon=True
        )
        self._error_reader.start()
        threading.Thread(target=self._write, args=(self._process.stdin,), daemon=True).start()
        threading.Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()

    def ask(self, request: bytes, timeout: float) -> bytes:
        """Send a line and return the one that comes back. Blank lines do not count."""
        deadline = time.monotonic() + timeout
        with self._changed:
            if self._output.strip():
                raise ProgramError("wrote a line that was not asked for", self._output)
            self._unsent += 1
            self._requests.put(request + b"\n")
            while not self._output_ended:
                if (answer := self._take_answer()) is not None:
                    return answer
                if (left := deadline - time.monotonic()) <= 0:
                    fault = "did not read the request" if self._unsent else "did not answer"
                    raise ProgramError(f"{fault} within {timeout:g} s", self._output, self._errors)
                # A process that it started may hold the pipe open after it has died.
                quiet = not self._changed.wait(min(left, _POLL_SECONDS))
                if quiet and self._process.poll() is not None:
                    break
            if (answer := self._take_answer()) is not None:
                return answer
        raise self._exit_error()

    def close(self, *, at_once: bool = False) -> None:
        """End its input, give it a moment to leave, and then end it and all that it started."""
        self._requests.put(None)
        try:
            if not at_once:
                self._await_exit()
        finally:
            _kill_tree(self._process)
            self._process.wait()

    def _take_answer(self) -> bytes | None:
        if len(self._output) > MAX_LINE:
            raise ProgramError("flooded its standard output", self._output)
        if self._error_bytes > MAX_ERRORS:
            raise ProgramError("flooded its standard error", self._output, self._errors)
        answer, line_end, extra = self._output.lstrip().partition(b"\n")
        if extra.strip():
            raise ProgramError("answered with more than one line", self._output)
        if not line_end or (self._unsent and not self._output_ended):
            return None
        self._output, self._error_bytes = b"", 0
        return answer

    def _exit_error(self) -> ProgramError:
        status = self._await_exit()
        self._error_reader.join(_GRACE_SECONDS)
        if status is None:
            fault = "closed its standard output"
        else:
            fault = f"exited with status {status}" if status >= 0 else f"died of signal {-status}"
        return ProgramError(fault, self._output, self._errors)

    def _await_exit(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(_GRACE_SECONDS)
        return None

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for request in iter(self._requests.get, None):
                pipe.write(request)
                with self._changed:
                    self._unsent -= 1
                    self._changed.notify()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while len(self._output) <= MAX_LINE and (chunk := pipe.read(_CHUNK)):
                with self._changed:
                    self._output += chunk
                    self._changed.notify()
        with self._changed:
            self._output_ended = True
            self._changed.notify()

    def _read_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := pipe.read(_CHUNK):
                with self._changed:
                    self._errors = (self._errors + chunk)[-_ERRORS_KEPT:]
                    self._error_bytes += len(chunk)
                    if self._error_bytes > MAX_ERRORS:
                        self._changed.notify()


def _start(command: str) -> subprocess.Popen[bytes]:
    """Start a command in a group of its own.

    Ctrl-C then passes it by, and its children can be found.
    """
    if not command.strip():
        raise ProgramError("cannot start: name a program after exec:")
    pipe = subprocess.PIPE
    try:
        if sys.platform == "win32":
            line, group = _found_by_path(command), subprocess.CREATE_NEW_PROCESS_GROUP
            return subprocess.Popen(
                line, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, creationflags=group
            )
        words = shlex.split(command)
        return subprocess.Popen(
            words, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
    except OSError as error:
        raise ProgramError(f"cannot start: {error.strerror}") from None
    except ValueError as error:
        raise ProgramError(f"cannot start: {error}") from None


def _found_by_path(command: str) -> str:
    """Return the command with its program as PATH finds it.

    Windows looks beside the running program first, which would leave a virtual environment.
    """
    _, word, rest = re.split(r'("[^"]*"|\S+)', command, maxsplit=1)
    found = shutil.which(word.strip('"'))
    return f'"{found}"{rest}' if found else command


def _kill_tree(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            taskkill = ["taskkill", "/T", "/F", "/PID", str(process.pid)]
            subprocess.run(taskkill, capture_output=True, check=False)
    process.kill()
