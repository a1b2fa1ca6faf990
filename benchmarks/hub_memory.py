"""Memory for each student, while a class runs the notebooks at once on a throwaway Hub.

Run it as root, from the checkout: python -m benchmarks.hub_memory [STUDENTS]
"""

import contextlib
import json
import pwd
import secrets
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import cycle
from pathlib import Path
from typing import Any

import nbformat
import psutil
import requests
import websocket

from deploy.layout import run
from tests.hub.server import Server, installed

TOKEN = secrets.token_hex(32)
HEADERS = {"Authorization": f"token {TOKEN}"}
SCOPES = ["admin:users", "servers", "access:servers"]
LET_US_IN = f"""
# Nobody answers pings while waiting for the rest of the class.
c.Spawner.args = ["--ServerApp.websocket_ping_interval=0"]
c.JupyterHub.services.append({{"name": "trial", "api_token": "{TOKEN}"}})
c.JupyterHub.load_roles.append(
    {{"name": "trial", "services": ["trial"], "scopes": {SCOPES}}}
)
"""


def post(url: str, **body: Any) -> requests.Response:
    reply = requests.post(url, json=body, headers=HEADERS)
    reply.raise_for_status()
    return reply


def log_in(server: Server, user: str, assignment: str) -> None:
    folder = Path(pwd.getpwnam(user).pw_dir, assignment)
    released = server.site.course / "release" / assignment
    run("cp", "-r", released, folder)
    run("chown", "-R", f"{user}:", folder)
    account = f"{server.url}/hub/api/users/{user}"
    post(account)
    post(f"{account}/server")
    while not requests.get(account, headers=HEADERS).json()["server"]:
        time.sleep(0.5)


def open_notebook(server: Server, user: str, assignment: str) -> websocket.WebSocket:
    api, path = f"{server.url}/user/{user}/api", f"{assignment}/{assignment}.ipynb"
    session = post(f"{api}/sessions", path=path, type="notebook", kernel={"name": "python3"})
    channels = f"{api.replace('http', 'ws')}/kernels/{session.json()['kernel']['id']}/channels"
    socket = websocket.create_connection(channels, header=HEADERS)
    execute(socket, "pass")
    return socket


def execute(socket: websocket.WebSocket, code: str) -> None:
    header = {"msg_id": secrets.token_hex(8), "msg_type": "execute_request", "session": "trial"}
    request = {"header": header, "channel": "shell", "parent_header": {}, "metadata": {}}
    socket.send(json.dumps(request | {"content": {"code": code, "silent": False}}))
    for message in socket:
        # The explorers' pictures arrive as binary messages.
        if isinstance(message, str) and (reply := json.loads(message))["channel"] == "shell":
            if reply["content"]["status"] != "ok":
                raise RuntimeError(f"{code}\n{reply['content']}")
            return


def run_all(server: Server, socket: websocket.WebSocket, assignment: str) -> None:
    """As Run All does, with the kernel and its explorers left alive."""
    notebook = nbformat.read(server.site.course / f"release/{assignment}/{assignment}.ipynb", 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            execute(socket, cell.source)


def megabytes(processes: list[psutil.Process]) -> float:
    """Proportional set size, which counts a library that many share once in all."""
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 2**20


def main(size: int) -> None:
    names = [f"s{number}" for number in range(size)]
    with installed(staff=["prof"], students=names) as server:
        (server.site.hub / "local.py").write_text(LET_US_IN)
        server.start()
        assignments = sorted(path.name for path in (server.site.course / "release").glob("[0-9]*"))
        work = dict(zip(map(server.user, names), cycle(assignments), strict=False))
        for user, assignment in work.items():
            log_in(server, user, assignment)
        idle = [megabytes(server.processes(user)) for user in work]

        sockets = {user: open_notebook(server, user, work[user]) for user in work}
        peak = dict.fromkeys(work, 0.0)
        with ThreadPoolExecutor(size) as pool:
            runs = [pool.submit(run_all, server, sockets[user], work[user]) for user in work]
            while wait(runs, timeout=2).not_done:
                peak = {user: max(peak[user], megabytes(server.processes(user))) for user in work}
            for each in runs:
                each.result()
        after = {user: megabytes(server.processes(user)) for user in work}
        hub = psutil.Process(server.process.pid)
        everything = megabytes([hub, *hub.children(recursive=True)])

    print(f"{size} students, in MB")
    print(f"Hub, proxy and Formgrader: {everything - sum(after.values()):.0f}")
    print(f"A student's server, no notebook: {statistics.mean(idle):.0f}")
    print(f"After Run All: mean {statistics.mean(after.values()):.0f}; in all {everything:.0f}")
    for assignment in assignments:
        users = [user for user in work if work[user] == assignment]
        most = max((max(peak[user], after[user]) for user in users), default=0)
        print(f"Most at any sample, {assignment}: {most:.0f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
