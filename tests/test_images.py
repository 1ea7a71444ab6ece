import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from assistreader import geometry
from assistreader.errors import ImageError
from assistreader.images import image_files, open_image
from assistreader.photo import Photo


def card(size=(80, 40)):
    """Light, with a dark top left quarter."""
    picture = Image.new("RGB", size, (230, 230, 230))
    picture.paste((20, 20, 20), (0, 0, size[0] // 2, size[1] // 2))
    return picture


def is_card(image):
    return (
        image.shape == (40, 80, 3) and image[5, 5].max() < 60 and image[[5, 35, 35], [75, 5, 75]].min() > 200
    )


@pytest.mark.parametrize(
    ("suffix", "mode"),
    [(suffix, "RGB") for suffix in ("jpg", "png", "webp", "tif", "gif", "bmp")]
    + [
        ("jpg", "CMYK"),
        ("tif", "CMYK"),
        ("jpg", "L"),
        ("png", "P"),
        ("png", "LA"),
        ("png", "RGBA"),
        ("tif", "F"),
    ],
)
def test_formats_and_modes(tmp_path, suffix, mode):
    card().convert(mode, dither=Image.Dither.NONE).save(file := tmp_path / f"-é \n[1].{suffix}")
    assert is_card(open_image(file))


@pytest.mark.parametrize("gain", [16, 257])
def test_sixteen_bits_are_scaled_not_clipped(tmp_path, gain):
    Image.fromarray(np.asarray(card().convert("L"), np.uint16) * gain).save(tmp_path / "deep.png")
    assert is_card(open_image(tmp_path / "deep.png"))


@pytest.mark.parametrize("ink", [0, 255])
def test_ink_on_a_clear_ground_stands_out(tmp_path, ink):
    picture = Image.new("RGBA", (80, 40), (ink, ink, ink, 0))
    picture.paste((ink, ink, ink, 255), (0, 0, 40, 20))
    picture.save(tmp_path / "clear.png")
    image = open_image(tmp_path / "clear.png")
    assert (image[5, 5, 0], image[35, 75, 0]) == (ink, 255 - ink)


@pytest.mark.parametrize("suffix", ["jpg", "tif", "png", "webp"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_turn(tmp_path, orientation, suffix):
    stored = card()
    stored.getexif()[274] = {6: 8, 8: 6}.get(orientation, orientation)
    exif = Image.Exif()
    exif[274] = orientation
    ImageOps.exif_transpose(stored).save(file := tmp_path / f"turned.{suffix}", exif=exif)
    photo = Photo(file)
    assert is_card(photo.image)
    assert photo.size == (80, 40)


def test_a_large_jpeg_is_decoded_small_first_but_keeps_its_own_pixels(tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    card((3000, 4000)).rotate(90, expand=True).save(tmp_path / "large.jpg", exif=exif)
    photo = Photo(tmp_path / "large.jpg")
    assert (photo.size, photo.image.shape) == ((3000, 4000), (1000, 750, 3))
    across_the_corner = geometry.box_polygon(1300, 1900, 1700, 2100)
    assert is_card(photo.straighten(across_the_corner, 40))
    photo.refine(1600)
    assert photo.image.shape == (2000, 1500, 3)
    assert is_card(photo.straighten(across_the_corner, 40))


def encoded(kind):
    noise = np.random.default_rng(0).integers(0, 255, (48, 64, 3), np.uint8)
    Image.fromarray(noise).save(stream := io.BytesIO(), kind)
    return stream.getvalue()


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + encoded("PNG")[24:29]
    return encoded("PNG")[:12] + header + struct.pack(">I", zlib.crc32(header)) + encoded("PNG")[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"a shopping list", "not a picture"),
        (encoded("JPEG")[:-900], "cut short"),
        (encoded("PNG")[:-900], "cut short"),
        (png_claiming(11_000, 11_000), "120 megapixels"),
    ],
    ids=["empty", "text", "jpeg", "png", "huge"],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_bad_files_name_their_fault(tmp_path, content, cause):
    (tmp_path / "bad.jpg").write_bytes(content)
    with pytest.raises(ImageError, match=cause):
        open_image(tmp_path / "bad.jpg")


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["JPEG", "PNG", "GIF", "WEBP", "TIFF"]), st.integers(0, 400), st.integers(0, 255))
def test_a_damaged_file_opens_or_is_refused(tmp_path, kind, place, value):
    content = bytearray(encoded(kind))
    content[place] = value
    (tmp_path / "damaged").write_bytes(content)
    try:
        assert open_image(tmp_path / "damaged").shape[2] == 3
    except ImageError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize(("pillow_s_limit", "megapixels"), [(None, 120), (2_000_000, 4)])
def test_the_limit_holds_whatever_pillow_s_own_is(monkeypatch, pillow_s_limit, megapixels):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", pillow_s_limit)
    with pytest.raises(ImageError, match=f" {megapixels} megapixels"):
        open_image(png_claiming(20_000, 20_000))


def test_a_folder_gives_its_pictures_in_order(tmp_path):
    (tmp_path / "inner").mkdir()
    for name in ("b.JPG", "a.heic", "inner/c.png", "truth.jsonl", "._b.JPG"):
        (tmp_path / name).touch()
    assert [file.name for file in image_files([tmp_path, "named.txt"])] == [
        "a.heic",
        "b.JPG",
        "c.png",
        "named.txt",
    ]


def test_every_sample_format_opens(shared):
    files = sorted((shared / "data" / "formats").iterdir())
    assert image_files([shared / "data" / "formats"]) == files
    assert all(np.ptp(Photo(file).image) > 0 for file in files)
