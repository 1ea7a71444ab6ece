"""The words by which packs announce their facts. A space in a cue is optional: recognisers drop them."""

import re
import unicodedata

from assistreader.label.numerals import LETTER


def fold(text: str) -> str:
    """Lower case without accents, letter for letter, so that places in it are places in `text`."""
    if text.isascii():
        return text.lower()
    return "".join(
        unicodedata.normalize("NFD", c)[0].lower() if "\x7f" < c < "\u0400" else c.lower()[0] for c in text
    )


def cue(words: str, anywhere: str = "") -> re.Pattern[str]:
    """Matches folded text. Both are regular expressions, parted by semicolons or line ends.

    `anywhere` is for scripts that put no spaces between words.
    """

    def either(listed: str) -> str:
        return "|".join(
            part.strip().replace(" ", r"\s?") for part in re.split(r"[;\n]", listed) if part.strip()
        )

    pattern = rf"(?<!{LETTER})(?:{either(words)})(?!{LETTER})"
    return re.compile(f"{pattern}|{either(anywhere)}" if anywhere else pattern)


# Dates

DAY_FIRST_EXPIRY = r"""
    a consommer (?:de preference|jusqu.?au|avant); d\.?l\.?c; dluo; ddm; a utiliser avant
    mindestens haltbar; haltbar bis; mhd; zu verbrauchen bis; verwendbar bis; verw\.? bis; verbrauchsdatum
    consumir (?:preferentemente|antes|de preferencia|ate); cons\.? pref; caducidad; vencimiento
    da consumarsi; scadenza; validade; (?:cad|scad|val|vence?)(?=[.:]| \d); ten minste houdbaar; t\.?h\.?t
    te gebruiken tot; bedst for; mindst holdbar; parasta ennen; najlepiej spozyc; termin waznosci; s\.?k\.?t
    tett; son (?:kullanma|tuketim) tarihi; годен до; срок годности; употребить до
"""
MONTH_FIRST_EXPIRY = r"best (?:if used |when used )?by; sell by; use or freeze by; enjoy by"
EXPIRY = cue(
    rf"""
    best (?:if used )?before(?: end)?(?: date)?; b\.?b\.?[ed]?; use (?:by|before); consume (?:by|before)
    exp(?:iry|ires?|iration)?\.?(?: date)?; display until; discard after; do not use after
    e(?=: ?(?:\d|$)); meilleur avant; peremption; bast fore; {MONTH_FIRST_EXPIRY}; {DAY_FIRST_EXPIRY}
    """,
    """
    유통 기한; 소비 기한; 사용 기한; 품질 유지 기한
    [賞赏]味期限; 消[費费]期限; 使用期限; 有效期至?; 有效日期; 保[质質]期至; 到期
    """,
)
MADE = cue(
    r"""
    (?:mf[gd]|mfr|pkd|prod|prd)(?!\.? (?:by|for|in|lic))\.?(?: date)?; d\.?o\.?m
    (?:manufactur(?:ed?|ing)|produc(?:ed|tion)|pack(?:ed|ing|aging|aged)?|bottl(?:ed|ing)|made) (?:on|date)
    date of (?:manufacture|production|packing); (?:fabrique|emballe|conditionne|produit|congele) le
    date d.?(?:emballage|e fabrication|e production); fab(?=[.:]| \d); hergestellt am; abgepackt am
    herstell(?:ungs)?datum; fecha de (?:fabricacion|elaboracion|envasado); elab
    (?:prodotto|confezionato) il; data de fabrica[cç]ao
    [pm](?=: ?(?:\d|$)); uretim tarihi; дата (?:изготовления|производства)
    изготовлено
    """,
    "제조 (?:일자?|년월일|연월일); 포장일; [製制]造(?:年月)?日期?; 生[产產]日期",
)
SELL_BY = cue("sell by; display until")
BEST_BEFORE = cue(
    r"""
    best (?:if used |when used )?(?:before|by); b\.?b\.?[ed]?; de preference; mindestens; mhd; prefer\w+
    ten minste
    """,
    "[賞赏]味",
)
USE_BY = cue("(?:use|consume) (?:by|before); jusqu.?au; zu verbrauchen")
EXPIRY_AFTER = re.compile(r"\s*(?:까지|まで|迄)")
MADE_AFTER = re.compile(r"\s*(?:제조|부터|製造)")
OTHER_DATE = cue(r"lot[eo]?; lotto; batch; ch\.?-?b; filled; dispensed; issued; rev(?:ised)?; dob; opened")
ELSEWHERE = cue("(?:see|voir|siehe|ver|vedi|zie)(?! (?:below|above|ci|unten|oben))")

