"""Drives the dialogue, and does what it asks for. Start at `loop`."""
