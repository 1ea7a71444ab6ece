import sys

import numpy as np
import pytest

from assistreader.devices import pi_camera
from assistreader.devices.camera import open_camera
from assistreader.errors import DeviceError
from tests import drawing
from tests.devices.stand_ins import picamera2
from tests.rig import show

SCENE = drawing.label(("Soup", 60), size=(320, 240), ground=(250, 120, 10))


@pytest.fixture(autouse=True)
def world(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "picamera2", picamera2)
    monkeypatch.setenv("STAND_IN_CAMERA", str(tmp_path))
    monkeypatch.setattr(pi_camera, "TIMEOUT", 0.1)
    monkeypatch.setattr(pi_camera, "SETTLE_SECONDS", 0.5)
    show(tmp_path, SCENE)
    return tmp_path


def test_a_frame_is_fresh_focused_and_in_opencv_s_colours():
    assert np.array_equal(open_camera("auto").capture()[1:], SCENE[1:])
    assert picamera2.Picamera2.latest.flushed
    assert picamera2.Picamera2.latest.buffers_out == 0


def test_focus_and_the_exposure_cap_hold_after_sleep():
    camera = open_camera("pi")
    camera.capture()
    device = picamera2.Picamera2.latest
    camera.sleep()
    assert not device.started
    camera.capture()
    assert device.running_controls["AfMode"] == 2
    assert device.running_controls["FrameDurationLimits"][1] < 34_000
    assert device.camera_config["sensor"]["output_size"] == (2304, 1296)


def test_camera_module_2_gets_its_uncropped_mode(monkeypatch):
    modes = [
        {"size": size, "bit_depth": depth, "crop_limits": crop}
        for depth in (8, 10)
        for size, crop in [
            ((640, 480), (1000, 752, 1280, 960)),
            ((1640, 1232), (0, 0, 3280, 2464)),
            ((1920, 1080), (680, 692, 1920, 1080)),
            ((3280, 2464), (0, 0, 3280, 2464)),
        ]
    ]
    monkeypatch.setattr(picamera2, "_MODES", modes)
    open_camera("pi").capture()
    assert picamera2.Picamera2.latest.camera_config["sensor"] == {
        "output_size": (1640, 1232),
        "bit_depth": 10,
    }


@pytest.mark.parametrize("lens", ["fixed", "hunting"])
def test_a_lens_that_cannot_focus_still_gives_a_frame(world, lens):
    (world / lens).touch()
    assert open_camera("pi").capture().shape == SCENE.shape


def test_a_loose_cable_times_out_and_the_camera_can_still_be_closed(world):
    camera = open_camera("pi")
    (world / "loose").touch()
    with pytest.raises(DeviceError, match="not answering"):
        camera.capture()
    camera.close()


def test_no_camera(world):
    (world / "scene.png").unlink()
    with pytest.raises(DeviceError, match="No camera"):
        open_camera("pi")


def test_no_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(DeviceError, match="install script"):
        open_camera("pi")
