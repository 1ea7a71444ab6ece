"""When a camera counts as faulty, and what is said of it."""

from assistreader.languages.catalogue import deferred

TIMEOUT = 3.0
MISSING = deferred("No camera was found. Check its cable.")
SILENT = deferred("The camera is not answering. Check its cable.")
