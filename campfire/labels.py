"""A message in words, for the wire panel."""

from campfire import gossip, wire
from campfire.dealing.dealer import CARDS
from campfire.ledger import Ledger
from campfire.wire import Kind, Message
from engine.errors import MalformedError
from engine.holdem import moves
from engine.pack import STANDARD_PACK
from engine.shapes import Json

MEANINGS = {
    Kind.FOUND: "starts the table",
    Kind.JOIN: "asks for a seat",
    Kind.LEAVE: "gives up the seat",
    Kind.WITHOUT: "votes to go on without a player",
    Kind.SWITCH: "asks for the other way of dealing",
    Kind.COMMITMENT: "locks in a secret before the deal",
    Kind.SEED: "adds chance to the dealer’s shuffle",
    Kind.HOLES: "deals cards that only their owners can open",
    Kind.BOARD: "turns up shared cards",
    Kind.SHUFFLE: "masks and shuffles part of the deck",
    Kind.LOCK: "puts a separate lock on each card",
    Kind.KEYS: "unlocks cards for those who may see them",
    Kind.RELEASE: "hands over keys after folding",
    Kind.MOVE: "makes a move",
    Kind.REVEAL: "shows the secret, so that the deal can be checked",
    Kind.PROPOSE: "proposes the chips and seats to go on with",
    Kind.ACCEPT: "signs the agreed chips and seats",
    Kind.EXHIBIT: "is quoted, to check for two stories",
    Kind.HELLO: "looks for a table",
    Kind.STATUS: "says how far it has got",
    Kind.HISTORY: "repeats the moves for a phone that is behind",
}
FORGED = {"sender": "unknown", "meaning": "has a false signature, and is dropped"}


def label(frame: bytes, ledger: Ledger | None = None) -> Json:
    """It reads only what is in the clear for every listener. The ledger gives seats their names."""
    try:
        message = wire.decode(frame)
    except MalformedError:
        unknown = {"sender": "unknown", "meaning": "is no campfire message, and is dropped"}
        return {"kind": "unreadable", "detail": "", "signature": 0} | unknown
    kind, detail = _in_words(message)
    return {
        "kind": kind,
        "detail": detail,
        "signature": len(message.signature),
        "sender": _sender(message, ledger),
        "meaning": MEANINGS[message.kind],
    }


def _sender(message: Message, ledger: Ledger | None) -> str:
    """Whoever made the message. Any phone may have passed it on."""
    kind = message.kind
    if kind in (Kind.FOUND, Kind.JOIN):
        return wire.unpack_name(message.body[33 if kind == Kind.FOUND else 32 :])
    if kind == Kind.HELLO or (kind == Kind.STATUS and not gossip.read_status(message).is_seated):
        return "no seat"
    if kind == Kind.HISTORY:
        return "unsigned"
    epoch = ledger.kept.get(message.epoch) if ledger else None
    if epoch and message.seat < len(epoch.table.seats):
        return epoch.table.names[message.seat]
    return f"seat {message.seat + 1}"


def _in_words(message: Message) -> tuple[str, str]:
    kind, body = message.kind, message.body
    if kind == Kind.MOVE and (move := wire.unpack_move(body)) is not None:
        verb, _, amount = moves.spell(move).partition(" ")
        return verb, amount
    if kind == Kind.BOARD and max(body) < CARDS:
        return "flop" if len(body) == 3 else "board", " ".join(STANDARD_PACK.spell(list(body)))
    return kind.name.lower(), "sealed" if kind == Kind.HOLES else ""
