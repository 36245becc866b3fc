"""Runs a program so that it and all its children end together: on request, or when this process ends or is killed."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from subprocess import DEVNULL, PIPE

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE
    _CREATE_SUSPENDED, _PROCESS_ALL_ACCESS = 0x4, 0x1FFFFF
    _EXTENDED_LIMIT_INFORMATION, _KILL_ON_JOB_CLOSE = 9, 0x2000

    class _Limits(ctypes.Structure):
        """The 64-bit layout of JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

        _fields_ = (("times", ctypes.c_int64 * 2), ("flags", wintypes.DWORD), ("others", ctypes.c_int64 * 15))

    def _checked(result: int | None) -> wintypes.HANDLE:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return wintypes.HANDLE(result)

    class ProcessTree:
        """A job object, whose processes Windows ends once its only handle is closed."""

        def __init__(self) -> None:
            self._job = _checked(_kernel.CreateJobObjectW(None, None))
            limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
            size = ctypes.sizeof(limits)
            _checked(
                _kernel.SetInformationJobObject(self._job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), size)
            )

        def start(self, command: list[str]) -> subprocess.Popen[bytes]:
            """Starts a program suspended until it has joined the job, so that none of its children escape."""
            flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
            process = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, creationflags=flags)
            handle = wintypes.HANDLE(_kernel.OpenProcess(_PROCESS_ALL_ACCESS, False, process.pid))
            try:
                _checked(_kernel.AssignProcessToJobObject(self._job, handle))
                ctypes.WinDLL("ntdll").NtResumeProcess(handle)
            except OSError:
                process.kill()
                raise
            finally:
                _kernel.CloseHandle(handle)
            return process

        def kill(self) -> None:
            if self._job:
                _kernel.CloseHandle(self._job)
                self._job = wintypes.HANDLE()

else:
    _GUARD = "trap '' HUP INT TERM; read line; sleep 0.3; kill -s KILL 0"  # The pause allows a clean exit.

    class ProcessTree:
        """A process group with a guard shell, which kills the group when its pipe from this process closes."""

        def __init__(self) -> None:
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", _GUARD], stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0
            )

        def start(self, command: list[str]) -> subprocess.Popen[bytes]:
            return subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, process_group=self._guard.pid)

        def kill(self) -> None:
            if self._guard.returncode is None:  # Its process id cannot be reused until it is waited for.
                with suppress(OSError):
                    os.killpg(self._guard.pid, signal.SIGKILL)
                self._guard.communicate()
