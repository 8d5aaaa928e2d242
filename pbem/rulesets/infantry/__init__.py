"""Squad-level infantry combat, with the defender's first fire given beforehand as hidden orders."""

from pbem.rulesets.infantry.rules import Infantry

REVISIONS = {1: Infantry}
