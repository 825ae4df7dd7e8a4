"""Holds the tank-royale engine against the official server. See docs/tank-royale-rules.md."""
