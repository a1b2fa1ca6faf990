"""The instructor's side of nbgrader's exchange, which believes nothing that a student wrote."""

from traitlets.config import Config


def configure(c: Config) -> None:
    """Use these plug-ins, unless the course has chosen another kind of exchange."""
    c.ExchangeFactory.setdefault("collect", f"{__name__}.collect.CheckedCollect")
    c.ExchangeFactory.setdefault("release_feedback", f"{__name__}.feedback.PrivateFeedback")
