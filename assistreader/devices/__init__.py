"""Camera, button, speaker and power, each a small protocol with real and replayed forms."""
