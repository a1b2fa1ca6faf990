"""Starting the Hub: a script, and a systemd unit that runs it."""

from pathlib import Path

from deploy.accounts import members
from deploy.layout import Site, put, run

START = """\
#!/bin/sh
cd {site.hub} || exit
export PATH={site.student_env}/bin:/usr/local/bin:/usr/bin:/bin
# Where Debian keeps the proxy's modules, which a Node.js from elsewhere would not search.
export NODE_PATH=/usr/share/nodejs
exec jupyterhub --config jupyterhub_config.py
"""

UNIT = """\
[Unit]
Description=JupyterHub for the course in {site.root}
After=network.target

[Service]
ExecStart={site.hub}/start
Environment=LANG=C.UTF-8
Restart=on-failure
# Let the Hub stop the students' servers itself, and carry on when one runs out of memory.
KillMode=mixed
OOMPolicy=continue

[Install]
WantedBy=multi-user.target
"""


def write(site: Site) -> None:
    put(site.hub / "start", START.format(site=site))
    (site.hub / "start").chmod(0o700)
    put(site.hub / f"{site.name}.service", UNIT.format(site=site))


def has_systemd() -> bool:
    return Path("/run/systemd/system").is_dir()


def start(site: Site) -> None:
    """A restart stops every student's kernel, so it is only for new settings or new staff."""
    unit = f"{site.name}.service"
    put(Path("/etc/systemd/system", unit), (site.hub / unit).read_text())
    run("systemctl", "daemon-reload")
    run("systemctl", "enable", unit)
    settings = [(site.hub / name).read_text() for name in ("site.json", "jupyterhub_config.py")]
    wanted, record = repr([*settings, sorted(members(site.staff))]), site.hub / "started-with"
    run(
        "systemctl",
        "start" if record.exists() and record.read_text() == wanted else "restart",
        unit,
    )
    put(record, wanted)
