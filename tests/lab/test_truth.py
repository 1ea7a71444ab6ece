import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistreader.errors import UsageError
from assistreader.lab.folds import fold_of
from assistreader.lab.truth import Label, Sample, load_truth

WORDS = Label("Footpath", (158, 128, 411, 181)), Label("1,000", (5, 6, 70, 80))
LISTING = json.dumps(
    {"image": "img_1.jpg", "words": [{"text": word.text, "box": word.box} for word in WORDS]}
)


def labelled(folder, name, content):
    (folder / "img_1.jpg").touch()
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_truth(folder)


@pytest.mark.parametrize(
    "text",
    [
        '158 128 411 181 "Footpath"\n5 6 70 80 "1,000"\n',
        '158, 128, 411, 181, "Footpath"\r\n5, 6, 70, 80, "1,000"',
        '\ufeff158,128,411,181,"Footpath"  \r\r5,6,70,80,"1,000"\r',
        "158\t128\t411\t181\tFootpath\n\t\t\n5\t6\t70\t80\t1,000\n",
        "158.0;128.0;411.0;181.0;Footpath\n5;6;70;80;1,000\n;;;;\n",
        "\ufeff158,128,411,128,411,181,158,181,Footpath\r\n5,6,70,6,70,80,5,80,1,000\r\n",
    ],
    ids=["2013 training", "2013 test", "old Mac", "tabs", "spreadsheet", "2015"],
)
def test_icdar_files_read_alike_however_they_were_saved(tmp_path, text):
    assert labelled(tmp_path, "gt_img_1.txt", text) == [Sample(tmp_path / "img_1.jpg", WORDS)]


@given(st.text(st.characters(categories=["L", "N", "P", "Zs"]), min_size=1))
def test_any_quoted_text_comes_back(tmp_path_factory, text):
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    (sample,) = labelled(tmp_path_factory.mktemp("set"), "gt_img_1.txt", f'1, 2, 3, 4, "{escaped}"')
    assert sample.words == (Label(text, (1, 2, 3, 4)),)


def test_images_and_labels_may_lie_in_folders_of_their_own(tmp_path):
    for name, text in (("images/7.JPG", ""), ("truth/GT_7.txt", "1 2 3 4 ###")):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    (sample,) = load_truth(tmp_path)
    assert sample.path.name == "7.JPG" and sample.words[0].ignored


@pytest.mark.parametrize("text", [LISTING, f"\ufeff\r\n{LISTING}\r\n\r\n"])
def test_a_listing_reads_alike_however_it_was_saved(tmp_path, text):
    assert labelled(tmp_path, "truth.jsonl", text) == [Sample(tmp_path / "img_1.jpg", WORDS)]


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("gt_img_1.txt", '1 2 3 4 "a"\nFootpath', "Line 2 of .* is not a label"),
        ("gt_img_1.txt", '100 100 30 20 "a"', "left, top, right, bottom"),
        ("gt_img_1.txt", '1 2 3 4 "é"'.encode("utf-16"), "Save it as UTF-8"),
        ("gt_img_2.txt", "", "needs one image called img_2"),
        ("notes.txt", "", "has no labels"),
        ("truth.jsonl", "{", "Line 1 of .* is not a label"),
        ("truth.jsonl", "[1]", "Line 1 of .* is not a label"),
        ("truth.jsonl", '{"words": []}', "lacks 'image'"),
        ("truth.jsonl", '{"image": "gone.jpg"}', "gone.jpg, which is missing"),
        ("truth.jsonl", '{"image": "img_1.jpg", "names": "Cola"}', "names is a list"),
    ],
)
def test_a_wrong_file_is_named_with_its_fault(tmp_path, name, content, complaint):
    with pytest.raises(UsageError, match=complaint):
        labelled(tmp_path, name, content)


def test_photos_of_one_sign_share_a_fold(tmp_path):
    assert len({fold_of(Sample(tmp_path / f"{number}.jpg", WORDS), 4) for number in range(20)}) == 1
    assert len({fold_of(Sample(tmp_path / f"{number}.jpg"), 4) for number in range(20)}) == 4