# Amounts

NET = cue(
    r"""
    ne?t\.? (?:wt|weight|vol|contents?|qty); net(?:to|te|o)?; poids; inhalt; inhoud; peso; cont(?:ents|enido)
    """,
    "내용량; 内容量; [净淨]含量",
)
ALCOHOL = cue(r"alc(?:ohol)?\W{0,3}(?:by )?vol(?:ume)?; alc(?:ohol)?; (?:by )?vol; abv")
MEDICINE = cue("prescription; medicines?; pharmac(?:y|ist); rx; tablets; capsules; medicament")
PREPARATION = cue(r"[wv] / [wv]; cream; gel; ointment; solution; drops; lotion; spray; injection")
NUTRITION = cue(
    r"nutrition\w*(?: facts)?; nutricional; nahrwert\w*; typical values; daily values?; serving size"
)
NUTRIENT = cue(r"""
    energ(?:y|ie|ia); calories; (?:total |sat\w*\.? |trans )?fat; saturates; (?:total )?carb\w*
    (?:total |added )?sugars?; (?:dietary )?fib(?:re|er)s?; prote[ií]n\w*; salt; sodium; cholest\w*
    matieres grasses; lipides; glucides; sucres; sel; satures; fett; kohlenhydrate; zucker; eiwei\w+; salz
    grasas; azucares; grassi; zuccheri
""")
PORTION = cue(r"per; pour; pro; por; je; servings?; portions?; makes; drained; egoutte")
COUNTED = (
    r"tablets?|tabs?|cap(?:sule|let)?s?|soft ?gels?|gummies|lozenges?|sachets?|patches|suppositories|puffs?"
    r"|doses?|drops?|(?:tea ?)?bags|pieces|pcs|count|ct|pack|comprim[ée]s|comprimidos|g[ée]lules|tabletten"
)

# Statements

