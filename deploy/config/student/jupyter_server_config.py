"""A student's server."""

c = get_config()  # noqa: F821

# Any user of the machine can listen to a kernel's TCP port, and so read the code that it runs.
c.KernelManager.transport = "ipc"

# A login shell would reset PATH, and lose the environment.
c.ServerApp.terminado_settings = {"shell_command": ["/bin/bash"]}

# Give memory back: stop a kernel an hour after its tab closes, and the server an hour later.
c.MappingKernelManager.cull_idle_timeout = 3600
c.ServerApp.shutdown_no_activity_timeout = 3600
