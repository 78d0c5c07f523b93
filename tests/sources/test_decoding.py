import struct
import subprocess
import sys
import threading
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms, TiffImagePlugin

from ladeca.errors import UnreadablePictureError
from ladeca.sources import decoding, srgb
from ladeca.sources.decoding import read_page, read_pages
from ladeca.sources.files import find_files
from sources.scans import painting

RED = (200, 30, 30)


def saved(image, path, *format, **options):
    image.save(path, *format, **options)
    return path


def pixels(path, area=10**6):
    (page,) = read_pages(path, area=area)
    assert page.image.mode == "RGB"
    return np.asarray(page.image).astype(int)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF", "WEBP", "GIF", "BMP", "JPEG2000", "HEIF", "AVIF"])
@pytest.mark.parametrize("name", ["scan", "scan.JPG"])
def test_every_format_is_found_and_read_by_its_content(tmp_path, format, name):
    saved(Image.new("RGB", (64, 48), RED), tmp_path / name, format)
    (file,) = find_files([tmp_path]).files
    assert pixels(file.path) == pytest.approx(np.full((48, 64, 3), RED), abs=4)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF", "WEBP", "HEIF", "AVIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_pictures_come_upright(tmp_path, format, orientation):
    stored = Image.new("RGB", (96, 64), "black")
    stored.paste("white", (0, 0, 32, 32))
    exif = Image.Exif()
    exif[0x0112] = orientation
    page = read_page(saved(stored, tmp_path / "a", format, exif=exif.tobytes()), 0, area=24 * 16)
    # The EXIF standard's table: the corner in which the first stored pixel is shown.
    corner = {1: (0, 0), 2: (0, -1), 3: (-1, -1), 4: (-1, 0), 5: (0, 0), 6: (0, -1), 7: (-1, -1), 8: (-1, 0)}
    assert (page.width, page.height) == ((64, 96) if orientation > 4 else (96, 64))
    assert page.image.size == (page.width // 4, page.height // 4)
    assert np.asarray(page.image)[corner[orientation]].min() > 200
    assert page.image.info == {}


@pytest.mark.parametrize(("suffix", "channels"), [(".tif", 1), (".tif", 3), (".png", 1), (".png", 3)])
def test_16_bits_give_the_tones_of_8(tmp_path, suffix, channels):
    ramp = np.tile(np.arange(0, 180, dtype=np.uint16)[:, np.newaxis], (4, 1, channels))
    (tmp_path / "a").write_bytes(cv2.imencode(suffix, ramp * 257)[1])
    assert (pixels(tmp_path / "a") == ramp).all()


def test_floating_point_grey_runs_from_0_to_1(tmp_path):
    path = saved(Image.fromarray(np.array([[0, 0.2, 1]], np.float32)), tmp_path / "a.tif")
    assert pixels(path)[0, :, 0].tolist() == [0, 51, 255]


@pytest.mark.parametrize(
    ("image", "expected"),
    [
        (Image.new("CMYK", (8, 8), (0, 255, 255, 0)), (255, 0, 0)),
        (Image.new("RGB", (8, 8), RED).convert("LAB"), RED),
        (Image.new("RGB", (8, 8), RED).quantize(), RED),
        (Image.new("1", (8, 8), 1), (255, 255, 255)),
        (Image.new("LA", (8, 8), (0, 51)), (204, 204, 204)),
    ],
)
def test_every_mode_becomes_srgb(tmp_path, image, expected):
    assert pixels(saved(image, tmp_path / "a.tif"), area=16)[0, 0] == pytest.approx(expected, abs=3)


def test_an_embedded_profile_is_applied(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    image = Image.new("RGB", (4, 4), RED)
    assert pixels(saved(image, tmp_path / "a.png", icc_profile=swapped))[0, 0] == pytest.approx(RED[::-1], abs=2)
    assert pixels(saved(image, tmp_path / "b.png", icc_profile=b"damaged"))[0, 0] == pytest.approx(RED)


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.tif"])
def test_transparency_lies_on_white(tmp_path, name):
    image = Image.new("RGBA", (8, 8), (0, 255, 0, 0))
    image.paste((*RED, 255), (0, 0, 4, 8))
    assert pixels(saved(image, tmp_path / name), area=16)[0].tolist() == [[*RED]] * 2 + [[255, 255, 255]] * 2


def test_a_tiff_has_a_picture_for_each_page(tmp_path):
    first, *rest = (Image.new("L", size, tone) for size, tone in [((40, 30), 10), ((40, 30), 20), ((9, 50), 30)])
    path = saved(first, tmp_path / "a.tif", save_all=True, append_images=rest)
    pages = list(read_pages(path, area=10**4))
    assert [(p.number, p.width, p.image.getpixel((0, 0))[0]) for p in pages] == [(0, 40, 10), (1, 40, 20), (2, 9, 30)]
    assert read_page(path, 2, area=10**4).image == pages[2].image
    with pytest.raises(UnreadablePictureError, match="no page 4"):
        read_page(path, 3, area=100)


def test_a_pyramid_is_one_picture_read_from_the_least_level_that_suffices(tmp_path):
    full, *levels = (Image.new("L", (401 >> level, 300 >> level), level) for level in range(4))
    (page,) = read_pages(saved(full, tmp_path / "a.tif", save_all=True, append_images=levels), area=80 * 60)
    assert (page.width, page.height, page.image.size, page.image.getpixel((0, 0))) == (401, 300, (100, 75), (2, 2, 2))


def test_an_animation_gives_its_first_frame(tmp_path):
    first, second = Image.new("RGB", (4, 4), RED), Image.new("RGB", (4, 4), "blue")
    assert pixels(saved(first, tmp_path / "a.gif", save_all=True, append_images=[second]))[0, 0].tolist() == [*RED]


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.jp2"])
@pytest.mark.parametrize("size", [(1, 1), (401, 303), (803, 605), (20_000, 20)])
def test_the_reduced_size_is_between_one_and_four_times_the_area(tmp_path, name, size):
    page = read_page(saved(Image.new("RGB", size, RED), tmp_path / name), 0, area=2_000)
    assert (page.width, page.height) == size
    assert min(2_000, size[0] * size[1]) <= page.image.width * page.image.height <= 8_000
    assert page.image.getpixel((-1, -1)) == pytest.approx(RED, abs=3)


@pytest.mark.parametrize(("resolutions", "width"), [(6, 101), (2, 201)])
def test_jpeg_2000_is_decoded_as_small_as_the_file_allows(tmp_path, resolutions, width):
    path = saved(Image.new("RGB", (401, 301), RED), tmp_path / "a.jp2", num_resolutions=resolutions)
    with Image.open(path) as image:
        assert decoding._load_jpeg_2000(image, 2).width == width


def test_working_in_bands_changes_nothing(tmp_path, monkeypatch):
    path = saved(painting(203, 157).quantize(), tmp_path / "a.png")
    whole = pixels(path, area=2_000)
    monkeypatch.setattr(srgb, "BAND_PIXELS", 3_000)
    assert (pixels(path, area=2_000) == whole).all()


def test_a_scan_of_300_megapixels_loads(tmp_path):
    cv2.imencode(".jpg", np.zeros((15_000, 20_000), np.uint8))[1].tofile(tmp_path / "a.jpg")
    page = read_page(tmp_path / "a.jpg", 0, area=320 * 320)
    assert (page.width, page.height) == (20_000, 15_000)
    assert page.image.width < 800


def test_a_large_scan_waits_until_there_is_room():
    budget, entered = decoding._Budget(100), threading.Event()

    def decode():
        with budget.reserve(500):
            entered.set()

    thread = threading.Thread(target=decode)
    with budget.reserve(1):
        thread.start()
        assert not entered.wait(0.05)
    thread.join()
    assert entered.is_set()


@pytest.mark.parametrize("side", [23_000, 60_000])
def test_a_picture_past_the_limit_is_refused_by_its_header(tmp_path, side):
    data = saved(Image.new("L", (1, 1)), tmp_path / "a.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    (tmp_path / "a.png").write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(UnreadablePictureError, match="more than 500 million pixels"):
        pixels(tmp_path / "a.png")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "is empty"),
        (b"words", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n", "not a picture"),
        (None, "no longer"),
    ],
)
def test_what_is_no_picture_is_refused_with_the_reason(tmp_path, content, reason):
    if content is not None:
        (tmp_path / "a.jpg").write_bytes(content)
    with pytest.raises(UnreadablePictureError, match=reason):
        pixels(tmp_path / "a.jpg")


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "webp", "gif", "bmp", "jp2", "heic", "avif"])
def test_a_file_cut_short_is_refused(tmp_path, suffix):
    path = saved(painting(200, 160), tmp_path / f"a.{suffix}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(UnreadablePictureError, match="cut short"):
        pixels(path, area=1_000)


def test_private_tags_and_damage_make_no_noise(tmp_path):
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    tags[65_000], tags[41_995] = "private", b"\1\2"
    data = saved(painting(), tmp_path / "a.tif", tiffinfo=tags, compression="tiff_lzw").read_bytes()
    (tmp_path / "b.tif").write_bytes(data[:100] + b"\xff" * 2_000 + data[2_100:])
    (tmp_path / "c.tif").write_bytes(data[:5_000])
    script = """if True:
        import sys
        from ladeca.sources.decoding import UnreadablePictureError, read_page
        for path in sys.argv[1:]:
            try:
                print(read_page(path, 0, area=100).width)
            except UnreadablePictureError:
                print("refused")
    """
    run = subprocess.run([sys.executable, "-c", script, *sorted(tmp_path.iterdir())], capture_output=True, text=True)
    assert (run.stdout.split(), run.stderr) == (["600", "refused", "refused"], "")
