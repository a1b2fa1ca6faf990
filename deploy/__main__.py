"""`deploy/setup`: every step does only what is still missing, so running it again is safe."""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import stat
import subprocess
import sys
from pathlib import Path

from deploy import SetupError, accounts, course, environments, service
from deploy.layout import CHECKOUT, Site, make_folder, put


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="deploy/setup", description="Set up a JupyterHub for the course, or add people to it."
    )
    add = parser.add_argument
    add(
        "--instructor", action="append", default=[], metavar="USER", help="or assistant; repeatable"
    )
    add("--roster", type=Path, metavar="CSV", help="students, with a username or email column")
    add("--root", type=Path, default=Path("/srv/knn"), metavar="DIR", help="default: /srv/knn")
    add("--port", type=int, help="the Hub takes this and the next three; default: 8000")
    add("--conda", metavar="PROGRAM", help="build from environment.yml with conda or micromamba")
    add("--no-start", action="store_true", help="leave systemd alone")
    return parser.parse_args()


def check(options: argparse.Namespace, site: Site) -> None:
    if os.geteuid() != 0:
        raise SetupError("This makes accounts, so run it as root.")
    if not re.fullmatch(r"[\w/.-]*/[a-z][a-z0-9-]{0,19}", str(site.root), re.ASCII):
        raise SetupError("--root needs no spaces, and a last part of up to 20 of a-z 0-9 and -.")
    for folder in site.root.parents:
        if folder == CHECKOUT or (folder.exists() and not folder.stat().st_mode & stat.S_IXOTH):
            raise SetupError(f"Students cannot enter {folder}. Choose a --root outside it.")
    if site.root.exists() and any(site.root.iterdir()) and not site.hub.is_dir():
        raise SetupError(f"{site.root} holds something else. Choose a new or empty --root.")
    if options.port is not None and not 1024 <= options.port <= 65532:
        raise SetupError("--port must lie between 1024 and 65532.")
    if options.conda and not shutil.which(options.conda):
        raise SetupError(f"There is no program {options.conda}. Under sudo, give its whole path.")
    if options.roster and not options.roster.is_file():
        raise SetupError(f"There is no roster at {options.roster}.")
    if not options.instructor and not site.course.exists():
        raise SetupError("Name the instructor: --instructor USER.")
    accounts.check_names(options.instructor)


def remember(options: argparse.Namespace, site: Site) -> tuple[int, str | None]:
    """The port and the kind of environment stay as they were last chosen."""
    path = site.hub / "options.json"
    last = json.loads(path.read_text()) if path.exists() else {}
    port = options.port or last.get("port", 8000)
    conda = (
        os.path.abspath(str(shutil.which(options.conda))) if options.conda else last.get("conda")
    )
    if conda and (site.student_env / "pyvenv.cfg").exists():
        raise SetupError(f"To change to conda, first delete {site.root}/*/env.")
    put(path, json.dumps({"port": port, "conda": conda}))
    return port, conda


def hide_checkout() -> None:
    mode = stat.S_IMODE(CHECKOUT.stat().st_mode)
    if mode & stat.S_IRWXO:
        CHECKOUT.chmod(mode & ~stat.S_IRWXO)
        print(f"{CHECKOUT} holds the solutions, so other users can no longer open it.")


def read_roster(site: Site, path: Path) -> list[dict[str, str]]:
    command = [f"{site.grader_env}/bin/python", "-I", f"{CHECKOUT}/deploy/roster.py", str(path)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise SetupError(f"No account was made. {done.stderr.strip()}")
    return json.loads(done.stdout)


def set_up(options: argparse.Namespace) -> None:
    site = Site(options.root.resolve())
    options.instructor = list(dict.fromkeys(name.lower() for name in options.instructor))
    check(options, site)
    os.umask(0o022)
    make_folder(site.root, 0o755)
    make_folder(site.hub, 0o700)
    port, conda = remember(options, site)
    hide_checkout()

    print("Installing the software. The first time, this takes a few minutes.", flush=True)
    environments.install_system_packages(conda)
    accounts.make_grader(site)
    make_folder(site.grader_env.parent, 0o750, group=site.grader)
    if conda:
        environments.build_with_conda(site, conda)
    else:
        environments.build_with_uv(site)
    roster = read_roster(site, options.roster) if options.roster else []
    accounts.check_names([student["id"] for student in roster])

    print("Preparing the course.", flush=True)
    course.configure(site, port)
    course.make_exchange(site)
    course.make_course(site)
    service.write(site)

    new = accounts.enrol(site, options.instructor, site.staff)
    staff = accounts.members(site.staff)
    roster = [student for student in roster if student["id"] not in staff]
    names = [student["id"] for student in roster]
    known = sorted(filter(accounts.find, set(names) - accounts.members(site.students)))
    new += accounts.enrol(site, names, site.students)
    if roster:
        course.add_to_gradebook(site, roster)

    print(f"Staff: {len(staff)}. Students: {len(accounts.members(site.students))}.")
    if new:
        print(f"New accounts: {len(new)}. Their passwords are in {site.hub}/passwords.csv.")
    if known:
        print(f"Enrolled with the account and password they already had: {', '.join(known)}.")
    if service.has_systemd() and not options.no_start:
        service.start(site)
    else:
        print(f"Start the Hub with {site.hub}/start")
    print(f"Its address is http://127.0.0.1:{port}")


if __name__ == "__main__":
    try:
        set_up(parse())
    except (SetupError, OSError) as error:
        print(f"deploy/setup: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("deploy/setup: stopped. Run the same command again to finish.", file=sys.stderr)
        sys.exit(130)
