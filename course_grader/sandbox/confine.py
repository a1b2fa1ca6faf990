"""The kernel's part: Landlock decides which files a process may use, and seccomp which calls."""

import ctypes
import errno
import os
import signal
import site
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

import landlock
import pyseccomp as seccomp
from landlock import FSAccess

# Enough to compute, use threads and work on permitted files. What is missing matters more:
# socket, fork, execve, kill, ptrace, prctl, setrlimit, chmod, chown, link, mount and the like.
CALLS = """
    read readv pread64 write writev pwrite64 sendto recvfrom lseek close dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    ftruncate fsync fdatasync sendfile umask poll ppoll select pselect6
    mmap munmap mremap mprotect madvise msync brk mbind futex set_robust_list rseq membarrier
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer pause
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage getrlimit
    getpid getppid gettid getuid geteuid getgid getegid getgroups uname sysinfo getrandom getcpu
    sched_yield sched_getaffinity exit exit_group
"""
SYSTEM_LIBRARIES = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib"]
SYSTEM_FACTS = """
    /usr/share/fonts /usr/local/share/fonts /usr/share/zoneinfo /etc/ld.so.cache /etc/localtime
    /etc/mime.types /dev/urandom /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu
    /sys/fs/cgroup
"""
READ = FSAccess.READ_FILE | FSAccess.READ_DIR
CLONE_THREAD = 0x10000
PR_SET_PDEATHSIG = 1


class Confinement:
    """Prepared once, in the warm process, and applied in each fork.

    Two layers of rules apply, and a path must pass both. The long one, which picks the libraries
    out from among the secrets, is shared. The short one names this fork's own folder.
    """

    def __init__(
        self, public: list[str], private: list[str], secrets: list[str], work: Path
    ) -> None:
        self.secrets = [Path(path).resolve() for path in secrets]
        self.private = set(private)
        self.calls = _call_filter()
        self.shared = landlock.Ruleset()
        sites = _existing([*site.getsitepackages(), *filter(_is_site, sys.path)])
        standard = _existing([sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib")])
        libraries = _existing([*SYSTEM_LIBRARIES, f"{sys.prefix}/lib", f"{sys.base_prefix}/lib"])
        whole = _existing([*public, *SYSTEM_FACTS.split()])
        for folder in sites | standard:
            self.shared.allow(folder, rules=FSAccess.READ_DIR)  # importing lists them
        for folder in sites | standard | libraries:
            _allow_reading(self.shared, *self._safe_parts(folder, follow=folder in sites))
        _allow_reading(self.shared, *whole, Path("/proc"))
        _allow_writing(self.shared, work)
        linked = {entry.resolve() for folder in sites for entry in folder.iterdir()}
        self.readable = sites | standard | libraries | whole
        self.readable |= {path for path in linked if path.exists() and path.parent not in sites}

    def _safe_parts(self, folder: Path, follow: bool) -> Iterator[Path]:
        """What is in `folder`, less the secrets and any other Python's packages."""
        for entry in folder.iterdir():
            if (entry.is_symlink() and not follow) or not os.access(entry, os.R_OK):
                continue
            path = entry.resolve()
            other_python = not follow and entry.name.startswith("python") and path.is_dir()
            if entry.name in self.private or path in self.secrets or _is_site(entry.name):
                continue
            if any(secret.is_relative_to(path) for secret in self.secrets):
                yield from self._safe_parts(path, follow)
            elif not other_python:
                yield path

    def apply(self, folder: Path) -> None:
        """Confine this process for good. It dies with its parent."""
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        own = landlock.Ruleset()
        _allow_reading(own, *self.readable, Path(f"/proc/{os.getpid()}"))
        _allow_writing(own, folder)
        self.shared.apply()
        own.apply()
        self.calls.load()


def _is_site(path: str) -> bool:
    return path.endswith(("site-packages", "dist-packages"))


def _existing(paths: list[str]) -> set[Path]:
    return {Path(path).resolve() for path in paths if os.access(path, os.R_OK)}


def _allow_reading(rules: landlock.Ruleset, *paths: Path) -> None:
    for path in paths:
        rules.allow(path, rules=READ if path.is_dir() else FSAccess.READ_FILE)


def _allow_writing(rules: landlock.Ruleset, folder: Path) -> None:
    rules.allow(folder)
    rules.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)


def _call_filter() -> seccomp.SyscallFilter:
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EACCES))

    def rule(name: str, *conditions: seccomp.Arg, action: int = seccomp.ALLOW) -> None:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:  # some are x86's alone
            calls.add_rule(action, name, *conditions)

    for name in CALLS.split():
        rule(name)
    # Before Linux 6.2, Landlock lets a file be emptied by opening it read-only with O_TRUNC.
    for name, flags in (("open", 1), ("openat", 2)):
        rule(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            rule(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    rule("clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    rule("clone3", action=seccomp.ERRNO(errno.ENOSYS))  # its flags are hidden; libc falls back
    rule("prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # reading a limit, not setting one
    # Duplicating descriptors and setting their flags. Other commands can send signals.
    rule("fcntl", seccomp.Arg(1, seccomp.LE, 4))
    rule("fcntl", seccomp.Arg(1, seccomp.EQ, 1030))
    return calls
