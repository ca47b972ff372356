"""The French pack."""

from pathlib import Path

from referee.languages.pack import LanguagePack

FRENCH = LanguagePack(Path(__file__).with_name("fr.toml"))
