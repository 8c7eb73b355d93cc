from typing import Any

from voice_ref._games.block_party.game import BlockParty
from voice_ref._games.blurt.game import Blurt
from voice_ref._games.junior.game import Junior
from voice_ref._referee.game import Game

GAMES: dict[str, Game[Any]] = {game.name: game for game in (Blurt(), Junior(), BlockParty())}
