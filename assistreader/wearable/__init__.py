"""Gestures, aiming and the dialogue, and the service that drives them."""
