"""The certificate that lets a phone's browser use its microphone. It is no authority."""

import contextlib
import ipaddress
import os
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

# Apple refuses one that lasts much longer.
_LIFE = timedelta(days=390)
_MARGIN = timedelta(days=2)


def keep_certificate(path: Path, addresses: Sequence[str]) -> None:
    """Writes it with its key, unless the last will do: a phone that has accepted that is not warned again."""
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(each)) for each in addresses])
    now = datetime.now(UTC)
    with contextlib.suppress(OSError, ValueError, TypeError, x509.ExtensionNotFound):
        serialization.load_pem_private_key(kept := path.read_bytes(), None)
        last = x509.load_pem_x509_certificate(kept)
        same = last.extensions.get_extension_for_class(x509.SubjectAlternativeName).value == names
        if same and last.not_valid_before_utc < now < last.not_valid_after_utc - _MARGIN:
            return
    key = ec.generate_private_key(ec.SECP256R1())
    own = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "voice-ref")])
    certificate = (
        x509.CertificateBuilder(
            own, own, key.public_key(), x509.random_serial_number(), now - _MARGIN, now + _LIFE
        )
        .add_extension(names, critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    path.unlink(missing_ok=True)
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
        file.write(certificate.public_bytes(pem))
