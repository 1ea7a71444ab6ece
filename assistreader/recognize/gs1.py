"""The fields of a GS1 code, through biip."""

import re

import zxingcpp

_DIGITAL_LINK = re.compile(r"https?://[^?#]*/\d{2,4}/", re.IGNORECASE)


def fields_of(code: zxingcpp.Barcode) -> tuple[tuple[str, str], ...]:
    """Empty for a code that breaks GS1's rules anywhere, as the rest may then be split wrongly too."""
    marked = code.content_type == zxingcpp.ContentType.GS1
    if not (marked or _DIGITAL_LINK.match(code.text)):
        return ()
    from biip import ParseError  # slow to load, and few packs need it
    from biip.gs1_digital_link_uris import GS1DigitalLinkURI
    from biip.gs1_messages import GS1Message

    try:
        # The bytes, with their separators. In the text, a lot that holds brackets looks like more fields.
        parsed = (
            GS1Message.parse(code.bytes.decode("ascii")) if marked else GS1DigitalLinkURI.parse(code.text)
        )
    except (ParseError, ValueError):
        return ()
    elements = parsed.element_strings
    if any(element.gtin_error or element.sscc_error or element.gln_error for element in elements):
        return ()
    fields = tuple(dict.fromkeys((element.ai.ai, element.value) for element in elements))
    return fields if len(dict(fields)) == len(fields) else ()  # one identifier cannot have two values
