"""Sending through my mail server, with an outbox for mail that no save can give again."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from pbem.errors import Failure
from pbem.home.folder import Home
from pbem.home.settings import read_settings
from pbem.home.stored import Damaged, pack, unpack
from pbem.mail.smtp import SendFailed, Server, deliver
from pbem.mail.write import Outgoing, compose

_PORTS = {"starttls": 587, "tls": 465, "none": 25}


class Postman:
    def __init__(self, home: Home, password_of: Callable[[str], str]) -> None:
        settings = read_settings(home)
        if not settings.smtp_host:
            advice = "Run `pbem config --smtp-host HOST --smtp-user USER`."
            raise Failure("no-server", f"No mail server is set. {advice}")
        port = settings.smtp_port or _PORTS[settings.smtp_security]
        self._home, self._password_of, self._password = home, password_of, ""
        self._server = Server(settings.smtp_host, port, settings.smtp_security, settings.smtp_user)

    def send(self, mail: Outgoing) -> str:
        """Gives the address that it went to."""
        sender = mail.sender or read_settings(self._home).email
        if not sender:
            raise Failure("no-address", "Your own address is not set. Run `pbem config --email ADDRESS`.")
        if not mail.to:
            raise Failure("no-address", "The save has no address to send to. Give one with `pbem send --to`.")
        if self._server.user and not self._password:
            self._password = self._password_of(self._server.user)
        [(_, address)] = mail.to
        message = compose(replace(mail, sender=sender, date=self._home.now()), draft=False)
        try:
            deliver(message, sender, [address], self._server, self._password)
        except SendFailed as failure:
            raise Failure("cannot-send", f"Not sent to {address}. {failure} Nothing is lost.") from None
        return address

    def send_outbox(self, mails: Iterable[Outgoing]) -> Iterator[str | Failure]:
        """Adds these to the outbox and tries all of it. What is not sent stays there for the next time."""
        path = self._home.folder / "outbox.json"
        with self._home.lock():
            try:
                waiting = unpack("outbox", raw, list[Outgoing]) if (raw := self._home.read(path)) else []
            except Damaged:
                waiting = []
                why = f"The outbox was damaged, and is kept as {self._home.set_aside(path)}."
                yield Failure("damaged-outbox", f"{why} Send the earlier .eml files by hand.")
            waiting += [mail for mail in mails if mail.to]
            self._home.write(path, pack("outbox", waiting))
            failed = []
            for mail in list(waiting):
                if mail.to in failed:
                    continue  # a player's mails must arrive in order
                try:
                    yield self.send(mail)
                except Failure as failure:
                    failed.append(mail.to)
                    yield failure
                else:
                    waiting.remove(mail)
                    self._home.write(path, pack("outbox", waiting))
