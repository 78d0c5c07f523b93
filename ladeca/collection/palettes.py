"""A picture's colours by name. They are read from the same pixels as its descriptors, so without its mount."""

from ladeca.arrays import Mask
from ladeca.collection.collection import Collection
from ladeca.collection.references import Reference
from ladeca.descriptors.colour_names import Swatch, pixels_named, swatches
from ladeca.descriptors.colour_traits import names_behind
from ladeca.descriptors.describing import picture_of
from ladeca.descriptors.picture import Picture


def named_palette(art: Collection, image: Reference) -> list[Swatch]:
    """Those of the 37 named colours that a picture has, the commonest first, each with its share and a sample."""
    return swatches(_picture(art, image))


def colour_mask(art: Collection, image: Reference, name: str) -> Mask:
    """Where a picture has a named colour, or the colours behind a trait. Shape (100, 100), stretched over its crop."""
    return pixels_named(_picture(art, image), names_behind(name))


def _picture(art: Collection, reference: Reference) -> Picture:
    image = art.image(reference)
    return picture_of(art.thumbnail(image), image.crop)
