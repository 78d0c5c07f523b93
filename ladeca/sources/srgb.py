"""From any kind of pixel to 8-bit sRGB on white."""

import io
from functools import lru_cache

import numpy as np
from PIL import Image, ImageCms
from PIL.ExifTags import Base as Tag

BAND_PIXELS = 4_000_000

_OPAQUE = {"LA": "L", "RGBA": "RGB"}


def reduced_srgb(image: Image.Image, factor: int) -> Image.Image:
    """A new RGB image with sides `factor` times shorter. It works in bands, so a huge scan is never copied whole."""
    width, height = image.size
    levels = _levels(image)
    rows = max(1, BAND_PIXELS // (width * factor)) * factor
    profile = image.info.get("icc_profile")
    if height <= rows:
        return _srgb(Image.Image.reduce(_eight_bit(image, levels), factor), profile)
    small = None
    for top in range(0, height, rows):
        band = _eight_bit(image.crop((0, top, width, min(top + rows, height))), levels).reduce(factor)
        small = small or Image.new(band.mode, (band.width, -(-height // factor)))
        small.paste(band, (0, top // factor))
    assert small is not None
    return _srgb(small, profile)


def _levels(image: Image.Image) -> tuple[float, float] | None:
    """The values of black and white in a grey image of more than 8 bits, which Pillow itself would clip at 255."""
    tags = getattr(image, "tag_v2", {})
    if image.mode.startswith("I;16"):
        white = 4095 if tags.get(Tag.BitsPerSample) == (12,) else 65535
    elif image.mode in ("I", "F"):  # these have no fixed white: take the least usual one that fits
        peak = image.getextrema()[1]
        assert not isinstance(peak, tuple)
        white = next((top for top in (1, 255, 65535) if peak <= 1.25 * top), 2**31)
    else:
        return None
    return (white, 0) if tags.get(Tag.PhotometricInterpretation) == 0 else (0, white)


def _eight_bit(image: Image.Image, levels: tuple[float, float] | None) -> Image.Image:
    """The same picture in a mode whose pixels can be averaged."""
    if levels:
        black, white = levels
        values = np.nan_to_num(np.asarray(image, np.float32))
        grey = ((values - black) * (255 / (white - black)) + 0.5).clip(0, 255).astype(np.uint8)
        if "transparency" in image.info:
            grey[values == image.info["transparency"]] = 255
        return Image.fromarray(grey)
    if image.mode in ("CMYK", "LAB"):
        return image
    mode = ("L" if image.mode in ("1", "L", "LA") else "RGB") + ("A" if image.has_transparency_data else "")
    return image if mode == image.mode else image.convert(mode)


def _srgb(image: Image.Image, profile: object) -> Image.Image:
    alpha = None
    if image.mode in _OPAQUE:
        alpha, image = image.getchannel("A"), image.convert(_OPAQUE[image.mode])
    transform = _transform(profile if isinstance(profile, bytes) else b"", image.mode)
    if transform:
        image = transform.apply(image)
    elif image.mode != "RGB":
        image = image.convert("RGB")
    if alpha:
        image = Image.composite(image, Image.new("RGB", image.size, "white"), alpha)
    image.info = {}  # or a later save would carry the old profile and orientation
    return image


@lru_cache(maxsize=16)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None where there is nothing to convert. A damaged profile, or one for another mode, counts as absent."""
    if not profile and mode != "LAB":
        return None
    try:
        source = ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB") if mode == "LAB" else io.BytesIO(profile))
        if (source.profile.profile_description or "").startswith("sRGB IEC"):
            return None
        # Without its cache, one transform can serve many threads.
        flags = ImageCms.Flags.NOCACHE | ImageCms.Flags.BLACKPOINTCOMPENSATION
        intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
        return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB", intent, flags)
    except (OSError, ImageCms.PyCMSError):
        return None
