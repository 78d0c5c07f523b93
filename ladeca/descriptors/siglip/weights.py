"""The published SigLIP model."""

from ladeca.arrays import Floats
from ladeca.descriptors.networks.published import WEIGHTS, Published

REVISION = "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"
TOKENIZER = "tokenizer.json"
MODEL = Published("SigLIP", "google/siglip-base-patch16-224", REVISION, 800, (TOKENIZER, WEIGHTS))
fetch = MODEL.fetch


def model_is_here() -> bool:
    """Whether the SigLIP model can be used without a download."""
    return MODEL.is_here()


def tower_weights(tower: str) -> dict[str, Floats]:
    """The weights of "vision_model" or "text_model", without that prefix."""
    return MODEL.weights(f"{tower}.")
