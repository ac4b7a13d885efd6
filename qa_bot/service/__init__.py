"""The one object through which the pages, the API and the command line reach the bots."""

from qa_bot.service.service import Service

__all__ = ["Service"]
