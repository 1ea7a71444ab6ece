"""Crop to text."""
