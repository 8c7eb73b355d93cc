"""Which engines have their models on this computer."""

from voice_ref._config import Settings
from voice_ref._core.errors import UserError
from voice_ref._doctor.report import Report
from voice_ref._hearing import vosk
from voice_ref._hearing.engines import ENGINES, Engine
from voice_ref._hearing.whisper import sizes
from voice_ref._models import Model
from voice_ref._paths import models_folder

_MODELS = {"whisper": sizes.BASE.model, "whisper-tiny": sizes.TINY.model, "vosk": vosk.ENGLISH}


def present_engines(settings: Settings, report: Report, *, may_ask: bool) -> list[Engine]:
    """Each is loaded, which checks its files and fetches any that are damaged."""
    wanted = next(iter(ENGINES)) if settings.engine == "auto" else settings.engine
    engines = []
    for name, load in ENGINES.items():
        own = settings.vosk_folder if name == "vosk" else None
        if not own and not _begun(_MODELS[name]):
            megabytes = sum(file.size for file in _MODELS[name].files) / 1e6
            when = "the first game" if name == wanted else f"voice-ref --engine {name}"
            report.line(f"{name}: not downloaded; {when} fetches it ({megabytes:.0f} MB)")
            if name != wanted or not may_ask or not report.agrees("Download it now?"):
                continue
        try:
            engines.append(vosk.Vosk(own) if own else load())
        except UserError as error:
            report.problem(error)
        else:
            report.line(f"{name}: ready")
    return engines


def _begun(model: Model) -> bool:
    return any((models_folder() / model.name).glob("[!.]*"))