INGREDIENTS = cue(
    r"(?:(?:in)?active |other )?ingredient(?:s|es|i|en)?; zutaten; sk[lł]adniki; состав",
    "원재료명?; 原材料名?; 配料",
)
ALLERGY_TITLE = cue(r"allerg(?:ens?|y|enes?|enos|eni)(?: (?:advice|information|info|warning|alert))?")
ALLERGEN = cue(r"""
    (?:pea|hazel|wal|coco|tree )?nuts?; almonds?; cashews?; pecans?; pistachios?; macadamias?; milk; dairy
    lactose; eggs?; gluten; wheat; barley; rye; oats?; spelt; soy(?:a|beans?)?; sesame; (?:shell)?fish
    crustaceans?; shrimps?; mollus[ck]s?; celery; mustard; lupin; sul(?:ph|f)it(?:es?|os|i)
    sul(?:ph|f)ur dioxide; latex; phenylalanine; penicillin; allergens?; lait; (?:oe|œ)ufs?; ble; soja
    arachides?; fruits a coque; noix; noisettes?; amandes?; poissons?; crustaces; moutarde; celeri; milch
    eier; weizen; \w*nusse; schalenfruchte\w?; senf; sellerie; sesam; laktose; leche; huevos?; trigo
    cacahuetes?; frutos (?:secos|de cascara); lactosa; latte; uova; glutine; frutta a guscio; soia; lattosio
    melk; noten; pinda.?s; tarwe; leite; ovos?
""")
MAY_CONTAIN = cue(r"""
    (?:may|might|can) (?:also )?contain; may be present; traces?
    (?:facility|factory|equipment|premises|plant); cannot guarantee; not guaranteed; peut contenir; atelier
    kann; spuren; puede contener; trazas; puo contenere; tracce; kan; sporen; pode conter
""")
_ALLERGEN_FREE = (
    r"(?:gluten|dairy|milk|lactose|(?:pea)?nut|egg|soya?|wheat)(?: |-)free; (?:gluten|laktose)frei"
)
ALLERGEN_FREE = cue(_ALLERGEN_FREE)
FREE_FROM = cue(rf"""
    free (?:from|of); (?:does not|doesn.t|do not) contain; contains no; ne contient pas; nao contem
    {_ALLERGEN_FREE}; (?:{ALLERGEN.pattern})(?: |-)free
    (?:no|without|sans|ohne|frei von|keine?|sin|senza|zonder|sem) (?={ALLERGEN.pattern})\w+
""")
FREE = cue("free")
DENIAL = cue("not; no; non; cannot; never; except; pas; nicht")
CONTAINS = cue(r"contains?; containing; contient; enthalt; contiene; bevat; contem")
UNSUITABLE = cue(r"not suitable; unsuitable; allergic; allerg(?:y|ies)")
ACTIVE = cue(r"(?<!in)active ingredients?; each \w+(?:[\s-]\w+){0,3} contains")
OTHER_TITLE = cue(r"""
    nutrition\w*; typical values; uses; purpose; questions; other information
    (?:distributed|manufactured|packed) (?:by|for); product of; made in(?! a\b); www
""")
_WHO = r"adult(?:e?s)?; child(?:ren)?; infants?; babies; elderly; enfants; erwachsene; kinder; adultos; ninos"
WHO = cue(rf"{_WHO}; (?:under|over|ages?) \d+; \d+ (?:-|to) \d+ (?:years|months)")
OPENING = cue("""
    may (?:also )?contain; contains; free from; does not contain; do not; take; keep; store; shake
    not suitable
""")
WARNING_TITLE = cue(r"""
    warnings?; caution; danger; precautions?; attention; mise en garde; achtung; warnhinweise?; vorsicht
    advertencias?; precaucion; avvertenze; attenzione; waarschuwing
""")
WARNING = cue(r"""
    do not; don.t; never; must not; should not; avoid; keep (?:\w+ ){0,3}(?:out of|away)
    not (?:suitable|recommended|for); (?:for )?external use; may cause; can cause; overdose; poison\w*
    flammable; corrosive; harmful; toxic; irritant; choking; stop use
    (?:ask|consult|tell|see) (?:a|your) (?:doctor|pharmacist|physician); seek medical; if swallowed
    pregnan(?:t|cy); ne pas; hors de (?:la )?(?:portee|vue); unzuganglich; fuera del alcance
    fuori dalla portata
""")
DIRECTIONS_TITLE = cue(r"""
    directions?(?: for use)?; dosage; (?:cooking |storage )?instructions; how to (?:use|take); suggested use
    storage; (?:preparation|storage)(?= (?::|$))
    posologie; mode d.?emploi; dosierung; zubereitung; modo de (?:empleo|uso)
    posologia
""")
DIRECTIONS = cue(rf"""
    ^\W*(?:take|give|apply|inhale|instil+|insert|inject|swallow|chew|dissolve|dilute|shake|rinse)
    ^\W*(?:add|mix|stir|boil|heat|cook|bake|microwave|store|keep|refrigerate|serve|brew)
    ^\W*pour (?:in|into|over|the|fresh\w*|boiling|hot|cold)
    ^\W*(?:prendre|conserver|a conserver|agiter|tomar); take (?:\d|one|two|three|half)
    (?:once|twice|times) (?:a |per |each )?(?:day|daily|week|weekly); every [\w\s-]{{1,12}} (?:hours?|hrs?)
    by mouth; at (?:bedtime|night); (?:with|before|after) (?:food|meals?); as (?:needed|directed|required)
    (?:once|after) open(?:ed|ing); (?:tablets?|capsules?) (?:daily|a day)
    (?:{WHO.pattern}).{{0,60}}(?:\d|one|two) (?:{COUNTED}|ml|mg); in (?:any )?24 hours
    max\w*\.? (?:daily )?dose; par jour; taglich; al dia
""")
COUNT_WORD = cue(r"one; two; three; four; five; six; seven; eight; nine; ten; twelve; half; once; twice")
