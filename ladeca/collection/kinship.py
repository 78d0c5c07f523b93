"""How well a kinship table fits the catalogue."""

from ladeca.collection import facets
from ladeca.collection.database import Database
from ladeca.sources.artists import attribution
from ladeca.wording import counted, quoted


def kinship_summary(database: Database) -> str:
    """A name that is spelled otherwise, or whose letters were misread, would be nobody's kin without a word."""
    named = database.setting("kinship", {})
    columns = facets.columns_for(database, "artist")
    artists = (attribution(name) for column in columns for name in facets.values_of(database, column))
    strangers = sorted(named.keys() - {artist.master for artist in artists if artist})
    summary = f"The kinship table relates {counted(len(named), 'artist')}."
    return f"{summary} The catalogue does not have {quoted(strangers)}." if strangers else summary
