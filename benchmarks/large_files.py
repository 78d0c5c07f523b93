"""Large originals, made from a data set's pictures: mosaics at their own size, so that they are as rich in detail."""

from itertools import cycle, product

import cv2
import numpy as np
from PIL import Image, ImageOps

SIZE = 6000, 4000
TILE = 500
MOUNT = 500


def mosaics(files, count):
    """Pictures of 24 million pixels. Every second one lies on a mount, which LadeCA crops."""
    tiles = cycle(files)
    for number in range(count):
        mosaic = Image.new("RGB", SIZE)
        for corner in product(*(range(0, side, TILE) for side in SIZE)):
            with Image.open(next(tiles)) as image:
                mosaic.paste(image.resize((TILE, TILE), box=(0, 0, *[min(TILE, *image.size)] * 2)), corner)
        yield ImageOps.expand(ImageOps.crop(mosaic, MOUNT), MOUNT, (235, 232, 225)) if number % 2 else mosaic


def _sixteen_bits(image, path):
    values = np.asarray(image)[..., ::-1].astype(np.uint16) << 8
    values += np.random.default_rng(0).integers(256, size=values.shape, dtype=np.uint16)  # a scanner's noise
    cv2.imwrite(str(path), values, [cv2.IMWRITE_TIFF_COMPRESSION, cv2.IMWRITE_TIFF_COMPRESSION_NONE])


def _pyramid(image, path):
    image.save(path, compression="jpeg", quality=90, append_images=[image.reduce(2**n) for n in range(1, 6)])


WRITERS = {
    "JPEG": (".jpg", lambda image, path: image.save(path, quality=92)),
    "TIFF, uncompressed": (".tif", Image.Image.save),
    "TIFF, LZW": (".tif", lambda image, path: image.save(path, compression="tiff_lzw", tiffinfo={317: 2})),
    "TIFF, 16 bits": (".tif", _sixteen_bits),
    "TIFF, a pyramid of JPEGs": (".tif", _pyramid),
}


def written(kind, images, folder):
    suffix, write = WRITERS[kind]
    paths = [folder / f"{number}{suffix}" for number in range(len(images))]
    for image, path in zip(images, paths, strict=True):
        write(image, path)
    return paths
