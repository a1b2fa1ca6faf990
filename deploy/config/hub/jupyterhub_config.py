"""The course's JupyterHub. deploy/setup overwrites this file: put your changes in local.py."""

import grp
import json
import pwd
from pathlib import Path

from jupyterhub.handlers import BaseHandler
from jupyterhub.spawner import Spawner
from tornado.web import RedirectHandler

c = get_config()  # noqa: F821

here = Path(__file__).parent
site = json.loads((here / "site.json").read_text())
port, service = site["port"], site["course_id"]
staff = set(grp.getgrnam(site["staff"]).gr_mem)
students = set(grp.getgrnam(site["students"]).gr_mem)

c.JupyterHub.bind_url = f"http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{port + 1}"
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{port + 2}"

# The groups are read at each login, so a late enrolment needs no restart.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {site["staff"], site["students"]}
c.Authenticator.allow_existing_users = False


def runtime_folder(spawner: Spawner) -> str:
    """Kernels' sockets go here. Jupyter's usual folder makes their paths too long."""
    return f"{pwd.getpwnam(spawner.user.name).pw_dir}/.run"


c.Spawner.cmd = [f"{site['student_env']}/bin/jupyterhub-singleuser"]
c.Spawner.default_url = "/lab"
c.Spawner.disable_user_config = True
c.Spawner.http_timeout = 120
c.Spawner.environment = {
    "JUPYTER_RUNTIME_DIR": runtime_folder,
    # With a class on one server, a thread for every core in every kernel only slows it down.
    "OMP_NUM_THREADS": "1",
}

# All staff share one server, run by the account that owns the course and its gradebook.
grader_home = pwd.getpwnam(site["grader"]).pw_dir
c.JupyterHub.services = [
    {
        "name": service,
        "url": f"http://127.0.0.1:{port + 3}",
        "command": [f"{site['grader_env']}/bin/jupyterhub-singleuser"],
        "user": site["grader"],
        "cwd": site["course"],
        "oauth_no_confirm": True,
        "environment": {
            "PATH": f"{site['grader_env']}/bin:/usr/local/bin:/usr/bin:/bin",
            "JUPYTER_RUNTIME_DIR": f"{grader_home}/.run",
            "JUPYTERHUB_DEFAULT_URL": "/lab",
        },
    }
]
c.JupyterHub.load_roles = [
    {"name": "staff", "scopes": [f"access:services!service={service}"], "users": sorted(staff)}
]


def first_page(handler: BaseHandler) -> str:
    user = handler.current_user
    if user is None:
        return "/hub/login"
    return f"/services/{service}/formgrader" if user.name in staff else "/hub/spawn"


c.JupyterHub.default_url = first_page

# Formgrader links to the course's files as if it had the whole address to itself.
c.JupyterHub.extra_handlers = [
    (
        r"/(?:tree|notebooks|edit)/(.*)",
        RedirectHandler,
        {"url": f"/services/{service}/lab/tree/{{0}}", "permanent": False},
    )
]

if (here / "local.py").exists():
    exec((here / "local.py").read_text())
