"""The English pack."""

from referee.languages.packs import pack_named

ENGLISH = pack_named("en")
