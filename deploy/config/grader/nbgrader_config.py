"""nbgrader for the staff, beneath the course's own nbgrader_config.py."""

c = get_config()  # noqa: F821

# Validate's kernel, like any other, must not be heard by other users.
c.KernelManager.transport = "ipc"
