"""The Raspberry Pi's own cameras, through picamera2."""

import time
from typing import Any

from assistreader.devices.camera_faults import MISSING, SILENT, TIMEOUT
from assistreader.errors import DeviceError
from assistreader.languages.catalogue import message
from assistreader.reading import Image

PIXELS = 3_000_000
LONGEST_EXPOSURE = 33_333  # microseconds
SETTLE_SECONDS = 1.0

# libcamera's enumerations
_AF_CONTINUOUS = 2
_AF_FAST = 1
_AF_SCANNING = 1
_AE_SHORT = 1


class PiCamera:
    def __init__(self) -> None:
        try:
            from picamera2 import Picamera2
        except (ImportError, ValueError):  # a clash of NumPy versions is a ValueError
            raise DeviceError(
                message("The camera's library is missing or broken. Run the install script.")
            ) from None
        try:
            self._camera = Picamera2()
        except (IndexError, RuntimeError):
            raise DeviceError(message(MISSING)) from None

    @staticmethod
    def is_fitted() -> bool:
        try:
            from picamera2 import Picamera2
        except (ImportError, ValueError):
            return False
        return any("/usb" not in camera["Id"] for camera in Picamera2.global_camera_info())

    def capture(self) -> Image:
        try:
            if not self._camera.started:
                self._camera.start(self._configuration())
            patience = time.monotonic() + SETTLE_SECONDS
            while True:
                request = self._camera.capture_request(wait=TIMEOUT, flush=True)
                try:
                    if request.get_metadata().get("AfState") != _AF_SCANNING or time.monotonic() > patience:
                        return request.make_array("main")
                finally:
                    request.release()
        except (OSError, RuntimeError):  # a timeout is an OSError
            self._camera.cancel_all_and_flush()  # the job is still queued, and would block `stop`
            raise DeviceError(message(SILENT)) from None

    def sleep(self) -> None:
        self._camera.stop()

    def close(self) -> None:
        self._camera.close()

    def _configuration(self) -> dict[str, Any]:
        """Made for every start, because starting uses the controls up."""
        mode = _uncropped(self._camera.sensor_modes)
        controls = {
            "AfMode": _AF_CONTINUOUS,
            "AfSpeed": _AF_FAST,
            "AeExposureMode": _AE_SHORT,
            "FrameDurationLimits": (LONGEST_EXPOSURE, LONGEST_EXPOSURE),
        }
        return self._camera.create_video_configuration(
            main={"format": "RGB888", "size": mode["size"]},  # blue, green, red, despite the name
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            controls={
                name: value for name, value in controls.items() if name in self._camera.camera_controls
            },
            buffer_count=3,
            queue=False,
        )


def _uncropped(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """Small modes often use only the sensor's middle, and the wearer needs the whole view."""

    def view(mode: dict[str, Any]) -> int:
        _, _, width, height = mode["crop_limits"]
        return width * height

    widest = max(map(view, modes))
    return min(
        (mode for mode in modes if view(mode) > 0.95 * widest),
        key=lambda mode: (abs(mode["size"][0] * mode["size"][1] - PIXELS), -mode["bit_depth"]),
    )
