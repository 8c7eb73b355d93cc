import hashlib
import http.server
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from voice_ref._core.errors import UserError
from voice_ref._download import File
from voice_ref._models import Model, fetch, prepare

WEIGHTS = bytes(range(256)) * 2000
PART = 1 << 17


class Hub(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        # Only these two can carry on from the middle.
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) * (self.path in ("/good", "/patchy"))
        rest = WEIGHTS[start:]
        bodies = {"/good": rest, "/patchy": rest[:PART], "/cut": rest[:PART], "/corrupt": rest[::-1]}
        bodies["/plain"] = rest
        refusal = 503 if self.path == "/busy" else 404
        self.send_response((206 if start else 200) if self.path in bodies else refusal)
        self.send_header("Content-Length", str(len(rest)))
        self.end_headers()
        self.server.sent = len(bodies.get(self.path, b""))
        self.wfile.write(bodies.get(self.path, b""))

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICE_REF_MODELS", str(tmp_path))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests = 0
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def model(hub, *paths):
    urls = tuple(f"http://127.0.0.1:{hub.server_port}/{path}" for path in paths)
    return Model("toy", (File("weights", urls, len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest()),))


def test_a_model_downloads_once_and_reports_only_on_stderr(hub, capsys):
    for _ in range(2):
        assert (fetch(model(hub, "good")) / "weights").read_bytes() == WEIGHTS
    assert hub.requests == 1
    out, err = capsys.readouterr()
    assert not out
    assert "Downloading toy" in err


@pytest.mark.parametrize(
    ("path", "cure"),
    [("cut", "Connect to the"), ("corrupt", "checksum"), ("missing", "404"), ("busy", "in five minutes")],
)
def test_a_broken_download_is_never_used_and_says_what_to_do(hub, tmp_path, path, cure):
    with pytest.raises(UserError, match=f"{cure}.*\n.*copy http.*/{path} to .*weights"):
        fetch(model(hub, path))
    assert [left.name for left in (tmp_path / "toy").iterdir()] == [".weights.unfinished"] * (path == "cut")


def test_a_connection_that_keeps_dropping_still_brings_the_whole_file(hub):
    assert (fetch(model(hub, "patchy")) / "weights").read_bytes() == WEIGHTS


@pytest.mark.parametrize(("path", "spared"), [("good", PART), ("plain", 0)])
def test_the_next_start_carries_on_a_cut_download_if_the_server_can(hub, tmp_path, path, spared):
    with pytest.raises(UserError):
        fetch(model(hub, "cut"))
    assert (fetch(model(hub, path)) / "weights").read_bytes() == WEIGHTS
    assert hub.sent == len(WEIGHTS) - spared
    assert not (tmp_path / "toy" / ".weights.unfinished").exists()


@pytest.mark.parametrize("left", [b"rubbish", WEIGHTS * 2], ids=["short", "long"])
def test_a_damaged_part_from_last_time_is_thrown_away(hub, tmp_path, left):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy" / ".weights.unfinished").write_bytes(left)
    assert (fetch(model(hub, "good")) / "weights").read_bytes() == WEIGHTS


def test_the_next_address_is_tried(hub):
    assert (fetch(model(hub, "corrupt", "good")) / "weights").read_bytes() == WEIGHTS


@pytest.mark.parametrize("damaged", [WEIGHTS[:-1], WEIGHTS[::-1]], ids=["short", "changed"])
def test_a_damaged_file_is_fetched_again(hub, damaged):
    weights = fetch(model(hub, "good")) / "weights"
    weights.write_bytes(damaged)
    fetch(model(hub, "good"))
    assert weights.read_bytes() == WEIGHTS


def test_a_file_copied_in_needs_no_network(hub, tmp_path):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy" / "weights").write_bytes(WEIGHTS)
    fetch(model(hub, "missing"))
    assert hub.requests == 0


def test_downloads_at_once_agree(hub):
    with ThreadPoolExecutor(4) as pool:
        folders = list(pool.map(fetch, [model(hub, "good")] * 4))
    assert {(folder / "weights").read_bytes() for folder in folders} == {WEIGHTS}


def test_a_prepared_folder_is_built_once_and_again_when_damaged(hub):
    builds = []

    def halve(source, target):
        builds.append(target)
        (target / "half").write_bytes((source / "weights").read_bytes()[::2])

    half = prepare(model(hub, "good"), "v1", halve) / "half"
    prepare(model(hub, "good"), "v1", halve)
    assert len(builds) == 1
    half.write_bytes(b"")
    prepare(model(hub, "good"), "v1", halve)
    assert half.read_bytes() == WEIGHTS[::2]


def test_a_folder_that_cannot_be_written_names_the_cure(hub, tmp_path):
    (tmp_path / "toy").write_text("in the way")
    with pytest.raises(UserError, match="VOICE_REF_MODELS"):
        fetch(model(hub, "good"))
