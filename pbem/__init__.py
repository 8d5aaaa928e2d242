"""A play-by-email adjudicator for wargames: signed saves, sealed dice, no server."""

__version__ = "1.0.0"
