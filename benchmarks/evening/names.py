"""How often a newcomer's name is right at the first try, and by the second.

    python benchmarks/evening/names.py [--names development] [--voices flite]

A synthetic player in a simulated room joins a real game. If the name is not spelled rightly, they say no, and
spell it when they are asked to. Accents and capitals are not counted. The lists are model-written.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "talk"))

from voices import VOICES, Table

from voice_ref._app.staging import Stage
from voice_ref._hearing.sentence_encoder import SentenceEncoder
from voice_ref._language.text import normalise

NAMES = {
    "development": """Kwame Siobhan Anneliese Thiago Mei Oluwaseun Dmitri Priyanka Ibrahim Niamh Joaquin
        Yuki Bartek Zainab Soren Chiamaka Giulia Rohan Eilidh Tariq Noor Mateus Ingrid Hyun Kofi Xiomara
        Pavel Aisha Tomasz Leilani Emma George Katie Stephen Phoebe Callum Jayden Brooke Neve Geoff
        Anouk Farid Sakura Vikram Eszter Mehmet Thandiwe Lars Paloma Ngozi""",
    "measuring": """Abena Adaeze Aditya Agnieszka Ahmed Aiko Alejandro Amara Ananya Andrzej Aoife Arjun
        Astrid Ayesha Babajide Bao Beatriz Bjorn Bogdan Camille Caoimhe Carys Catherine Chidi Chloe
        Ciaran Cristina Daisuke Darius Deepak Dilnoza Efua Eleni Emeka Enrique Esra Fatima Femi Finn
        Francesca Freya Gareth Giorgos Guadalupe Gustavo Hamza Hannah Haruto Hassan Hiroshi Ifeoma Ines
        Isla Ivan Jacques Jamal Javier Jiho Jurgen Kai Karim Katarzyna Keanu Khadija Lakshmi Layla Liam
        Lindiwe Lucia Magnus Malik Marek Maryam Matthew Minh Miriam Moana Nadia Naveen Nikolai Oksana
        Olivia Padraig Parisa Quentin Rafael Rhys Sanjay Sipho Svetlana Takeshi Tendai Thuy Umar
        Valentina Wanjiru Wei Yasmin Yusuf Zoltan""",
}
_OPENINGS = (
    "I'm {}, and I like {}.",
    "My name is {}, and I love {}.",
    "{}. I like {}.",
    "Hi, I'm {}. I like {}.",
)
_LIKES = (
    "pizza and ice cream",
    "playing football",
    "swimming in the sea",
    "reading in bed",
    "chocolate cake",
)
_MOST_TURNS = 5


class Newcomer:
    def __init__(self, table, seat, encoder):
        self._table, self._seat, self.stage = table, seat, Stage((), (), encoder)
        self.stage.begin(seated=False)
        self.heard = []

    @property
    def name(self):
        return normalise(next(iter(self.stage.ctx.players), ""))

    def say(self, text):
        """Returns what the referee says next."""
        stage, began = self.stage, self.stage.ctx.clock.now
        for piece in self._table.hear(self._seat, text, stage.ctx.dialogue.prompt.listen):
            self.heard.append(piece.written or piece.text)
            stage.give(replace(piece, start=began + piece.start, end=began + piece.end))
            stage.wait(max(0, began + piece.end - stage.ctx.clock.now))
        stage.wait(2.1)
        return stage.ctx.dialogue.last_said.text


def tries_needed(newcomer, name, introduction):
    """How many times they had to say or spell it, or None if it is still wrong after two."""
    wanted, tries, line = normalise(name), 1, newcomer.say(introduction)
    for _ in range(_MOST_TURNS):
        if newcomer.name == wanted:
            return tries
        if "joining?" in line:
            line = newcomer.say("Yes." if wanted in normalise(line).split() else "No, that's wrong.")
        elif "tell me" in line or "little more" in line:
            line = newcomer.say("I would have toast and a big glass of milk.")
        elif tries == 2:
            break
        elif "Spell it" in line:
            tries, line = 2, newcomer.say(", ".join(name.upper()) + ".")
        elif newcomer.name:
            line = newcomer.say("No, that's wrong.")
        else:
            tries, line = 2, newcomer.say(f"My name is {name}.")
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--names", default="measuring", choices=NAMES)
    parser.add_argument("--voices", nargs="+", default=["piper", "flite"], choices=VOICES)
    parser.add_argument("--count", type=int)
    parser.add_argument("--verbose", action="store_true")
    args, encoder = parser.parse_args(), SentenceEncoder().adapted
    for kind in args.voices:
        table, results = Table(VOICES[kind]), []
        for n, name in enumerate(NAMES[args.names].split()[: args.count]):
            newcomer = Newcomer(table, n % len(table.voices), encoder)
            introduction = _OPENINGS[n // 3 % len(_OPENINGS)].format(name, _LIKES[n % len(_LIKES)])
            results.append(tries_needed(newcomer, name, introduction))
            if args.verbose and results[-1] is None:
                print(name, table.voices[n % len(table.voices)], newcomer.name, newcomer.heard, flush=True)
        first, second = results.count(1), results.count(2)
        print(f"{kind}: of {len(results)} names, {first} right at once, {first + second} by the second try")


if __name__ == "__main__":
    main()
