"""Training the stroke-color localizer, on drawn signs."""

import cv2
import numpy as np
import pytest

from assistreader.errors import UsageError
from assistreader.lab import character_training
from assistreader.lab.character_labels import OTHER, TEXT, UNSURE, Truth
from assistreader.lab.training import trainer_of
from assistreader.lab.truth import Label, Sample
from assistreader.localize.classic.components import find_components
from assistreader.localize.stroke_color import StrokeColorLocalizer
from assistreader.localize.stroke_color.glyphs import boxes_of
from assistreader.localize.stroke_color.localizer import find_glyphs
from tests.drawing import draw

WORDS = "HONEY", "PEPPER", "MUSTARD", "OLIVES", "VINEGAR", "BREAD", "SUGAR", "CREAM"


@pytest.fixture(autouse=True)
def few_rendered_words(monkeypatch):
    monkeypatch.setattr(character_training, "RENDERED_WORDS", 20)
    character_training.rendered_characters.cache_clear()
    yield
    character_training.rendered_characters.cache_clear()


def sign(folder, word, unlabelled="XHEOX"):
    """A labelled word above one that is not, so that the second counts as something else."""
    image = draw([(word, 40, 320, 100), (unlabelled, 40, 320, 300)], (640, 480))
    boxes = find_components(image[:200, :, 0] < 128).boxes - (0, 0, 1, 1)
    cv2.imwrite(str(folder / f"{word}.png"), image)
    whole = Label(word, (*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0)))
    return Sample(folder / f"{word}.png", (whole,), tuple(Label("x", tuple(box)) for box in boxes))


def test_letters_are_text_and_their_holes_and_all_else_are_not(tmp_path):
    sample = sign(tmp_path, "DOOR")
    glyphs = find_glyphs(cv2.imread(str(sample.path)))
    inked = np.array([glyph.ink.dark for glyph in glyphs]) & (boxes_of(glyphs)[:, 1] < 200)
    labels = Truth(sample, np.eye(2, 3)).of_glyphs(glyphs)
    assert (labels[inked] == TEXT).sum() >= 4 and set(labels[~inked]) == {OTHER}
    boxless = Truth(Sample(sample.path, sample.words), np.eye(2, 3)).of_glyphs(glyphs)
    assert set(boxless[inked]) == {UNSURE}


def test_labels_follow_the_warp_of_a_view(tmp_path):
    sample = Sample(tmp_path, (Label("I", (10, 20, 19, 59)),), (Label("I", (10, 20, 19, 59)),))
    truth = Truth(sample, np.array([[0, 2, 5], [-2, 0, 100]]))
    assert truth.words.tolist() == truth.letters.tolist() == [[45, 60, 125, 80]]


def test_training_is_repeatable_and_gives_a_working_model(tmp_path):
    gathered = [character_training.gather(sign(tmp_path, word, "HH 8 HH 8 HH")) for word in WORDS]
    model, again = character_training.fit(gathered), character_training.fit(gathered)
    assert all(np.array_equal(model[name], again[name]) for name in model)
    (line,) = StrokeColorLocalizer(model).locate(draw([("CUSTARD", 40, 320, 100)], (640, 480)))
    assert len(line.words) == 1


def test_too_little_to_learn_from_is_explained(tmp_path):
    cv2.imwrite(str(tmp_path / "blank.png"), draw([]))
    with pytest.raises(UsageError, match="too little to train on"):
        trainer_of("stroke-color").train([Sample(tmp_path / "blank.png")], jobs=1)
