import pytest

from voice_ref._audio.devices import Device, Devices, choose
from voice_ref._core.errors import NoMicrophoneError, UserError

SPEAKERS = (Device(9, "Speakers", 0, 2, 48000, 0.01, default=True),)


def chosen(listed, names, channels=1):
    """`listed` holds each microphone's name and sound system."""
    microphones = tuple(Device(n, name, system, 2, 48000, 0.01) for n, (name, system) in enumerate(listed))
    return [
        device.index for device in choose(Devices(microphones, SPEAKERS), names, channels, "").microphones
    ]


def test_twin_microphones_get_a_seat_each():
    assert chosen([("Laptop", 0), ("USB Mic", 0), ("USB Mic", 0)], ["usb", "laptop", "usb"]) == [1, 0, 2]


def test_a_short_name_leaves_a_longer_name_its_device():
    assert chosen([("USB Headset", 0), ("USB Mic", 0)], ["usb", "usb headset"]) == [1, 0]


def test_a_whole_name_beats_a_part():
    assert chosen([("sysdefault", 0), ("default", 0)], ["default"]) == [1]


def test_one_microphone_that_windows_lists_twice_is_not_two():
    with pytest.raises(UserError, match="No other microphone has 'usb'"):
        chosen([("USB Mic", 0), ("USB Mic", 1)], ["usb", "usb"])


def test_with_no_default_the_first_is_used():
    assert chosen([("USB PnP Sound Device (hw:2,0)", 0)], [""]) == [0]


def test_what_cannot_be_had_is_explained():
    with pytest.raises(UserError, match=r"(?s)'yeti'.*There are: 'Laptop'"):
        chosen([("Laptop", 0)], ["yeti"])
    with pytest.raises(UserError, match="has 2 inputs, not 4"):
        chosen([("Laptop", 0)], [""], channels=4)
    with pytest.raises(NoMicrophoneError, match="--typed"):
        chosen([], [""])
