"""Unix accounts. Belonging to the students' or the staff's group is what lets someone log in."""

from __future__ import annotations

import grp
import os
import pwd
import re
import secrets
import stat
from pathlib import Path

from deploy import SetupError
from deploy.layout import Site, make_folder, put, run

USERNAME = re.compile(r"[a-z][a-z0-9._-]{0,31}")
FIRST_ORDINARY_ID = 1000
NO_LOOK_ALIKES = "abcdefghjkmnpqrstuvwxyz23456789"


def find(name: str) -> pwd.struct_passwd | None:
    try:
        return pwd.getpwnam(name)
    except KeyError:
        return None


def members(group: str) -> set[str]:
    return set(grp.getgrnam(group).gr_mem)


def make_grader(site: Site) -> None:
    """The one account that owns the course. It has no password: staff reach it through the Hub."""
    for group in (site.students, site.staff):
        run("groupadd", "--force", "--system", group)
    if not find(site.grader):
        home = ["--home-dir", site.grader_home, "--shell", "/bin/bash"]
        run("useradd", "--system", "--user-group", *home, site.grader)
    make_folder(site.grader_home, 0o700, site.grader, site.grader)


def check_names(names: list[str]) -> None:
    """Refuse the whole list, before any account is made, if one name cannot be an account."""
    problems = []
    for name in names:
        account = find(name)
        if not USERNAME.fullmatch(name):
            problems.append(
                f"{name!r} must start with a letter, and hold at most 32 of a-z 0-9 . _ -"
            )
        elif account and (account.pw_uid < FIRST_ORDINARY_ID or name == "nobody"):
            problems.append(f"{name!r} is one of the system's own accounts")
    if problems:
        raise SetupError("No account was made. These cannot be usernames:\n" + "\n".join(problems))


def enrol(site: Site, names: list[str], group: str) -> list[str]:
    """Put people in a group, and return those who needed a new account."""
    new = [name for name in names if not find(name)]
    for name in new:
        make_account(site, name)
    for name in sorted(set(names) - members(group)):
        run("gpasswd", "--add", name, group)
    for name in names:
        close_home(pwd.getpwnam(name))
    return new


def make_account(site: Site, name: str) -> None:
    password = "-".join("".join(secrets.choice(NO_LOOK_ALIKES) for _ in range(4)) for _ in range(4))
    # Noted first, so that an interrupted run never leaves an account whose password is unknown.
    record = site.hub / "passwords.csv"
    lines = record.read_text().splitlines() if record.exists() else ["username,password"]
    kept = [line for line in lines if not line.startswith(f"{name},")]
    put(record, "\n".join([*kept, f"{name},{password}", ""]))
    record.chmod(0o600)
    hashed = run("openssl", "passwd", "-6", "-stdin", text=password).strip()
    run("useradd", "--create-home", "--shell", "/bin/bash", "--password", hashed, name)


def close_home(account: pwd.struct_passwd) -> None:
    home = Path(account.pw_dir)
    if not home.is_dir() or home.stat().st_uid != account.pw_uid:
        raise SetupError(f"{account.pw_name} does not own a home folder at {home}. Make one.")
    if stat.S_IMODE(home.stat().st_mode) != 0o700:
        os.chmod(home, 0o700)
