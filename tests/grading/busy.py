"""A course that another command is changing, and a caller that must not wait for it."""

import asyncio
from contextlib import contextmanager
from threading import Event, Thread


@contextmanager
def held_by_another_command(course):
    taken, done = Event(), Event()

    def hold():
        with course.lock():
            taken.set()
            done.wait(60)  # so that a caller that wrongly waits fails, rather than hangs

    holder = Thread(target=hold)
    holder.start()
    try:
        assert taken.wait(60)
        yield
    finally:
        done.set()
        holder.join()


def in_a_server(button, *arguments):
    """Formgrader calls nbgrader's API straight from its event loop."""

    async def handler():
        return button(*arguments)

    return asyncio.run(handler())
