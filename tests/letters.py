"""Mail as a player's program would write and read it."""

from email import message_from_bytes, policy
from email.message import EmailMessage
from itertools import count

_minutes = count()


def parse(raw):
    return message_from_bytes(raw, policy=policy.default)


def text_of(message):
    return message.get_body(("plain",)).get_content().replace("\r\n", "\n")


def letter(sender, body, subject="My orders", **headers):
    """Each is dated after the one before."""
    message, minute = EmailMessage(), next(_minutes)
    message["From"], message["To"], message["Subject"] = sender, "moderator@example.org", subject
    message["Date"] = f"Mon, 05 Jan 2026 {minute // 60 % 24:02}:{minute % 60:02}:00 +0000"
    message["Message-ID"] = f"<{minute}@example.org>"
    for name, value in headers.items():
        message[name.replace("_", "-")] = value
    message.set_content(body)
    return message


def reply(received, orders, sender=None, **headers):
    """Orders typed above the quoted mail."""
    quoted = "".join(f"> {line}\n" for line in text_of(received).splitlines())
    body = f"Hello,\n\n{orders}\n\nOn Monday, the moderator wrote:\n{quoted}"
    return letter(sender or received["To"], body, f"Re: {received['Subject']}", **headers)
