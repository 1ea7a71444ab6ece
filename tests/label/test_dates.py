import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistreader.reading import Barcode, Doubt
from tests.printing import line, reading


def dates(*texts, barcodes=()):
    facts = reading(*texts, barcodes=barcodes).facts
    return {
        (f.kind, f.value if f.sure else f"? {f.value}") for f in facts if f.kind in ("expiry", "made", "date")
    }


@pytest.mark.parametrize(
    ("printed", "value"),
    [
        ("EXP 23/11/2028", "2028-11-23"),
        ("EXP11/2028", "2028-11"),
        ("Exp. Date: 2028-11", "2028-11"),
        ("EXP 11 2028", "2028-11"),
        ("EXP 112028", "2028-11"),
        ("EXP 11/35", "2035-11"),
        ("LOT 4A EXP 11/28", "2028-11"),
        ("Best before end: Nov 2028", "2028-11"),
        ("BESTBYJUN2029", "2029-06"),
        ("Best By APR/26/29 10:48", "2029-04-26"),
        ("BEST BY 03/04/27", "2027-03-04"),
        ("BEST BY (MM.DD.YY) 03.04.27", "2027-03-04"),
        ("USE BY 14 0CT 29", "2029-10-14"),
        ("Best before 25.03.27", "2027-03-25"),
        ("BB 14OCT2029 L22", "2029-10-14"),
        ("BB/MA 2029 JL 04", "2029-07-04"),
        ("EXP 20290704", "2029-07-04"),
        ("EXP 25072029", "2029-07-25"),
        ("EXP 2029.0704", "2029-07-04"),
        ("EXP 2029.07.0411:30", "2029-07-04"),
        ("EXP (DD/MM/YY) 03/04/27", "2027-04-03"),
        ("À consommer de préférence avant le 03/04/27", "2027-04-03"),
        ("Mindestens haltbar bis Ende: 04.2029", "2029-04"),
        ("Consumir preferentemente antes del 3 abril 2029", "2029-04-03"),
        ("유통기한 2029.07.04", "2029-07-04"),
        ("29.07.24 까지", "2029-07-24"),
        ("賞味期限 2029年7月4日", "2029-07-04"),
        ("Годен до 03.04.2029", "2029-04-03"),
    ],
)
def test_expiry(printed, value):
    assert dates(printed) == {("expiry", value)}


@pytest.mark.parametrize(
    ("printed", "value"),
    [
        ("EXP 03/04/27", "[2027-03-04,2027-04-03]"),
        ("Best before 03.04.2027", "[2027-03-04,2027-04-03]"),
        ("Best by 03.04.2027", "[2027-03-04,2027-04-03]"),
        ("EXP 25.03.27", "[2025-03-27,2027-03-25]"),
        ("EXP 25/03/12", "[2012-03-25,2025-03-12]"),
        ("Use by 14 Oct", "--10-14"),
        ("USE BY MAR 29", "[--03-29,2029-03]"),
        ("EXP 2029.07.2", "2029-07-02"),
    ],
)
def test_what_could_mean_two_things_is_never_guessed(printed, value):
    assert dates(printed) == {("expiry", f"? {value}")}


@pytest.mark.parametrize(
    "printed",
    [
        *("1/2 tablet", "12.50", "10-20 mg", "1-800-555-2029", "Since 1896", "L20290704", "08:03:21"),
        *(
            "EXP 31/02/2029",
            "EXP 18/04/202",
            "May contain 20 nuts",
            "5.2025 g",
            "4006381333931",
            "v1.2.30",
            "Meets Regulation 10/2021 on plastics",
        ),
    ],
)
def test_what_is_no_date(printed):
    assert dates(printed) == set()


def test_a_date_without_a_cue_is_only_a_date():
    assert dates("2029.07.04") == {("date", "2029-07-04")}
    assert dates("Packed in Peru", "Manufactured by Acme 2029.07.04") == {("date", "2029-07-04")}
    assert dates("Best before: see lid", "2029.07.04") == {("date", "2029-07-04")}
    assert dates("Val de Loire", "2029.07.04") == {("date", "2029-07-04")}
    assert dates("Best before:", "Filled 2029.07.04") == {("date", "2029-07-04")}


def test_the_labels_language_shows_the_order():
    french = "A conserver au frais, avec du sel et du lait"
    assert dates(french, "07/03/28") == {("date", "2028-03-07")}
    assert dates(french, "Keep cold", "07/03/28") == {("date", "? [2028-03-07,2028-07-03]")}


def test_two_cued_dates_on_one_line():
    assert dates("P:01/2027 E:12/2029") == {("made", "2027-01"), ("expiry", "2029-12")}
    assert dates("MFG 01/2027 EXP 12/2029") == {("made", "2027-01"), ("expiry", "2029-12")}


def test_cues_on_neighbouring_lines():
    assert dates("Best before end", "11/2028") == {("expiry", "2028-11")}
    table = (
        line("Packing date", 0),
        line("2027/02/15", 0, 20),
        line("Expiry date", 1),
        line("2029/02/15", 1, 20),
    )
    assert dates(*table) == {("made", "2027-02-15"), ("expiry", "2029-02-15")}
    assert dates("Best before", line("2029/02/15", 12)) == {("date", "2029-02-15")}


def test_print_that_stands_level_with_a_date_does_not_part_it_from_its_cue():
    printed = line("Best before"), line("18KS09", 0, 30), line("MAR 22 29", 1), line("Product of Peru", 1, 30)
    assert dates(*printed) == {("expiry", "2029-03-22")}
    assert dates("Use by", "5.38€") == set()


