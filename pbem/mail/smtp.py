"""Handing a message to a mail server, and saying what to do when it will not take it."""

import base64
import ipaddress
import smtplib
import socket
import ssl
from contextlib import closing, suppress
from typing import Literal

from msgspec import Struct

from pbem.mail.write import is_address
from pbem.text.plain import plain

TIMEOUT = 30  # seconds for any one answer

# The computer's own name would need a look-up, may not be ASCII, and is nobody's business.
_CALLER = "[127.0.0.1]"
_PORTS = 'Port 587 usually takes the security "starttls", and port 465 "tls".'


class Server(Struct, frozen=True):
    host: str
    port: int = 587
    security: Literal["starttls", "tls", "none"] = "starttls"
    user: str = ""  # empty if the server needs no login


class SendFailed(Exception):
    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


def deliver(message: bytes, sender: str, recipients: list[str], server: Server, password: str) -> None:
    """Send to all the recipients or to none, so that trying again never sends anyone a second copy."""
    _check(sender, recipients, server)
    try:
        with closing(_connect(server)) as smtp:
            _greet(smtp, server)
            if server.user:
                _log_in(smtp, server.user, password)
            _send(smtp, message, sender, recipients)
            with suppress(OSError):  # the message is taken, however the server says goodbye
                smtp.quit()
    except (OSError, ValueError) as error:  # smtplib's and ssl's errors are all OSErrors
        raise SendFailed(f"{_why(error, server)} Nothing was sent.") from None


def _check(sender: str, recipients: list[str], server: Server) -> None:
    for address in [sender, *(recipients or [""])]:
        if not is_address(address):
            raise SendFailed(f'"{plain(address)}" is not a mail address. Give one such as name@example.org.')
    if not server.host or not 0 < server.port < 65536:
        raise SendFailed(
            "The mail server needs a host name, and a port from 1 to 65535. Check your settings."
        )
    if server.security == "none" and not _is_this_computer(server.host):
        raise SendFailed(f'The security "none" is only for a server on this computer. {_PORTS}')


def _is_this_computer(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _connect(server: Server) -> smtplib.SMTP:
    if server.security == "tls":
        context = ssl.create_default_context()
        return smtplib.SMTP_SSL(server.host, server.port, _CALLER, timeout=TIMEOUT, context=context)
    return smtplib.SMTP(server.host, server.port, _CALLER, TIMEOUT)


def _greet(smtp: smtplib.SMTP, server: Server) -> None:
    smtp.ehlo_or_helo_if_needed()
    if server.security != "starttls":
        return
    if not smtp.has_extn("starttls"):
        raise SendFailed(f"The server does not offer STARTTLS, and pbem never sends unencrypted. {_PORTS}")
    smtp.starttls(context=ssl.create_default_context())
    smtp.ehlo_or_helo_if_needed()


def _log_in(smtp: smtplib.SMTP, user: str, password: str) -> None:
    methods = smtp.esmtp_features.get("auth", "").upper().split()
    if not {"PLAIN", "LOGIN", "CRAM-MD5"}.intersection(methods):
        raise SendFailed(
            "The server offers no login by password. If it needs none, clear the user name in your settings; "
            "otherwise write the message to a file, and send it with your mail program."
        )
    if (user + password).isascii() or not {"PLAIN", "LOGIN"}.intersection(methods):
        smtp.login(user, password)
        return
    # smtplib sends only ASCII, though RFC 4616 takes UTF-8.
    if "PLAIN" in methods:
        code, reply = smtp.docmd("AUTH", "PLAIN " + _base64(f"\0{user}\0{password}"))
    else:
        code, reply = smtp.docmd("AUTH", "LOGIN")
        for answer in (user, password):
            if code == 334:
                code, reply = smtp.docmd(_base64(answer))
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reply)


def _base64(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def _send(smtp: smtplib.SMTP, message: bytes, sender: str, recipients: list[str]) -> None:
    code, reply = smtp.mail(sender, [f"SIZE={len(message)}"] if smtp.has_extn("size") else [])
    if code != 250:
        raise _refusal(f"mail from {sender}", code, reply, "Check that this is your account's own address.")
    for recipient in recipients:
        code, reply = smtp.rcpt(recipient)
        if code not in (250, 251):
            raise _refusal(f"mail to {recipient}", code, reply, "Check that address.")
    try:
        code, reply = smtp.data(message)
    except smtplib.SMTPServerDisconnected:
        raise SendFailed(
            "The connection broke while the message was going out, so it may or may not arrive. "
            "Send it again: a second copy does no harm."
        ) from None
    if code != 250:
        raise _refusal("the message", code, reply, "Write it to a file, and send it with your mail program.")


def _refused(what: str, code: int, reply: bytes | str, advice: str) -> str:
    said = plain(reply.decode(errors="replace") if isinstance(reply, bytes) else reply)[:300]
    if 400 <= code < 500:
        advice = "That is temporary: try again later."
    elif code == 530:
        advice = (
            "It wants a login or encryption first: check the user name and the security in your settings."
        )
    elif code == 552:
        advice = "The message may be too large for it, or the mailbox full. Send the save another way."
    return f"The server refused {what} ({code} {said}). {advice}"


def _refusal(what: str, code: int, reply: bytes, advice: str) -> SendFailed:
    return SendFailed(f"{_refused(what, code, reply, advice)} Nothing was sent.")


def _why(error: OSError | ValueError, server: Server) -> str:
    where = f"{plain(server.host)}, port {server.port}"
    match error:
        case smtplib.SMTPAuthenticationError():
            advice = "Check the user name and the password. Many providers want an app password here."
            return _refused("the login", error.smtp_code, error.smtp_error, advice)
        case smtplib.SMTPResponseException():
            return _refused(
                "the connection", error.smtp_code, error.smtp_error, f"Check your settings. {_PORTS}"
            )
        case ssl.SSLCertVerificationError():
            return (
                f"The certificate of {where} cannot be trusted ({plain(error.verify_message)}). "
                "Check the host name. For a server with its own authority, set SSL_CERT_FILE to that "
                "authority's certificate."
            )
        case ssl.SSLError():
            return f"No encrypted connection to {where} could be made ({error.reason}). {_PORTS}"
        case UnicodeEncodeError(encoding="ascii" | "utf-8"):
            return "The user name or the password has characters that this server's login cannot take."
        case socket.gaierror() | ValueError():
            return f'The server "{plain(server.host)}" was not found. Check its name and your connection.'
        case ConnectionRefusedError():
            return f"The connection to {where} was refused. Check the host and the port."
    if isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
        return f"{where} did not answer within {TIMEOUT} seconds. Try again later. {_PORTS}"
    return f"The connection to {where} failed ({plain(str(error))}). Try again. {_PORTS}"
