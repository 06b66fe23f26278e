"""Send mail in the site's name."""

from email.utils import formataddr, parseaddr

from django.core.mail import EmailMessage

from binder.models.site_settings import current_site


def in_sites_name(mail: EmailMessage) -> EmailMessage:
    """Name the site in the subject and as the sender, and have replies go to the owner's contact.

    A sender's name in FMSF_MAIL_FROM stays. `title` is one line, so it cannot add a header.
    """
    site = current_site()
    mail.subject = f"{site.title}: {mail.subject}"
    sender_name, address = parseaddr(mail.from_email)
    if site.name and not sender_name and address and address.isascii():
        mail.from_email = formataddr((site.title, address))
    if site.contact_email:
        mail.reply_to = [site.contact_email]
    return mail
