"""A throwaway installation, made by deploy/setup as an administrator would, and removed after."""

import contextlib
import csv
import grp
import os
import pwd
import secrets
import shutil
import socket
import sqlite3
import subprocess
import time
from pathlib import Path

import psutil

from deploy.layout import CHECKOUT, Site

PATIENCE = 300  # seconds: a busy machine makes this slow, and must not make it fail


def free_ports(count):
    """The first of a run of free ports, below those that the system hands out by itself."""
    for first in range(20000 + secrets.randbelow(5000), 30000, count):
        with contextlib.ExitStack() as held, contextlib.suppress(OSError):
            for port in range(first, first + count):
                held.enter_context(socket.create_server(("127.0.0.1", port)))
            return first
    raise RuntimeError("No ports are free.")


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.site = Site(folder / folder.name)
        self.checkout = folder / "checkout"
        self.port = free_ports(4)
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None

    def user(self, name):
        return f"{self.site.name}-{name}"

    def accounts(self):
        return [each for each in pwd.getpwall() if each.pw_name.startswith(self.user(""))]

    def password(self, name):
        with (self.site.hub / "passwords.csv").open() as file:
            return dict(csv.reader(file))[self.user(name)]

    def query(self, sql, *values):
        address = f"file:{self.site.course}/gradebook.db?mode=ro"
        with contextlib.closing(sqlite3.connect(address, uri=True)) as gradebook:
            return gradebook.execute(sql, values).fetchall()

    def set_up(self, *options, roster=None, status=0):
        """What deploy/setup printed. `roster` is the text of the CSV file."""
        command = [self.checkout / "deploy/setup", "--root", self.site.root, "--no-start", *options]
        if roster:
            (self.checkout / "roster.csv").write_text(roster, encoding="utf-8-sig")
            command += ["--roster", self.checkout / "roster.csv"]
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        assert done.returncode == status, done.stdout
        return done.stdout

    def start(self):
        log = self.site.hub / "log"
        with log.open("w") as output:
            self.process = subprocess.Popen(self.site.hub / "start", stdout=output, stderr=output)
        deadline = time.monotonic() + PATIENCE
        while "JupyterHub is now running" not in log.read_text():
            assert self.process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)

    def stop(self):
        if self.process is None or self.process.poll() is not None:
            return
        started = psutil.Process(self.process.pid).children(recursive=True)
        self.process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(60)
        self.process.kill()
        for process in started:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    def processes(self, user):
        uid = pwd.getpwnam(user).pw_uid
        return [each for each in psutil.process_iter(["uids"]) if each.info["uids"].real == uid]

    def remove(self):
        self.stop()
        for account in self.accounts():
            # The account is ours alone, so whatever it still runs came from this Hub.
            left = self.processes(account.pw_name)
            for process in left:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
            psutil.wait_procs(left, timeout=5)
            remove = ["userdel", "--force", "--remove", account.pw_name]
            subprocess.run(remove, check=True, capture_output=True)
            for path in Path("/tmp").iterdir():
                with contextlib.suppress(FileNotFoundError):
                    if path.lstat().st_uid == account.pw_uid:
                        subprocess.run(["rm", "-rf", path], check=True)
        for group in grp.getgrall():
            if group.gr_name.startswith(self.user("")):
                subprocess.run(["groupdel", group.gr_name], check=True)
        shutil.rmtree(self.folder)


@contextlib.contextmanager
def installed(staff, students):
    """Set HUB_CONDA to conda or micromamba to build from environment.yml."""
    if os.geteuid() != 0:
        raise RuntimeError("This makes and removes accounts, so it must run as root.")
    # Not pytest's folder, which other users cannot enter.
    server = Server(Path("/tmp", f"knn{secrets.token_hex(3)}"))
    server.folder.mkdir()
    try:
        server.folder.chmod(0o755)
        # A copy, because the set-up closes the folder that it runs from to other users.
        server.checkout.mkdir()
        for name in ("course_grader", "course_lab", "course_utils", "deploy", "samples", "source"):
            shutil.copytree(CHECKOUT / name, server.checkout / name)
        for path in filter(Path.is_file, CHECKOUT.glob("[!.]*")):
            shutil.copy(path, server.checkout)
        options = [f"--port={server.port}", *(f"--instructor={server.user(s)}" for s in staff)]
        if conda := os.environ.get("HUB_CONDA"):
            options.append(f"--conda={conda}")
        rows = [f"{server.user(name)};{name.title()};Côté" for name in students]
        server.set_up(*options, roster="\n".join(["Username;First name;Last name", *rows]))
        yield server
    finally:
        server.remove()
