"""Which engines can run on this computer."""

from voice_ref._app.doctor.report import Report
from voice_ref._app.settings import Settings
from voice_ref._core.errors import UserError
from voice_ref._hearing.recognisers.engines import ENGINES, check_library, open_engine
from voice_ref._hearing.stages import Engine


def present_engines(settings: Settings, report: Report, *, may_ask: bool) -> list[Engine]:
    """Each is loaded, which checks its files and fetches any that are damaged."""
    wanted = next(iter(ENGINES)) if settings.engine == "auto" else settings.engine
    engines = []
    for name, model in ENGINES.items():
        try:
            check_library(name)
            if not model.begun and not (name == "vosk" and settings.vosk_folder):
                when = "the first game" if name == wanted else f"voice-ref --engine {name}"
                report.line(f"{name}: not downloaded; {when} fetches it ({model.megabytes:.0f} MB)")
                if name != wanted or not may_ask or not report.agrees("Download it now?"):
                    continue
            engines.append(open_engine(name, settings.vosk_folder))
        except UserError as error:
            report.line(f"{name}: cannot be used")
            report.problem(error)
        else:
            report.line(f"{name}: ready")
    return engines
