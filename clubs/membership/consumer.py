"""The socket at `/ws/clubs/ID`, which carries a club's chat to its members."""

from accounts.consumers import UserConsumer
from accounts.credentials import Dismissal
from chat import delivery
from clubs.membership import access
from common.database import DatabaseThreads
from common.server_messages import PONG

NO_SUCH_CLUB = Dismissal("not_found", "There is no such club, or you are not in it.", 4404)

_thread = DatabaseThreads("clubs")


class ClubConsumer(UserConsumer):
    async def open(self) -> None:
        club_id = self.scope["url_route"]["kwargs"]["club_id"]
        if await _thread.run(access.role_of, self.user, club_id) not in access.BELONGING:
            await self.dismiss(NO_SUCH_CLUB)
            return
        topic = access.chat_topic(club_id)
        self.stack.enter_context(delivery.listening(topic, self, access.chat_readers))
        await self.show(PONG)  # A page takes a silent socket for a dead one.

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.show(PONG)
