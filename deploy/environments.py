"""Two environments: a public one for the Hub and students, and a private one with the solutions."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from deploy import SetupError
from deploy.layout import CHECKOUT, Site, run

SYSTEM_PACKAGES = ["ca-certificates", "libseccomp2", "openssl", "passwd"]
WITHOUT_CONDA = ["node-configurable-http-proxy", "python3-venv"]
PUBLIC = ["ipywidgets", "jupyterhub", "jupyterlab", "nbgrader", "numpy", "pandas", "scikit-learn"]


def install_system_packages(conda: str | None) -> None:
    if not shutil.which("apt-get"):
        if conda:
            return
        raise SetupError("This is not Debian or Ubuntu. Install micromamba, and add --conda.")
    if not conda and sys.version_info < (3, 11):  # noqa: UP036
        raise SetupError("This system's Python is older than 3.11. Use --conda.")
    wanted = SYSTEM_PACKAGES + ([] if conda else WITHOUT_CONDA)
    missing = [package for package in wanted if not is_installed(package)]
    if missing:
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        run("apt-get", "update")
        run("apt-get", "install", "-y", "--no-install-recommends", *missing)


def is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True).stdout.startswith(b"installed")


def build_with_uv(site: Site) -> None:
    pinned = ["--constraint", CHECKOUT / "requirements.txt"]
    tools = site.hub / "tools"
    if not (tools / "bin/uv").exists():
        run(sys.executable, "-m", "venv", tools)
        run(tools / "bin/pip", "install", *pinned, "uv")
    # The cache holds a build of the course, so it lies where only root can look.
    uv = [tools / "bin/uv", "--cache-dir", site.hub / "cache"]
    wanted: dict[Path, list[object]] = {
        site.student_env: [*PUBLIC, "matplotlib"],
        site.grader_env: ["jupyterhub", CHECKOUT, "--reinstall-package", "knn-course"],
    }
    for env, packages in wanted.items():
        if not (env / "bin/python").exists():
            run(*uv, "venv", "--python", sys.executable, env)
        # Users cannot write here, so without bytecode every import would be compiled afresh.
        run(*uv, "pip", "install", "--python", env, "--compile-bytecode", *pinned, *packages)


def build_with_conda(site: Site, conda: str) -> None:
    """The private one is environment.yml; the public one has the same versions of fewer things."""
    if not is_whole(site.grader_env):
        shutil.rmtree(site.grader_env, ignore_errors=True)
        run(conda, "env", "create", "--yes", "--prefix", site.grader_env, "-f", "environment.yml")
        mark_whole(site.grader_env)
    else:
        run(site.grader_env / "bin/python", "-m", "pip", "install", CHECKOUT)
    if not is_whole(site.student_env):
        shutil.rmtree(site.student_env, ignore_errors=True)
        records = (site.grader_env / "conda-meta").glob("*.json")
        versions = dict(record.stem.rsplit("-", 2)[:2] for record in records)
        packages = [f"{name}={versions[name]}" for name in [*PUBLIC, "matplotlib-base", "python"]]
        channel = ["--override-channels", "--channel", "conda-forge"]
        run(conda, "create", "--yes", "--prefix", site.student_env, *channel, *packages)
        mark_whole(site.student_env)


def is_whole(env: Path) -> bool:
    return (env / ".whole").exists()


def mark_whole(env: Path) -> None:
    (env / ".whole").touch()
