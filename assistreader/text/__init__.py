"""Characters to tokens. Nothing outside this package matches digits or units in a label's text."""
