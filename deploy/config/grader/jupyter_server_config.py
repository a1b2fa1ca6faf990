"""The server that the staff share."""

c = get_config()  # noqa: F821

# Any user of the machine can listen to a kernel's TCP port, and so read the solutions.
c.KernelManager.transport = "ipc"

# A login shell would reset PATH, and lose the environment.
c.ServerApp.terminado_settings = {"shell_command": ["/bin/bash"]}
