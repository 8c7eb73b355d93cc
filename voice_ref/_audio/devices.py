"""Chooses devices by name, since their numbers change whenever anything is plugged in."""

from collections.abc import Sequence
from dataclasses import dataclass

from voice_ref._core.errors import NoMicrophoneError, UserError


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    # Windows lists each device once for each of its sound systems.
    system: int
    channels: int
    rate: int
    # The least that its driver advises, in seconds.
    latency: float
    default: bool = False
    # On Linux, the name of the real device behind one such as "default".
    behind: str = ""


@dataclass(frozen=True)
class Devices:
    """Those of the best sound system come first."""

    microphones: tuple[Device, ...]
    loudspeakers: tuple[Device, ...]


def choose(devices: Devices, microphones: Sequence[str], channels: int, loudspeaker: str) -> Devices:
    chosen: dict[int, Device] = {}
    # The longest names first, so that "usb" cannot take the only device that "usb headset" fits.
    for seat, name in sorted(enumerate(microphones), key=lambda pair: -len(pair[1])):
        chosen[seat] = device = _find(devices.microphones, name, "microphone", list(chosen.values()))
        if device.channels < channels:
            inputs = "1 input" if device.channels == 1 else f"{device.channels} inputs"
            raise UserError(
                f"The microphone {device.name!r} has {inputs}, "
                f"not {channels}. Lower microphone_channels in config.toml."
            )
    return Devices(
        tuple(chosen[seat] for seat in sorted(chosen)),
        (_find(devices.loudspeakers, loudspeaker, "loudspeaker", []),),
    )


def _find(devices: Sequence[Device], name: str, kind: str, taken: Sequence[Device]) -> Device:
    if not devices:
        raise NoMicrophoneError(f"No {kind} was found. Plug one in.\nOr play with --typed.")
    if not name:
        # A Raspberry Pi with a USB microphone has no default one.
        return next((device for device in devices if device.default), devices[0])
    named = [device for device in devices if name.casefold() in device.name.casefold()]
    free = [device for device in named if device.system == named[0].system and device not in taken]
    if free:
        return min(free, key=lambda device: device.name.casefold() != name.casefold())
    choices = ", ".join(dict.fromkeys(repr(device.name) for device in devices))
    missing = f"other {kind}" if named else kind
    raise UserError(
        f"No {missing} has {name!r} in its name. Plug it in, or change config.toml.\nThere are: {choices}."
    )
