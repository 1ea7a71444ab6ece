"""Yi and Tian's localizer: boundary clustering, stroke segmentation and string fragment classification.

"Localizing Text in Scene Images by Boundary Clustering, Stroke Segmentation, and String Fragment
Classification", IEEE Transactions on Image Processing 21(9), 2012. Section numbers here are that paper's.
"""

from assistreader.localize.boundary.localizer import BoundaryLocalizer

__all__ = ["BoundaryLocalizer"]
