"""Reading a page's HTML."""

from bs4 import BeautifulSoup


def soup(response):
    return BeautifulSoup(response.text, "html.parser")
