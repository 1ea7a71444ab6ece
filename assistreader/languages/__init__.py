"""A folder of data for each language: `cues.toml` is what print says, and `messages.po` is what we say."""
