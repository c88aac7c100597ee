"""Messages that arrived before the step or epoch that they belong to."""

from collections.abc import Callable, Iterator

from campfire.wire import Message


class Backlog:
    """A bounded set of messages. When it is full it drops the oldest, which gossip can resend."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._messages: dict[Message, None] = {}

    def __iter__(self) -> Iterator[Message]:
        return iter(self._messages)

    def add(self, message: Message) -> None:
        self._messages[message] = None
        if len(self._messages) > self._room:
            del self._messages[next(iter(self._messages))]

    def take(self, is_due: Callable[[Message], bool]) -> list[Message]:
        due = list(filter(is_due, self._messages))
        for message in due:
            del self._messages[message]
        return due
