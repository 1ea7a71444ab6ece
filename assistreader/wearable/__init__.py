"""The worn reader: `dialogue` decides, `service` acts, and `events` pass between them."""
