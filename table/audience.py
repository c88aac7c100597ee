"""Who can find a match once it has ended, and so see its cards."""

from table.terms import Reveal


def is_listed(*, rated: bool, public: bool) -> bool:
    """Whether its players' profiles show the match to other people."""
    return rated or public


def audience_in_words(reveal: Reveal, *, rated: bool, public: bool, is_run: bool) -> str:
    if reveal.members_only:
        who = "only those who can see the club can replay it"
    elif is_listed(rated=rated, public=public):
        who = "anybody can replay it from the players’ profiles"
    elif is_run:
        who = "anybody can replay it from the score board"
    elif reveal.published and reveal.not_before:
        who = "anybody can replay it from the day’s board"
    else:
        who = "only people who have its link can replay it"
    when = f"{reveal.in_words()} After that" if reveal.not_before else "When the match ends"
    return f"{when}, {who}, with every card face up."
