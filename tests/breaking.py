"""The command line, with one step made to fail on one label. The error quotes the label, as real ones do.

python -m tests.breaking STEP ARGUMENTS...
"""

import pkgutil
import sys

WORD = "warfarin"
STEPS = {
    "naming": "assistreader.reading:Summary.__init__",
    "reading": "assistreader.reading:Reading.__init__",
    "wording the name": "assistreader.speech.script:name_item",
    "wording the rest": "assistreader.speech.script:sections",
    "rendering": "assistreader.speech.voices.system:SystemVoice.render",
    "json": "assistreader.cli.batch:reading_record",
    "drawing": "assistreader.cli.drawing:Drawing.reading",
}


def break_step(step):
    module, _, path = STEPS[step].partition(":")
    holder, _, name = path.rpartition(".")
    owner = pkgutil.resolve_name(f"{module}:{holder}")
    real = getattr(owner, name)

    def broken(*arguments, **options):
        if WORD in (given := repr(arguments[1:] if holder else arguments)).casefold():
            raise KeyError(given)
        return real(*arguments, **options)

    setattr(owner, name, broken)


if __name__ == "__main__":
    from assistreader.cli import main

    break_step(sys.argv.pop(1))
    main()
