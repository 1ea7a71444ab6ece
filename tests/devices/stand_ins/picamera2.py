"""Stands in for picamera2 0.3.38 on a Camera Module 3. Each method cites the lines that it follows.

The folder named by STAND_IN_CAMERA is the world. The camera sees `scene.png`, and is not fitted without it.
With a file `loose` no frames come, with `stuck` a capture never returns, with `fixed` the lens has no motor,
and with `hunting` the focus never settles.
"""

import os
import time
from pathlib import Path

import cv2

FRAME_SECONDS = 1 / 30
FOCUS_FRAMES = 3
_MODES = [
    {"size": (1536, 864), "bit_depth": 10, "crop_limits": (768, 432, 3072, 1728)},
    {"size": (2304, 1296), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
    {"size": (4608, 2592), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
]


def _world(name):
    return Path(os.environ["STAND_IN_CAMERA"]) / name


class Picamera2:
    latest = None

    @staticmethod
    def global_camera_info():  # picamera2.py 297
        camera = {"Model": "imx708", "Id": "/base/soc/i2c0mux/i2c@1/imx708@1a", "Num": 0}
        return [camera] if _world("scene.png").exists() else []

    def __init__(self):  # picamera2.py 315; before 0.3.38 it was an IndexError
        if not self.global_camera_info():
            raise RuntimeError("No camera number 0 found")
        self.started = False
        self.camera_config, self.controls, self.running_controls = {}, {}, {}
        self.buffers_out = self.frames = 0
        self._jobs = []
        self._modes = None
        Picamera2.latest = self

    @property
    def camera_controls(self):  # picamera2.py 460
        focus = [] if _world("fixed").exists() else ["AfMode", "AfSpeed", "AfRange", "LensPosition"]
        return dict.fromkeys(["AeExposureMode", "FrameDurationLimits", "ExposureTime", *focus], (0, 1, 0))

    @property
    def sensor_modes(self):  # picamera2.py 586: the first reading reconfigures the camera
        if not self._modes:
            self.configure(self.create_video_configuration())
            self._modes = _MODES
        return self._modes

    def create_video_configuration(  # picamera2.py 902 and 758
        self, main=None, *, buffer_count=6, controls=None, queue=True, sensor=None
    ):
        if (main or {}).keys() - {"format", "size", "stride", "preserve_ar"}:
            raise ValueError("Bad key")
        return {
            "main": {"format": "XBGR8888", "size": (1280, 720)} | (main or {}),
            "controls": {"FrameDurationLimits": (33333, 33333)} | (controls or {}),
            "buffer_count": buffer_count,
            "queue": queue,
            "sensor": sensor or {},
        }

    def configure(self, camera_config):  # picamera2.py 1180, controls.py 26
        if self.started:
            raise RuntimeError("Camera must be stopped before configuring")
        for name in camera_config["controls"].keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.camera_config, self.controls = camera_config, dict(camera_config["controls"])

    def start(self, config=None):  # picamera2.py 1347 and 1320: the controls are used up
        if config is not None:
            self.configure(config)
        self.running_controls, self.controls = self.controls, {}
        self.started, self.frames = True, 0

    def capture_request(self, wait=None, signal_function=None, flush=None):  # picamera2.py 1876 and 1529
        timeout = 1e6 if wait in (None, True) or _world("stuck").exists() else wait
        starved = self.buffers_out >= self.camera_config["buffer_count"]
        if not self.started or starved or self._jobs or _world("loose").exists() or _world("stuck").exists():
            self._jobs.append("capture")  # job.py: a timeout leaves the job queued
            time.sleep(timeout)
            raise TimeoutError
        time.sleep(FRAME_SECONDS)
        self.frames += 1
        self.buffers_out += 1
        self.flushed = bool(flush)
        return CompletedRequest(self)

    def cancel_all_and_flush(self):  # picamera2.py 1375
        self._jobs = []

    def stop(self):  # picamera2.py 1415: stopping is a job too, and waits its turn
        assert not (self.started and self._jobs), "the real one would wait for ever"
        self.started = False

    def close(self):  # picamera2.py 725
        self.stop()


class CompletedRequest:
    def __init__(self, camera):
        self._camera, self._released = camera, False

    def get_metadata(self):
        if self._camera.running_controls.get("AfMode") != 2:
            return {}
        return {"AfState": 1 if self._camera.frames <= FOCUS_FRAMES or _world("hunting").exists() else 2}

    def make_array(self, name):  # request.py 169 and 299: a copy, in the reverse of the format's order
        assert not self._released
        picture = cv2.imread(str(_world("scene.png")))
        if self.get_metadata().get("AfState") == 1:
            picture = cv2.blur(picture, (25, 25))
        picture[0, 0] = self._camera.frames % 256  # no two frames are the same
        return {"RGB888": picture, "BGR888": picture[..., ::-1]}[self._camera.camera_config[name]["format"]]

    def release(self):  # request.py 113
        if self._released:
            raise RuntimeError("CompletedRequest: lock now has negative ref_count")
        self._released = True
        self._camera.buffers_out -= 1
