"""Put the exercise to one model, and show the conversation as it happens."""

import time
from collections.abc import Callable

from grader.claude.client import connect
from grader.claude.conversation import Conversation
from grader.claude.errors import ApiError
from grader.claude.settings import Connection


async def converse(conversation: Conversation, connection: Connection, show: Callable[[str], object]) -> None:
    """Carry `conversation` to its end. A failure is left in its `error`, beside the turns that it already has."""
    try:
        async with connect(connection) as client:
            while conversation.due:
                show(f"--- You\n\n{conversation.due}\n\n--- {conversation.model}\n\n")
                started = time.perf_counter()
                try:
                    reply = await client.stream(conversation.request(), show)
                finally:
                    show("\n\n")
                conversation.add(reply, time.perf_counter() - started)
    except ApiError as error:
        conversation.error = str(error)
