"""Players at their own computers, who use pbem only through its commands."""

import json
import shutil
import tomllib
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

import click
from click.testing import CliRunner

from pbem.cli import run

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
PROVING_GROUND = CASES / "proving-ground.toml"
# From the proving ground's start, these two bring on a battle and a control roll at Luna II.
APPROACH = "move all from Solomon to S0603"
ASSAULT = "move all from S0603 to Luna II"


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def text(self):
        """Everything printed, with its wrapping undone."""
        return " ".join((self.out + self.err).split())


class Person:
    def __init__(self, root, name):
        self.name = name
        self.home = root / f"{name}-home"
        self.desk = root / name
        self.desk.mkdir()
        self.written = 0

    def __call__(self, *words, code=0, typed=None, env=None):
        @click.command()
        def program():
            raise SystemExit(run([str(word) for word in words]))

        with chdir(self.desk):
            settings = {"PBEM_HOME": str(self.home), "FORCE_COLOR": None, "VISUAL": None, **(env or {})}
            done = CliRunner(env=settings).invoke(program, input=typed, catch_exceptions=False)
        result = Result(done.exit_code, done.stdout, done.stderr)
        assert "fault of its own" not in result.text, result.text
        assert code in (None, result.code), result.text
        return result

    def file(self, content, name=None):
        self.written += 1
        path = self.desk / (name or f"orders-{self.written}.toml")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def signs(self, *words):
        """The save that a command writes."""
        return self.desk / self(*words, "--json").json["save"]

    def play(self, save, orders="pass", *flags):
        return self.signs("play", save, self.file(orders), *flags)

    def show(self, save, *flags):
        return self("show", save, "--json", *flags).json

    def error(self, *words, code):
        return self(*words, "--json", code=code).json["error"]

    def clone(self, name):
        """The same key and ledgers on a second computer."""
        other = Person(self.desk.parent, name)
        shutil.copytree(self.home, other.home)
        return other


class Pair:
    """Two players and their game so far."""

    def __init__(self, first, second, scenario=PROVING_GROUND, *flags, sides=("zeon", "federation")):
        self.people = dict(zip(sides, (first, second), strict=True))
        names = [("--name", side.title(), "--email", f"{side}@example.org") for side in sides]
        self.saves = [first.signs("new", scenario, "--side", sides[0], *names[0], *flags)]
        self.saves.append(second.signs("join", self.save, *names[1]))

    @property
    def save(self):
        return self.saves[-1]

    def awaited(self):
        person = next(iter(self.people.values()))
        awaiting = person("replay", self.save, "--json").json["awaiting"]
        return awaiting and self.people[awaiting["seat"]]

    def play(self, *steps):
        for orders in steps:
            self.saves.append(self.awaited().play(self.save, orders))
        return self.save

    def to_battle(self):
        """Zeon's assault is signed, and waits for the Federation's dice."""
        return self.play("pass", "pass", APPROACH, "pass", ASSAULT)


def toml(path):
    return tomllib.loads(Path(path).read_text(encoding="utf-8"))


def files_in(*folders):
    return {path: path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file()}
