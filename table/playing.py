"""Commands for a dealt table: moves, the next hand, coming and going."""

from engine import long_hands
from engine.errors import IllegalError
from engine.game import NOBODY, SEARCH
from engine.pace import head_start
from engine.play import Play
from engine.thinking import question
from table import events
from table.draft import Draft, Wait
from table.errors import RefusedError
from table.events import Ending, Player
from table.seating import seat_of
from table.state import Status, Table

MOST_EVENTS_AMONG_BOTS = 5000
MOST_SEARCHES_AT_ONCE = 8


def move(draft: Draft, player: Player, seq: int, text: str) -> Wait | None:
    table = draft.table
    game = table.terms.game
    parsed = game.parse_move(text)
    seat = seat_of(table, player)
    if table.play and not table.play.fresh_from[seat] <= seq <= table.seq:
        raise RefusedError("stale", _why_stale(table, table.play, seat), 409)
    play = _play_of(table, seat)
    if objection := long_hands.objection(play.match, seat, parsed):
        raise IllegalError(objection)
    wait = head_start(play.match, play.attendance.bots, play.last_mover, parsed)
    if draft.now < table.waiting_since + wait:
        # The move is held and not refused, so that a quicker connection wins nothing.
        return Wait(seconds=table.waiting_since + wait - draft.now)
    _take_back(draft, seat)
    draft.add(events.Moved(seat, game.format_move(parsed)))
    return None


def next_hand(draft: Draft, player: Player, hand: int | None = None) -> Wait | None:
    """Says that the player has seen the result of `hand`, or of whichever hand was just scored.

    At any other time it does nothing, since it can cross with the deal.
    """
    seat = seat_of(draft.table, player)
    play = draft.table.play
    if (
        play is None
        or draft.table.status != Status.BETWEEN
        or hand not in (None, play.match.number)
    ):
        return None
    if draft.table.is_down_to_bots:
        return let_bots_finish(draft)
    if not draft.table.is_out(seat):
        _play_of(draft.table, seat)
        _take_back(draft, seat)
        if not draft.table.chairs[seat].ready:
            draft.add(events.Readied(seat))
    return None


def stop(draft: Draft, player: Player) -> None:
    """Ends an open-ended table. Any player may, since programs rely on it; the state says who."""
    table = draft.table
    seat = table.seat_of(player) if table.is_host(player) else seat_of(table, player)
    if (
        table.ending == Ending.STOPPED
        or table.is_closing()
        or (seat is None and table.is_last_hand)
    ):
        return
    if seat is not None:
        _play_of(table, seat)
    if table.status != Status.BETWEEN or not table.terms.game.is_open_ended(table.terms.rules):
        raise IllegalError("Only an open-ended run can be stopped, and only between hands.")
    if seat is None:
        draft.add(events.LastHandCalled())
        return
    draft.add(events.Stopped(seat))
    draft.finish(Ending.STOPPED)


def resign(draft: Draft, player: Player) -> Wait | None:
    table = draft.table
    seat = seat_of(table, player)
    has_resigned = table.play is not None and table.play.attendance.has_quit(seat)
    if has_resigned or table.is_closing() or (table.terms.is_run and table.ending):
        return None
    _play_of(table, seat)
    if table.terms.is_run:
        return wind_up_run(draft)
    draft.add(events.Resigned(seat, table.terms.game.house_bot.label))
    if table.sides_staying() < 2 or table.is_down_to_bots:
        draft.finish(Ending.RESIGNATION)
    return None


def wind_up_run(draft: Draft) -> Wait | None:
    """Stops a run for its player. The house bot finishes their hand, and that hand counts."""
    table = draft.table
    if table.play is None or table.ending:
        return None
    (seat,) = table.people()
    if table.status == Status.PLAYING:
        draft.add(events.Covered(seat, table.terms.game.house_bot.label))
    while table.status == Status.PLAYING:
        if wait := move_bot(draft):
            return wait
    draft.add(events.Stopped(seat))
    draft.finish(Ending.STOPPED)
    return None


def let_bots_finish(draft: Draft) -> Wait | None:
    """With no person left in the match, plays out the rest: at once, or in parts if bots search."""
    table = draft.table
    limit = table.left_to_bots_at + MOST_EVENTS_AMONG_BOTS
    while table.play and not table.play.match.over and table.position < limit:
        if table.status == Status.BETWEEN and table.is_last_hand:
            return None
        if table.status == Status.BETWEEN:
            draft.add(events.Dealt())
        elif draft.searches >= MOST_SEARCHES_AT_ONCE:
            return None
        if wait := move_bot(draft):
            return wait
    draft.finish(Ending.TARGET if table.play and table.play.match.over else Ending.ABANDONED)
    return None


def come_back(draft: Draft, player: Player) -> None:
    _take_back(draft, seat_of(draft.table, player))


def arrive(draft: Draft, player: Player, process: str) -> None:
    """A socket of the player's has opened in this process."""
    seat = draft.table.seat_of(player)
    if seat is not None and not draft.table.ending:
        if draft.table.chairs[seat].process != process:
            draft.add(events.Connected(seat, process))
        _take_back(draft, seat)


def depart(draft: Draft, process: str, player: Player | None = None) -> None:
    """The player's last socket in this process has closed. With no player: the process has died."""
    for seat, chair in enumerate(draft.table.chairs):
        is_meant = player is None or seat == draft.table.chair_of(player)
        if is_meant and chair.process == process and not draft.table.ending:
            draft.add(events.Disconnected(seat))


def cover(draft: Draft, seat: int) -> Wait | None:
    draft.add(events.Covered(seat, draft.table.terms.game.house_bot.label))
    # The bot moves at once, or a player could win back a fresh clock without ever moving.
    return move_bot(draft)


def move_bot(draft: Draft) -> Wait | None:
    play = draft.table.play
    if play is None:
        return None
    due = play.due()
    if due and due[1] == SEARCH:
        found = draft.search(question(play.match, play.attendance.bots))
        if isinstance(found, Wait):
            return found
        due = found
        draft.searches += 1
    if due:
        draft.add(events.Moved(due[0], play.match.game.format_move(due[1])))
    return None


def _why_stale(table: Table, play: Play, seat: int) -> str:
    other = table.chairs[play.last_mover].player if play.last_mover not in (NOBODY, seat) else None
    return f"{other.name} got in first." if other else "The table has moved on since then."


def _play_of(table: Table, seat: int) -> Play:
    if table.ending:
        raise IllegalError("The match is over.")
    if table.play is None:
        raise IllegalError("The cards have not been dealt.")
    if table.play.attendance.has_quit(seat):
        raise IllegalError("You have resigned.")
    if table.is_out(seat):
        raise IllegalError("You are out of the match.")
    return table.play


def _take_back(draft: Draft, seat: int) -> None:
    table = draft.table
    if table.play and not table.ending and table.play.attendance.is_covered(seat):
        draft.add(events.Returned(seat))
