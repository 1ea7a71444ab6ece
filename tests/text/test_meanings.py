"""Print that is easily read right and said wrong. Where its meaning stays open, it is said as printed."""

import pytest

from tests.printing import say

CASES = """
5-325 MG | five dash three hundred and twenty-five milligrams
10-20 mg | ten dash twenty milligrams
Take 10-20 mg | Take ten to twenty milligrams
10-15 mg/kg | ten to fifteen milligrams per kilogram
2/5 mg | two slash five milligrams
1/2 mg | one slash two milligrams
½ mg | half a milligram
40 mg/5.7 mg/5 ml | forty milligrams slash five point seven milligrams per five millilitres
50 mg/1 g | fifty milligrams slash one gram
250 mg in 5 ml | two hundred and fifty milligrams in five millilitres
25 MCG/H | twenty-five micrograms per hour
100 U/ml | one hundred units per millilitre
500 g/1.1 lb | five hundred grams slash one point one pounds
28 x 50 mg film-coated tablets | twenty-eight film-coated tablets of fifty milligrams
28x50mg | twenty-eight of fifty milligrams each
3 x 500 mg daily | three times five hundred milligrams daily
10 x 20 cm | ten by twenty centimetres
Take two 500 mg tablets | Take two, five hundred milligrams tablets
2 500 mg tablets | two, five hundred milligrams tablets
Dose: 1/2-0-1/2 | Dose: half, zero, half
1-1/2-0 | one, half, zero
120/80 mmHg | one hundred and twenty over eighty millimetres of mercury
Page 1/2 | Page one slash two
Dilute 1:10 | Dilute one to ten
Microwave 2:30 | Microwave two colon thirty
2:00 min | two minutes
1:30 min | one minute thirty seconds
1h 20m | one hour twenty minutes
9am-5.30pm | nine AM to five thirty PM
Balance -£42.15 | Balance minus forty-two pounds fifteen
Refund 3.50- | Refund minus three point five zero
(£42.15) | in brackets, forty-two pounds fifteen
£42.15 DR | forty-two pounds fifteen debit
Soup - £4.25 | Soup, four pounds twenty-five
Balance - £4.25 | Balance dash four pounds twenty-five
£2.5m | two point five million pounds
2,5 Mio. € | two point five million euros
Rs. 1,25,000/- | one hundred and twenty-five thousand rupees
1 250,00 € | one thousand two hundred and fifty euros
CHF 1'250.00 | one thousand two hundred and fifty Swiss francs
2 £3.50 | two, three pounds fifty
2€50 | two euros fifty
Standing charge 53.2p/day | Standing charge fifty-three point two pence per day
Soup.....4.25 | Soup, four point two five
00482,037 m³ | zero zero four eight two point zero three seven cubic metres
2.500 mg | two dot five zero zero milligrams
Täglich 2.500 mg | Täglich two thousand five hundred milligrams
Take on days 1,3 | Take on days one comma three
Flat 2G | Flat two G
5G network | five G network
25G needle | twenty-five G needle
2L | two litres
Zone 1L | Zone one L
32W 34L | thirty-two W thirty-four L
50 mg x 28 tablets | twenty-eight tablets of fifty milligrams
1/2 - 0 - 1/2 | half, zero, half
1:1,000 | one to one thousand
10-<20 kg | ten to less than twenty kilograms
D.O.B. 25-12-48 | date of birth December twenty-fifth, forty-eight
6 x 330 mlcans | six cans of three hundred and thirty millilitres
BSB 062-914 | BSB zero six two dash nine one four
Bal INR 4,560.00 Cr | Bal four thousand five hundred and sixty rupees credit
₹1.25 Cr | one point two five crore rupees
10.30-11.15am | ten thirty to eleven fifteen AM
Mon-Fri | Mon to Fri
400IU | four hundred international units
NET 85G | Net eighty-five grams
London N1 2LB | London N one, two L B
Sort code 20-11-27 | Sort code two zero, one one, two seven
Call 999 | Call nine nine nine
(555) 123-4567 | five five five, one two three, four five six seven
Card no. XXXX XXXX 0592 | Card number ending zero five nine two
1 SET 12 PCS | one Set twelve pieces
Date of birth 14/03/52 | Date of birth March fourteenth, fifty-two
Born 14 March 1952 | Born March fourteenth, nineteen fifty-two
Tax year 2027/28 | Tax year twenty twenty-seven slash twenty-eight
Store at - 18°C | Store at minus eighteen degrees Celsius
Oven - 180°C | Oven dash one hundred and eighty degrees Celsius
-25 - -15°C | minus twenty-five to minus fifteen degrees Celsius
68°-77°F | sixty-eight degrees to seventy-seven degrees Fahrenheit
-2 tablets | dash two tablets
>=12 years | at least twelve years
Vitamin A and D3 | Vitamin A, and D three
w/o milk | without milk
"""


@pytest.mark.parametrize(("printed", "said"), [case.split(" | ") for case in CASES.strip().splitlines()])
def test_it_is_said_as_what_it_means(printed, said):
    assert say(printed) == said
