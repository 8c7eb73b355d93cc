"""The replies that a question offers on the screens."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from voice_ref._core.intent import Intent
from voice_ref._core.side import Side, company_of, players_of
from voice_ref._core.view import Reply
from voice_ref._language import labels


@dataclass(frozen=True)
class Button:
    label: str
    meaning: Intent = Intent("nothing")  # noqa: RUF009 (it is frozen)
    # For a scene that reads words: what a tap says, if not the label.
    says: str = ""
    # Whose phones have it: by default everybody's, or if supervised, nobody's.
    # The table screen has it too, and taps for them.
    players: Collection[str] | None = None
    # It matters who taps, so the table screen has one for each of the players.
    own: bool = False
    on_table: bool = True
    # As in `Reply`.
    face: str = ""
    team: str = ""
    enabled: bool = True
    chosen: bool = False


NEVER_MIND = Button(labels.NEVER_MIND, Intent("cancel"))
A_TIE = Button(labels.A_TIE, Intent("tie"))
NOBODY = Button(labels.NOBODY, Intent("nobody"))


@dataclass(frozen=True)
class Offer:
    label: str
    button: Button
    speakers: tuple[str, ...]

    @property
    def reply(self) -> Reply:
        button = self.button
        return Reply(self.label, button.face or self.label, button.team, button.enabled, button.chosen)


def offers(buttons: Iterable[Button], sides: Sequence[Side], tapper: str | None) -> Iterator[Offer]:
    """What one player's phone shows, or with no tapper, the table screen."""
    players = players_of(sides)
    supervised = company_of(sides).supervised
    for button in buttons:
        allowed = tuple(name for name in players if button.players is None or name in button.players)
        if tapper is not None:
            if tapper in allowed and not (supervised and button.players is None):
                yield Offer(button.label, button, (tapper,))
        elif button.on_table and button.own:
            yield from (Offer(f"{name}: {button.label}", button, (name,)) for name in allowed)
        elif button.on_table:
            yield Offer(button.label, button, allowed or players)


def yes_and_no(
    players: Collection[str] | None = None, words: tuple[str, str] = labels.YES_AND_NO
) -> tuple[Button, ...]:
    return tuple(
        Button(label, Intent(reply), reply, players)
        for label, reply in zip(words, ("yes", "no"), strict=True)
    )


def ruling_buttons(sides: Sequence[Side], readers: Collection[str]) -> tuple[Button, ...]:
    """For a human reader or a host, who may settle a clue themselves."""
    choices = {labels.HAS_IT.format(side.name): side.players[:1] for side in sides} | {
        labels.NOBODY_HAS_IT: ()
    }
    return tuple(
        Button(label, Intent("award", meant=meant), players=readers) for label, meant in choices.items()
    )


def naming(sides: Sequence[Side], names: Collection[str]) -> Iterator[Button]:
    """A button for each of these players. A team that has a name has one for all."""
    for side in sides:
        named = [name for name in side.players if name in names]
        if side.title and named:
            first = side.players[:1]
            yield Button(
                side.title, Intent("award", meant=first, named=first, teams=(side.colour,)), first[0]
            )
        else:
            yield from (Button(name, Intent("award", meant=(name,), named=(name,)), name) for name in named)
