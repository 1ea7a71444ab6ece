import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from assistreader.speech.wording import Wording
from assistreader.text.parser import parse
from tests.generating import PIECES
from tests.printing import say


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("2,5 mg", "two point five milligrams"),
        ("7.25mg", "seven point two five milligrams"),
        ("0·5 mg", "zero point five milligrams"),
        (".5 mL", "zero point five millilitres"),
        ("Give .25ml", "Give zero point two five millilitres"),
        ("DIGOXIN.25 mg", "Digoxin zero point two five milligrams"),
        ("approx.5 g", "approximately five grams"),
        ("Zinc.....15 mg", "Zinc, fifteen milligrams"),
        ("5mg,10mg", "five milligrams, ten milligrams"),
        ("0.125 mg", "zero point one two five milligrams"),
        ("1.234,5 g", "one thousand two hundred and thirty-four point five grams"),
        ("1,000 mg", "one thousand milligrams"),
        ("2.500 IU", "two thousand five hundred international units"),
        ("1 000 000 UI", "one million international units"),
        ("50 µg", "fifty micrograms"),
        ("50 μg", "fifty micrograms"),
        ("50ug", "fifty micrograms"),
        ("50 MCG", "fifty micrograms"),
        ("１０㎎", "ten milligrams"),
        ("1 L", "one litre"),
        ("12 FL. OZ", "twelve fluid ounces"),
        ("5 gr", "five gr"),
        ("250ge", "two hundred and fifty grams"),
        ("4x100g", "four times one hundred grams"),
        ("25gx4", "twenty-five grams times four"),
        ("Ibuprofen200mg", "Ibuprofen two hundred milligrams"),
        ("120 mg/5 ml", "one hundred and twenty milligrams per five millilitres"),
        ("5 mg/kg/day", "five milligrams per kilogram per day"),
        ("20 mg/12.5 mg", "twenty milligrams slash twelve point five milligrams"),
        ("5/325 mg", "five slash three hundred and twenty-five milligrams"),
        ("1½ cups", "one and a half cups"),
        ("1¹/₂ cups", "one and a half cups"),
        ("2 1/4 tsp", "two and a quarter teaspoons"),
        ("1-1/2 tablets", "one and a half tablets"),
        ("1/2 tablet", "half a tablet"),
        ("½ tsp", "half a teaspoon"),
        ("3/4 oz", "three quarters of an ounce"),
        ("1/2-1 tsp", "half to one teaspoon"),
        ("every 6–8 hrs", "every six to eight hours"),
        ("2.5-5 ml", "two point five to five millilitres"),
        ("2°C-8°C", "two degrees Celsius to eight degrees Celsius"),
        ("-18ºC", "minus eighteen degrees Celsius"),
        ("30 tablets - 50 mg", "thirty tablets, fifty milligrams"),
        ("100 25", "one hundred, twenty-five"),
        ("1-0-1", "one, zero, one"),
        ("<0.5 g", "less than zero point five grams"),
        ("10⁹", "ten to the power nine"),
        ("1:1000", "one to one thousand"),
        ("£4.99", "four pounds ninety-nine"),
        ("$1.05", "one dollar five cents"),
        ("2,00 €", "two euros"),
        ("75p", "seventy-five pence"),
        ("EXP 11/2028", "expiry November twenty twenty-eight"),
        ("23/11/2028 08:05", "November twenty-third, twenty twenty-eight, eight oh five"),
        ("Since 1896", "Since eighteen ninety-six"),
        ("21st", "twenty-first"),
        ("LOT A12345", "Lot A, one two three four five"),
        ("0800 123", "zero eight zero zero, one two three"),
        ("Aspirin EC", "Aspirin E C"),
        ("10 mg/g", "ten milligrams per gram"),
        ("1O.5 mg", "one O point five milligrams"),
        ("1 . 5 mg", "one, point, five milligrams"),
        ("25 mcg/hr", "twenty-five micrograms per hour"),
        ("3-in-1", "three in one"),
        ("10.000", "ten dot zero zero zero"),
        ("B12", "B twelve"),
        ("Type II", "Type two"),
        ("Factor IX", "Factor nine"),
        ("for IV use", "for I V use"),
        ("I MIX IT", "I Mix It"),
        ("UHT MILK", "U H T Milk"),
        ("Crème fraîche®", "Crème fraîche"),
        ("NET WT 2 LB", "net weight two pounds"),
        ("40% vol", "forty percent by volume"),
        ("www.shop.example", "www dot shop dot example"),
        ("緑茶飲料 500 ml", "Chinese or Japanese text, five hundred millilitres"),
    ],
)
def test_print_is_said_as_a_person_would(printed, said):
    assert say(printed) == said


@pytest.mark.parametrize(
    ("rest_of_label", "said"),
    [
        ("", "one comma five zero zero grams"),
        ("Take with food", "one thousand five hundred grams"),
        ("Salt 0.5 g", "one thousand five hundred grams"),
        ("Sel 0,5 g", "one point five zero zero grams"),
        ("Poids net", "one point five zero zero grams"),
        ("Salt 0.5 g Sel 0,5 g", "one comma five zero zero grams"),
    ],
)
def test_an_ambiguous_number_is_settled_by_the_label_or_said_as_printed(rest_of_label, said):
    assert say("1,500 g", rest_of_label) == said


def test_an_ambiguous_date_is_said_as_printed():
    assert say("03/04/27") == "zero three slash zero four slash twenty-seven"
    assert say("03/04/27", "DD/MM/YY") == "April third, twenty twenty-seven"


def test_spelling():
    assert say("15.5 mg", spelling=True) == "one five point five milligrams"
    assert Wording().spell(parse("Zinc 15")) == "Z, I, N, C. one, five"


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.booleans())
def test_a_voice_is_given_only_words_and_pauses(text, spelling):
    assert not re.search(r"[\d\[\]<>/\x00-\x1f]", say(text, spelling=spelling))


@given(st.integers(0, 999), st.text("0123456789", min_size=1, max_size=2), st.sampled_from(".,"))
def test_a_decimal_keeps_its_point_and_every_digit(whole, places, mark):
    digits = " ".join(num2words(int(digit)) for digit in places)
    assert say(f"Dose {whole}{mark}{places} mg") == f"Dose {num2words(whole)} point {digits} milligrams"
