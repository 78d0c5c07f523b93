import shutil

import ladeca
from ladeca_app.web.listings import Listings


def test_a_listing_does_not_shift_when_other_pictures_come_to_stand_in_its_places(original, tmp_path):
    with ladeca.open(shutil.copytree(original, tmp_path / "drawn.ladeca")) as art:
        listings, before = Listings(), art.images[:5]
        token = listings.offer(before)["token"]
        art.remove(before[0])

        assert listings.offer(art.images[:5])["token"] != token
        assert listings.get(token).images.ids == before.ids