def test_a_date_stamped_between_two_cues_takes_neither():
    assert dates(line("MFG", 0), line("EXP", 1), line("2027/02/15", 0.5, 6)) == {("date", "2027-02-15")}


def test_of_two_dates_stamped_together_the_later_is_the_expiry():
    both = {("date", "2027-12-15"), ("expiry", "2028-06-14")}
    assert dates("2027.12.15", "2028.06.14") == both
    assert dates("Best before", "2027.12.15", "2028.06.14") == both
    assert ("date", "2028-06-14") in dates(line("2027.12.20", doubt=Doubt.UNCLEAR), "2028.06.14")


def test_a_shelf_life_of_whole_months_bears_out_a_doubtful_first_date():
    smudged = line("2027.12.15", doubt=Doubt.UNCLEAR)
    assert ("expiry", "2028-06-14") in dates(smudged, "2028.06.14")
    assert ("expiry", "2028-05-31") in dates(line("27,12,01(11:08)", doubt=Doubt.UNCLEAR), "2028.05.31")
    # Here the doubtful one may be the expiry, with its year misread.
    assert ("date", "2028-06-16") in dates(smudged, "2028.06.16")
    assert ("date", "2028-06-15") in dates(smudged, "2028.06.15")
    assert ("date", "2028-06-14") in dates("2028.06.14", line("2027.12.15", 1, doubt=Doubt.UNCLEAR))


@pytest.mark.parametrize(
    ("printed", "value"),
    [
        ("14NOU29", "2029-11-14"),
        ("BB NOU 17 2029", "2029-11-17"),
        ("EXP:20HUG29", "2029-08-20"),
        ("EXP 23 HAR 2029", "2029-03-23"),
        ("USE BY 13 JRN 2029", "2029-01-13"),
        *((printed, None) for printed in ("12 HAY 2029", "1 RUG 2000", "EXP HAR 2029", "EXP 13 JXN 2029")),
        ("Sizes 10,12,14", None),
    ],
)
def test_a_month_with_one_letter_misread_for_its_twin_in_dots(printed, value):
    assert {found for _, found in dates(printed)} == {value} - {None}


def test_a_month_beside_a_stray_day_is_doubtful():
    assert dates(line("BB 2028.10"), line("23", 0, 11)) == {("expiry", "? 2028-10")}
    assert dates(line("BB 2028.10"), line("23", 1)) == {("expiry", "2028-10")}
    assert dates(line("EXP 10/2028"), line("28", 0, 12)) == {("expiry", "2028-10")}


def test_one_date_shows_the_order_of_another():
    assert dates("PROD 25/08/2027", "EXP 03/04/2029") == {("made", "2027-08-25"), ("expiry", "2029-04-03")}


def test_dates_that_contradict_each_other_are_doubtful():
    assert dates("MFG 2029.01.20", "EXP 2023.01.19") == {("made", "? 2029-01-20"), ("expiry", "? 2023-01-19")}
    assert dates("EXP 2029.01.20", "EXP 2028.01.20") == {
        ("expiry", "? 2029-01-20"),
        ("expiry", "? 2028-01-20"),
    }


def test_a_date_is_as_doubtful_as_its_line():
    assert dates(line("EXP 11/2028", doubt=Doubt.HIDDEN)) == {("expiry", "? 2028-11")}


@pytest.mark.parametrize(("field", "value"), [("281123", "2028-11-23"), ("281100", "2028-11")])
def test_a_gs1_code_gives_the_exact_expiry(field, value):
    code = [Barcode("DataMatrix", "", (("01", "09506000134352"), ("17", field), ("10", "(17)300101")))]
    assert dates("EXP 11/2028", barcodes=code) == {("expiry", value)}
    assert dates("EXP 11/2023", barcodes=code) == {("expiry", value), ("expiry", "? 2023-11")}


@pytest.mark.parametrize("field", ["289999", "28", "", "28110a", "280231"])
def test_a_broken_gs1_date_gives_nothing(field):
    assert dates(barcodes=[Barcode("DataMatrix", "", (("17", field),))]) == set()


@pytest.mark.parametrize(
    "printed",
    [
        ["Period 01/01/2028 - 31/03/2028"],
        ["13/01/2028 to 31/03/2028"],
        ["Issued 13/01/2028", "Due 31/03/2028"],
        ["Arrive 13 March 2028", "Leave 16 March 2028"],
        ["Date of birth 14/03/22"],
        ["Sort code 20-11-27"],
    ],
)
def test_other_dates_are_never_taken_for_an_expiry(printed):
    assert "expiry" not in {kind for kind, _ in dates(*printed)}


def test_a_month_and_two_digits_are_a_year_only_on_medicine():
    assert dates("Sodium 120 mg", "USE BY MAR 28") == {("expiry", "? [--03-28,2028-03]")}
    assert dates("Zinc 15 mg", "EXP MAR 28") == {("expiry", "2028-03")}


@given(
    st.dates(datetime.date(2015, 1, 1), datetime.date(2045, 12, 31)),
    st.sampled_from(
        [
            "%d/%m/%Y",
            "%m/%d/%Y",
            "%Y.%m.%d",
            "%y.%m.%d",
            "%d.%m.%y",
            "%m-%d-%y",
            "%d %b %Y",
            "%b %d %y",
            "%d%b%y",
        ]
    ),
)
def test_a_sure_date_is_right_and_an_unsure_one_includes_the_right_one(day, form):
    [(kind, value)] = dates(f"EXP {day:{form}}")
    assert kind == "expiry"
    assert value == day.isoformat() or (value.startswith("? [") and day.isoformat() in value)
