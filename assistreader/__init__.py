"""An offline reading aid for blind people."""
