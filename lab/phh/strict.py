"""Plays a hand history by our own rules. The engine decides what is legal and who wins."""

from collections.abc import Iterator

from engine.errors import GameError, IllegalError
from engine.game import NOBODY
from engine.holdem.hand import RIVER, HoldemHand, start_hand
from engine.holdem.moves import CALL, CHECK, FOLD, RAISE
from engine.pack import STANDARD_PACK
from lab.phh.actions import Action
from lab.phh.amounts import to_chips
from lab.phh.history import History, blame


class Playback:
    def __init__(self, history: History) -> None:
        self.history = history
        self.hand = self._start()
        self.taken = 0
        """How many of the actions have been played."""
        self.unfinished: str | None = None
        """Once the actions have run out, why the hand has no result, if it has none."""
        self.unknown_board: list[int] = []
        """The places on the board whose cards the file does not name."""
        self._seen: set[int] = set()
        self._dealt = [0] * len(self.hand.holes)
        self._street: list[int | None] = []
        self._shown: set[int] = set()
        self._may_spare_check = True

    def positions(self) -> Iterator[HoldemHand]:
        """Yields the hand after each action, and once more at the end.

        It is the same object each time.
        """
        players = len(self.hand.holes)
        for index, action in enumerate(self.history.actions):
            try:
                if action.seat >= players:
                    raise IllegalError(f"There are only {players} players.")
                self._take(action)
            except GameError as error:
                raise blame(error, index, self.history.texts[index]) from None
            self.taken += 1
            yield self.hand
        self.unfinished = self._finish()
        yield self.hand

    def notes(self) -> list[str]:
        notes = ["The file does not name every board card."] if self.unknown_board else []
        return [*notes, self.unfinished] if self.unfinished else notes

    def _start(self) -> HoldemHand:
        return start_hand(self.history.stakes)

    def _take(self, action: Action) -> None:
        match action.verb:
            case "cc":
                self._check_or_call(action.seat)
            case "f":
                self._move(action.seat, FOLD)
            case "dh":
                self._deal_hole(action)
            case "cbr":
                self._move(action.seat, RAISE + to_chips(action.amount, self.history.scale))
            case "db":
                self._deal_board(action)
            case "sm" | "muck":
                self._show_or_muck(action)

    def _check_or_call(self, seat: int) -> None:
        if self.hand.turn == NOBODY and self._is_spare_check(seat):
            self._may_spare_check = False
        else:
            self._move(seat, CALL if self.hand.betting.to_call(seat) else CHECK)

    def _is_spare_check(self, seat: int) -> bool:
        """Whether this is a needless check by the only seat with chips. Some programs log one."""
        betting = self.hand.betting
        is_alone = [each for each in betting.live if betting.stacks[each]] == [seat]
        is_yet_to_act = not betting.acted >> seat & 1
        return self._may_spare_check and is_alone and is_yet_to_act and not self.hand.is_over()

    def _move(self, seat: int, move: int) -> None:
        hand = self.hand
        if seat != hand.turn:
            raise IllegalError(f"It is out of turn: {self._awaited()}.")
        objection = self._objection(seat, move)
        if objection is not None:
            scale = self.history.scale
            raise IllegalError(objection + (f" (A chip is {1 / scale:g}.)" if scale > 1 else ""))
        hand.apply(seat, move)

    def _objection(self, seat: int, move: int) -> str | None:
        return self.hand.objection(seat, move)

    def _deal_hole(self, action: Action) -> None:
        if self._dealt[action.seat] == 2:
            raise IllegalError("That player has been dealt already.")
        if self.hand.actions or self.hand.board:
            raise IllegalError("Hole cards come before the betting.")
        self._dealt[action.seat] += len(action.cards)
        if self._dealt[action.seat] > 2:
            raise IllegalError("A player has two cards.")
        self._learn_hole(action)

    def _deal_board(self, action: Action) -> None:
        """A street's cards may come in several actions."""
        due = self.hand.cards_due()
        if due == 0:
            raise IllegalError(f"No board card is due: {self._awaited()}.")
        self._street += action.cards
        if len(self._street) > due:
            raise IllegalError(f"This street takes {due} {'card' if due == 1 else 'cards'}.")
        self._take_from_pack([card for card in action.cards if card is not None])
        if len(self._street) < due:
            return
        cards, self._street = self._street, []
        places = enumerate(cards, len(self.hand.board))
        self.unknown_board += [place for place, card in places if card is None]
        # Any unused card can stand for an unknown one, because no showdown is then decided.
        spare = (card for card in STANDARD_PACK.cards if card not in self._seen)
        self.hand.deal_board([next(spare) if card is None else card for card in cards])
        self._may_spare_check = self.hand.turn != NOBODY

    def _show_or_muck(self, action: Action) -> None:
        hand, seat = self.hand, action.seat
        if hand.turn != NOBODY or (hand.cards_due() and hand.betting.can_go_on()):
            raise IllegalError(f"The showdown has not come: {self._awaited()}.")
        if not hand.is_over() and (seat not in hand.betting.live or seat in hand.mucked):
            raise IllegalError("That player is no longer in the hand.")
        if action.cards:
            self._learn_hole(action)
        if action.verb == "sm":
            self._shown.add(seat)
        elif not hand.is_over():
            hand.muck(seat)

    def _learn_hole(self, action: Action) -> None:
        if len(action.cards) > 2:
            raise IllegalError("A player has two cards.")
        known = self.hand.holes[action.seat]
        new = [card for card in action.cards if card is not None and card not in known]
        if len(known) + len(new) > 2:
            raise IllegalError(f"That player was dealt {''.join(STANDARD_PACK.spell(known))}.")
        self._take_from_pack(new)
        self.hand.reveal(action.seat, known + new)

    def _take_from_pack(self, cards: list[int]) -> None:
        for card in cards:
            if card in self._seen:
                raise IllegalError(f"{STANDARD_PACK.names[card]} has been dealt already.")
            self._seen.add(card)

    def _finish(self) -> str | None:
        """Awards the pots, or says why it cannot."""
        hand = self.hand
        if hand.is_over():
            return None
        unmucked = [seat for seat in hand.betting.live if seat not in hand.mucked]
        if hand.turn != NOBODY or (hand.betting.street < RIVER and len(unmucked) > 1):
            return f"The actions stop before the hand is over: {self._awaited()}."
        unnamed = [seat for seat in unmucked if len(hand.holes[seat]) < 2]
        if self.unknown_board and len(unmucked) > 1:
            return "The showdown needs the whole board."
        if hidden := self._hidden_rivals(unnamed, unmucked):
            return f"The showdown needs the cards of {hidden}."
        for seat in unnamed:
            hand.muck(seat)
        hand.settle()
        return None

    def _hidden_rivals(self, unnamed: list[int], unmucked: list[int]) -> str | None:
        """Names the players whose unknown cards leave a pot undecided, or returns None.

        Unknown cards are taken to lose to a hand that was shown.
        """
        shown = self._shown.difference(unnamed)
        for pot in self.hand.betting.pots() if unnamed else []:
            rivals = [seat for seat in pot.contenders if seat in unmucked]
            hidden = ", ".join(f"p{seat + 1}" for seat in rivals if seat in unnamed)
            if hidden and len(rivals) > 1 and shown.isdisjoint(rivals):
                return hidden
        return None

    def _awaited(self) -> str:
        hand = self.hand
        if hand.turn != NOBODY:
            return f"p{hand.turn + 1} is to act"
        if hand.is_over():
            return "the hand is over"
        return "the board is to be dealt" if hand.cards_due() else "the betting is over"
