import re
from html import unescape


def preview_tags(response):
    """Return a page's Open Graph and Twitter tags, as a chat app reads them."""
    tags = re.findall(r'<meta \w+="((?:og|twitter):[^"]+)" content="([^"]*)">', response.text)
    return {name: unescape(content) for name, content in tags}
