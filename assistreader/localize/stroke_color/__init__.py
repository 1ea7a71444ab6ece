"""Zheng et al.'s localizer: stroke widths, then growth by colour, a character filter and recovery by colour.

Zheng, Liu, Liu, Li and Li, "Robust Scene Text Detection Based on Color Consistency".
"""

from assistreader.localize.stroke_color.localizer import MODEL, StrokeColorLocalizer

__all__ = ["MODEL", "StrokeColorLocalizer"]
