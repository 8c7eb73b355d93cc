import hashlib
import http.server
import os
import re
import socket
import ssl
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import huggingface_hub
import pytest

from voice_ref._audio.speech import piper_voice
from voice_ref._core.errors import UserError
from voice_ref._files.download import File, on_hub
from voice_ref._files.models import Model, fetch, prepare
from voice_ref._hearing.recognisers.engines import ENGINES

WEIGHTS = bytes(range(256)) * 2000
PART = 1 << 17


class Hub(http.server.BaseHTTPRequestHandler):
    """The first part of the path says how it behaves."""

    def do_GET(self):
        self.server.paths.append(self.path)
        manner = self.path.removeprefix("http://hub.invalid").split("/")[1]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) * (manner != "plain")
        rest = WEIGHTS[start:]
        cut = b"" if start else rest[:PART]
        bodies = {"good": rest, "plain": rest, "patchy": rest[:PART], "cut": cut, "corrupt": rest[::-1]}
        bodies["login"] = b"Sign in".ljust(len(rest))
        statuses = {"busy": 503, "moved": 302, "blocked": 403} | dict.fromkeys(bodies, 206 if start else 200)
        self.send_response(statuses.get(manner, 404))
        self.send_header("Content-Length", str(len(rest) * (manner in bodies)))
        self.send_header("Location", "/good/")
        self.send_header("Content-Type", "text/html" if manner == "login" else "application/octet-stream")
        self.end_headers()
        self.server.sent = len(bodies.get(manner, b""))
        self.wfile.write(bodies.get(manner, b""))

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICE_REF_MODELS", str(tmp_path))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    # The library keeps the proxies that it first saw.
    huggingface_hub.close_session()
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.paths, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()
    huggingface_hub.close_session()


@pytest.fixture
def closed_port():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{unheard.getsockname()[1]}"


def toy(*sources):
    return Model("toy", (File("weights", sources, len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest()),))


def model(hub, *paths):
    return toy(*(f"{hub.url}/{path}" for path in paths))


def test_the_hub_is_asked_for_main_wherever_hf_endpoint_says_it_is(hub, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"{hub.url}/moved/")
    assert (fetch(toy(on_hub("maker/toy", "weights"))) / "weights").read_bytes() == WEIGHTS
    assert hub.paths == ["/moved/maker/toy/resolve/main/weights", "/good/"]


def test_the_hub_is_asked_for_main_before_any_fixed_revision(monkeypatch):
    monkeypatch.delenv("HF_ENDPOINT", raising=False)
    for each in (*ENGINES.values(), *piper_voice.MODELS.values()):
        for file in each.files:
            first = next(url for url in file.urls if "huggingface.co" in url)
            assert re.match(r"https://huggingface.co/[^/]+/[^/]+/resolve/main/", first)


def test_a_proxy_is_used_and_one_that_fails_is_named(hub, monkeypatch, closed_port):
    behind = toy("http://hub.invalid/good/")
    monkeypatch.setenv("http_proxy", closed_port)
    with pytest.raises(UserError, match=r"through the proxy\. Correct HTTPS_PROXY"):
        fetch(behind)
    monkeypatch.setenv("http_proxy", hub.url)
    huggingface_hub.close_session()
    assert (fetch(behind) / "weights").read_bytes() == WEIGHTS


def test_no_network_is_named(hub, closed_port):
    with pytest.raises(UserError, match="Connect to the internet"):
        fetch(toy(closed_port))


def test_a_certificate_that_is_not_trusted_is_named_and_the_cure_works(hub, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=toy -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    accept = hub.get_request
    hub.get_request = lambda: (context.wrap_socket((found := accept())[0], server_side=True), found[1])
    secure = toy(f"{hub.url.replace('http', 'https')}/good/")
    with pytest.raises(UserError, match=r"certificate of 127\.0\.0\.1 is not trusted.*SSL_CERT_FILE"):
        fetch(secure)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    huggingface_hub.close_session()
    assert (fetch(secure) / "weights").read_bytes() == WEIGHTS


def test_a_model_downloads_once_and_reports_only_on_stderr(hub, capsys):
    for _ in range(2):
        assert (fetch(model(hub, "good")) / "weights").read_bytes() == WEIGHTS
    assert len(hub.paths) == 1
    out, err = capsys.readouterr()
    assert not out
    assert "Downloading http" in err


@pytest.mark.parametrize(
    ("path", "cure"),
    [
        ("cut", "Connect to the"),
        ("corrupt", "checksum.*update voice-ref"),
        ("login", "Sign in to the network"),
        ("missing", "404"),
        ("busy", "in five minutes"),
        ("blocked", "another network"),
    ],
)
def test_a_broken_download_is_never_used_and_says_what_to_do(hub, tmp_path, path, cure):
    with pytest.raises(UserError, match=f"{cure}.*\n.*\n.*copy http.*/{path} to .*weights"):
        fetch(model(hub, path))
    kept = [left.name for left in (tmp_path / "toy").iterdir() if left.stat().st_size]
    assert kept == ([".weights.unfinished"] if path == "cut" else [])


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
    assert not hub.paths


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
