"""The eight blocks that one run of SigLIP's image tower gives, each of 768 values."""

from ladeca.arrays import Floats
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.siglip import weights
from ladeca.progress import Progress, silent

# Stands for the pinned weights, the squashing to 224 x 224 and the tapped layers; not for the precision.
VERSION = 1
WIDTH = 768


def load_network(progress: Progress = silent) -> None:
    """Get the image tower ready. The first time, that downloads the model and converts it."""
    weights.fetch(progress)
    progress("Preparing the SigLIP model", 0, 0)
    from ladeca.descriptors.siglip import towers

    towers.image_session()


def phrase_vector(phrase: str, progress: Progress = silent) -> Floats:
    """A phrase as a unit vector in the space of the `subject` descriptor."""
    weights.fetch(progress)
    from ladeca.descriptors.siglip import towers

    return towers.encode_phrase(phrase)


def _blocks(picture: Picture) -> Floats:
    from ladeca.descriptors.siglip import towers

    return towers.encode_picture(picture.square)


def _block(name: str, index: int) -> Descriptor:
    def compute(picture: Picture) -> Floats:
        block: Floats = picture.shared(_blocks)[index]
        # A block's length says little, and a spread's logarithm loses it by subtraction.
        return block - block.mean() if name.endswith("spread") else block / (block @ block) ** 0.5

    return Descriptor(f"siglip_{name}", compute, VERSION, "network", compact=True, linear=True, prepare=load_network)


subject = _block("subject", 0)
surface_mean, surface_spread = _block("surface_mean", 1), _block("surface_spread", 2)
manner_mean, manner_spread = _block("manner_mean", 3), _block("manner_spread", 4)
form_mean, form_spread = _block("form_mean", 5), _block("form_spread", 6)
motifs = _block("motifs", 7)
