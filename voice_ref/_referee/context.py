"""What a scene works with. It holds nothing itself: each part looks after its own state."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from voice_ref._core.events import Judgement
from voice_ref._core.intent import Intent, Moment
from voice_ref._core.messages import Send
from voice_ref._core.side import Side
from voice_ref._core.speech import Utterance
from voice_ref._language.understanding.situation import GameWords, Situation
from voice_ref._language.understanding.understander import Understander
from voice_ref._referee.setup import Setup
from voice_ref._referee.state.clock import Clock
from voice_ref._referee.state.conversation import Conversation
from voice_ref._referee.state.current_game import CurrentGame
from voice_ref._referee.state.dialogue import Dialogue
from voice_ref._referee.state.enrolment import Enrolment
from voice_ref._referee.state.last_clue import LastClue
from voice_ref._referee.state.roster import Roster


@dataclass(frozen=True)
class Context:
    setup: Setup
    send: Send
    clock: Clock
    dialogue: Dialogue
    roster: Roster
    enrolment: Enrolment
    current: CurrentGame
    last_clue: LastClue
    conversation: Conversation
    understander: Understander
    games: Mapping[str, GameWords]

    @property
    def voiced(self) -> bool:
        return self.setup.voiced

    @property
    def has_phones(self) -> bool:
        """Whether phones can join."""
        return bool(self.current.served and self.current.served.phones)

    @property
    def sides(self) -> tuple[Side, ...]:
        return self.roster.sides

    @property
    def players(self) -> tuple[str, ...]:
        return self.roster.players

    @property
    def situation(self) -> Situation:
        games = self.games
        log = self.current.log
        steps = log.steps_of(Judgement)
        away = tuple(self.roster.away)
        words = {step.at: word for step in steps if (word := log.rules.word_of(step))}
        guesses = {step.at: guess for step in steps if (guess := log.rules.guess_of(step))}
        return Situation(
            self.sides,
            list(games.values()),
            games[log.game],
            self.current.options,
            away,
            words,
            guesses,
            self.current.nicknames,
            self.conversation.memory(log, max(words, default=None)),
        )

    @property
    def moment(self) -> Moment:
        return self.dialogue.prompt.moment or Moment("clue" if self.dialogue.game_prompt.answers else "other")

    def understand(
        self, heard: Utterance, moment: Moment | None = None, *, attending: bool = False
    ) -> Intent:
        """By default, as a reply to the open question."""
        if heard.meaning:
            return replace(heard.meaning, speakers=heard.speakers, tapped=True)
        return self.understander.understand(heard, moment or self.moment, self.situation, attending=attending)
