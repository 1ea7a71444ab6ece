import math
import socket

import pytest

from assistreader.wearable.service.live import LiveInbox


@pytest.mark.parametrize(
    ("started", "healthy", "told"),
    [(False, True, set()), (True, False, {"READY=1"}), (True, True, {"READY=1", "WATCHDOG=1"})],
)
def test_the_watchdog_is_fed_only_while_the_parts_respond(monkeypatch, started, healthy, told):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("")
        monkeypatch.setenv("NOTIFY_SOCKET", "@" + manager.getsockname()[1:].decode())
        monkeypatch.setenv("WATCHDOG_USEC", "20000")
        inbox = LiveInbox()
        inbox.watch(lambda: started, lambda: healthy)
        for _ in range(3):
            inbox.wait(math.inf)
        manager.shutdown(socket.SHUT_RD)
        assert set(iter(lambda: manager.recv(99).decode(), "")) == told
