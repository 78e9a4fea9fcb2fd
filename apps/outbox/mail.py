"""E-mail, through the one SMTP server that the administrator has named."""

import smtplib
from contextlib import suppress

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, get_connection
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.secrets import without
from apps.outbox.message import Message, NotNow, one_line


def require_server() -> None:
    if not settings.EMAIL_HOST:
        raise Problem(_("E-mail is not set up. The administrator sets ADSTEWARD_SMTP_URL and ADSTEWARD_MAIL_FROM."))


def send(address: str, message: Message) -> None:
    require_server()
    lines = ["\n" * line.is_heading + one_line(line.text) for line in message.lines]
    mail = EmailMultiAlternatives(
        one_line(message.title),
        "\n".join([*lines, "", message.url]).strip(),
        to=[address],
        headers={"Auto-Submitted": "auto-generated"},
    )
    mail.attach_alternative(render_to_string("outbox/mail.html", {"message": message}), "text/html")
    connection = get_connection()
    try:
        try:
            connection.open()
        except OSError as error:
            raise refusal(error, is_unsent=True) from None
        try:
            connection.send_messages([mail])
        except OSError as error:
            raise refusal(error, is_unsent=False) from None
    finally:
        # A rude goodbye does not unsend it.
        with suppress(OSError):
            connection.close()


def refusal(error: OSError, is_unsent: bool) -> Problem:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, said = next(iter(error.recipients.values()))
        error = smtplib.SMTPResponseException(code, said)
    if isinstance(error, smtplib.SMTPResponseException):
        words = error.smtp_error if isinstance(error.smtp_error, str) else error.smtp_error.decode(errors="replace")
        reason = without(f"{error.smtp_code} {words}", settings.EMAIL_HOST_PASSWORD)
        text = _("The mail server refused the message: %(reason)s") % {"reason": reason}
        return NotNow(text) if 400 <= error.smtp_code < 500 else Problem(text)
    if is_unsent:
        return NotNow(_("Could not connect to the mail server: %(reason)s") % {"reason": without(str(error))})
    return Problem(_("The message may have arrived, so it is not sent again."))
