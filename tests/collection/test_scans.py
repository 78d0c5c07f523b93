import io

import numpy as np
import pytest
from PIL import Image

from drawn_collections import drawn
from ladeca.collection import scans
from ladeca.descriptors.describing import THUMBNAIL_AREA


@pytest.fixture(scope="module")
def mounted():
    """A picture that fills a quarter of its scan."""
    scan = Image.new("RGB", (1600, 1200), "#e8e4da")
    scan.paste(drawn("red", "discs", 0, (200, 150)).resize((800, 600)), (400, 300))
    return scan


def test_a_large_file_is_decoded_once_and_its_crop_is_sharp(mounted, tmp_path, monkeypatch):
    mounted.save(tmp_path / "large.tif")
    monkeypatch.delattr(scans, "read_page")

    (scan,) = scans.read_file(str(tmp_path / "large.tif"), ()).scans

    assert scan.crop == pytest.approx((0.25, 0.25, 0.75, 0.75), abs=0.02)
    assert np.prod(Image.open(io.BytesIO(scan.thumbnail)).size) == pytest.approx(4 * THUMBNAIL_AREA, rel=0.1)


@pytest.mark.parametrize("name", ["large.tif", "small.jpg"])
def test_looking_for_the_crop_again_gives_what_adding_gave(mounted, new_collection, tmp_path, name):
    mounted.save(tmp_path / name)
    art = new_collection()
    art.add(tmp_path / name, network=False)
    added = art.thumbnail(name)

    art.set_crop(name, None)

    assert art.thumbnail(name) == added
