import threading
import time
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from assistreader.devices import camera
from assistreader.devices.footage import Footage
from assistreader.errors import DeviceError, ImageError


class Webcam:
    """OpenCV's capture of a USB camera: frames queue up in the driver until they are grabbed."""

    def __init__(self):
        self.plugged, self.open = True, False
        self.answering = threading.Event()
        self.answering.set()

    def __call__(self, _):
        self.open, self._taken = self.plugged, time.monotonic()
        return self

    def isOpened(self):
        return self.open

    def set(self, *_):
        return True

    def grab(self):
        self.answering.wait()
        self._taken += 0.02
        time.sleep(max(self._taken - time.monotonic(), 0))
        return self.plugged

    def retrieve(self):
        return True, np.full((2, 2, 3), self._taken)

    def release(self):
        self.open = False


@pytest.fixture
def webcam(monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", webcam := Webcam())
    monkeypatch.setattr(camera, "TIMEOUT", 0.5)
    return webcam


def test_a_usb_frame_is_not_stale_and_sleep_lets_the_camera_go(webcam):
    usb = camera.open_camera("0")
    usb.capture()
    time.sleep(0.4)
    asked = time.monotonic()
    assert usb.capture()[0, 0, 0] > asked - 0.1
    usb.sleep()
    assert not webcam.open


def test_an_unplugged_usb_camera_is_named_and_comes_back(webcam):
    usb = camera.open_camera("/dev/video7")
    usb.capture()
    webcam.plugged = False
    for _ in range(2):
        with pytest.raises(DeviceError, match="Check its cable"):
            usb.capture()
    webcam.plugged = True
    assert usb.capture().shape == (2, 2, 3)
    usb.close()


def test_a_hung_usb_camera_times_out(webcam):
    webcam.answering.clear()
    usb = camera.open_camera("0")
    with pytest.raises(DeviceError, match="not answering"):
        usb.capture()
    webcam.answering.set()
    usb.close()


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


def test_a_folder_plays_in_number_order_at_ten_a_second_and_then_holds(tmp_path):
    for number in range(1, 13):
        cv2.imwrite(str(tmp_path / f"frame{number}.png"), grey(number))
    footage = Footage(tmp_path)
    shown = [footage.frame_from(seconds) for seconds in (0, 0.05, 0.3, 1.0, 60)]
    assert [(moment, frame[0, 0, 0]) for moment, frame in shown] == [
        (0, 1),
        (0.1, 2),
        (0.3, 4),
        (1, 11),
        (60, 12),
    ]


def test_a_video_plays_at_its_own_rate_and_then_holds(tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, (64, 48))
    for number in range(10):
        video.write(grey(20 * number))
    video.release()
    footage = Footage(tmp_path / "a.avi")
    assert [round(footage.frame_from(seconds)[1].mean() / 20) for seconds in (0, 1, 9, 10)] == [0, 5, 9, 9]


def test_an_ended_video_keeps_nobody_waiting_longer_than_one_of_its_frames(tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 50, (64, 48))
    for level in (40, 100):
        video.write(grey(level))
    video.release()
    footage = Footage(tmp_path / "a.avi")
    assert footage.frame_from(3.001)[0] == pytest.approx(3.02)
    assert levels(footage, 4) == [100]


def levels(footage, *moments):
    return [round(footage.frame_from(seconds)[1].mean() / 20) * 20 for seconds in moments]


def test_a_variable_rate_video_plays_by_its_timestamps():
    """H.264: 30 frames of grey 40, then 100 at 1 and 1.5 s, 160 at 2 s, and 30 frames of 220 from 5 s."""
    footage = Footage(Path(__file__).parent / "footage/variable-rate.mp4")
    assert levels(footage, 0, 0.9, 1, 1.7, 2, 4.5, 5, 60) == [40, 40, 100, 100, 160, 160, 220, 220]


def test_a_pause_in_a_video_does_not_hurry_the_clock():
    footage = Footage(Path(__file__).parent / "footage/variable-rate.mp4")
    moments = [footage.frame_from(seconds)[0] for seconds in (0.01, 3, 3.001, 5.01)]
    assert moments == pytest.approx([0.033, 3, 3.1, 5.033], abs=0.001)


def test_an_animation_keeps_each_frame_s_own_length(tmp_path):
    first, *rest = (Image.fromarray(grey(level)) for level in (40, 100, 160))
    first.save(tmp_path / "a.gif", save_all=True, append_images=rest, duration=[200, 3000, 200])
    assert levels(Footage(tmp_path / "a.gif"), 0, 0.2, 3, 3.2) == [40, 100, 100, 160]


def test_raw_mjpeg_plays_at_25_a_second(tmp_path):
    (tmp_path / "a.mjpeg").write_bytes(
        b"".join(cv2.imencode(".jpg", grey(20 * n))[1].tobytes() for n in range(10))
    )
    assert levels(Footage(tmp_path / "a.mjpeg"), 0, 0.04, 0.2, 9) == [0, 20, 100, 180]


def test_a_picture_that_read_refuses_is_no_video_either(tmp_path):
    (tmp_path / "cut.jpg").write_bytes(cv2.imencode(".jpg", grey(90))[1].tobytes()[:-20])
    with pytest.raises(ImageError, match="cut short"):
        Footage(tmp_path / "cut.jpg")


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.mp4", "no video"), ("empty", "no pictures"), ("junk.mp4", "not a video")]
)
def test_bad_footage_is_named(tmp_path, name, cause):
    (tmp_path / "empty").mkdir()
    (tmp_path / "junk.mp4").write_bytes(b"junk" * 100)
    with pytest.raises(ImageError, match=cause):
        Footage(tmp_path / name)
