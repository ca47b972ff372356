"""The French pack."""

from referee.languages.packs import pack_named

FRENCH = pack_named("fr")
