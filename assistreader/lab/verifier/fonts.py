"""The fonts that the verifier learns from."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import PIL.Image
import PIL.ImageDraw
from PIL.ImageFont import FreeTypeFont, Layout

from assistreader.errors import SetupError
from assistreader.reading import Image

Families = Mapping[str, str]
"""A pattern of font files, and the Debian package that has them."""

_TRIAL_SIZE = 26
FOLDER = Path("/usr/share/fonts")
LATIN: Families = {
    "DejaVuSans[.-]*ttf": "fonts-dejavu-core",
    "DejaVuSans[CM]*": "fonts-dejavu-extra",
    "DejaVuSerif*": "fonts-dejavu-core",
    "LiberationSans-*": "fonts-liberation2",
    "LiberationSerif-*": "fonts-liberation2",
    "LiberationMono-*": "fonts-liberation2",
    "NimbusSans*.otf": "fonts-urw-base35",
    "[CPZ]0*.otf": "fonts-urw-base35",
    "URW*.otf": "fonts-urw-base35",
    "Roboto[-C]*.ttf": "fonts-roboto-unhinted",
    "RobotoSlab-*": "fonts-roboto-slab",
    "OpenSans-*": "fonts-open-sans",
    "Lato-[BRSM]*": "fonts-lato",
    "Free[MS]*.ttf": "fonts-freefont-ttf",
    "Inter-*": "fonts-inter",
    "LeagueSpartan-*": "fonts-league-spartan",
    "OCRB.otf": "fonts-ocr-b",
    "PT[CFMNSZ]*.ttf": "fonts-paratype",
    "Play-*.otf": "fonts-play",
    "Quicksand-*": "fonts-quicksand",
    "ComicNeue-[BR]*": "fonts-comic-neue",
    "Vollkorn-*": "fonts-vollkorn",
    "FiraCode-*": "fonts-firacode",
    "AccanthisADFStd-*": "fonts-adf-accanthis",
    "BaskervaldADF*": "fonts-adf-baskervald",
    "BerenisADFPro-*": "fonts-adf-berenis",
    "GilliusADF*": "fonts-adf-gillius",
    "SwitzeraADF-[BCDEIMR]*": "fonts-adf-switzera",
    "TribunADF*": "fonts-adf-tribun",
    "UniversalisADF*": "fonts-adf-universalis",
    "cmun[bsrt][bmsxit].ttf": "fonts-cmu",
    "Courier Prime*": "fonts-courier-prime",
    "DancingScript-*": "fonts-dancingscript",
    "Dosis-[BMS]*": "fonts-dosis",
    "DotGothic16-*": "fonts-dotgothic16",
    "JetBrainsMono-[BIMR]*": "fonts-jetbrains-mono",
    "KaushanScript-*": "fonts-kaushanscript",
    "LeagueMono-[CN]*[dmrw].otf": "fonts-league-mono",
    "Lin*_R*.otf": "fonts-linuxlibertine",
    "LobsterTwo-*": "fonts-lobstertwo",
    "Mplus[12]-[BMR]*": "fonts-mplus",
    "OldStandard-*": "fonts-oldstandard",
    "OSP-DIN.ttf": "fonts-opendin",
    "Px_IBM_[EMV]*": "fonts-pc",
    "RG2014*": "fonts-roadgeek",
    "routed-gothic*": "fonts-routed-gothic",
    "Sora-[BRS]*": "fonts-sora",
    "YanoneKaffeesatz-[BMRS]*": "fonts-yanone-kaffeesatz",
}
CYRILLIC = {name: LATIN[name] for name in LATIN if name.startswith(("DejaVu", "Lib", "Roboto", "Open", "PT"))}
SEMITIC: Families = {"DejaVuSans[.-]*[.d]*ttf": "fonts-dejavu-core", "FreeSerif.ttf": "fonts-freefont-ttf"}
INDIC: Families = {"FreeSerif.ttf": "fonts-freefont-ttf", "FreeSerifBold.ttf": "fonts-freefont-ttf"}
KOREAN: Families = {"Nanum*": "fonts-nanum"}
CHINESE: Families = {"wqy-microhei.ttc": "fonts-wqy-microhei"}


def any_font(families: Families, rng: np.random.Generator, text: str = "") -> Path:
    """One that can print the text. Each family is as likely as another, however many styles it has."""
    while True:
        pattern = list(families)[rng.integers(len(families))]
        files = _files(pattern, families[pattern])
        file = files[int(rng.integers(len(files)))]
        if all(_prints(file, character) for character in text if not character.isascii()):
            return file


@cache
def _prints(file: Path, character: str) -> bool:
    shape, missing = (glyph(file, _TRIAL_SIZE, each)[0] for each in (character, "\uffff"))
    return bool(shape.any()) and not np.array_equal(shape, missing)


@cache
def _files(pattern: str, package: str) -> Sequence[Path]:
    if not (files := sorted(filter(Path.is_file, FOLDER.rglob(pattern)))):
        raise SetupError(f"The fonts {pattern} are missing. Install the package {package}.")
    return files


@cache
def sized(file: Path, size: int) -> FreeTypeFont:
    """At the points that make its capitals `size` pixels high."""
    _, top, _, bottom = FreeTypeFont(file, 100, layout_engine=Layout.BASIC).getbbox("H")
    return FreeTypeFont(file, round(100 * size / (bottom - top)))


@cache
def glyph(file: Path, size: int, character: str) -> tuple[Image, float]:
    """Its ink, with the pen one size in and two down, and how far it moves the pen."""
    return inked(sized(file, size), size, character)


def inked(font: FreeTypeFont, size: int, text: str) -> tuple[Image, float]:
    advance = font.getlength(text)
    page = PIL.Image.new("L", (round(advance) + 2 * size, 3 * size))
    PIL.ImageDraw.Draw(page).text((size, 2 * size), text, 255, font, anchor="ls")
    return np.asarray(page), advance
