import pytest

from binder import code_extraction
from fmsf_site.core import codes

A, B = "JTWM-T524-3WYZ", "KX7M-2PQ9-RSTZ"


@pytest.mark.parametrize(
    ("pasted", "found"),
    [
        (f"{A}\r\n{B}\n", [A, B]),
        (f"{A}, {B};", [A, B]),
        (f"{A} {B}".replace("-", " "), [A, B]),
        (f"{A}\t{A.lower()}", [A]),
        (A.replace("-", "-\n"), [A]),
        (f"https://x.org/r/{A} https://x.org/r/{B}?from=chat", [A, B]),
        (f"{A}\thttps://x.org/r/{A}\n{B}\thttps://x.org/r/{B}", [A, B]),
        (f"https://x.org/r/{A}\n{B}", [A, B]),
        (f"1. {A}\n2. {B}", [A, B]),
        (f"Your code is {A}", ["Your code is", A]),
        (f"Here you go: {A} and the shop one is SHOP-BBB-222", [A, "SHOP-BBB-222"]),
        ("my codes are SHOP-AAA-111 and 00123456", ["SHOP-AAA-111", "00123456"]),
        (f"Code: {A}", [A]),
        (f"{A} huzzah", [A, "huzzah"]),
        (f"{A}\nhave at thee", [A, "have at thee"]),
        (f"{A} {B[:-1]}", [A, B[:-1]]),
        ("SHOP-0001 SHOP-0002", ["SHOP-0001", "SHOP-0002"]),
        ("JTWM T524 3WY", ["JTWM T524 3WY"]),
        (" , ;\n", []),
    ],
)
def test_the_codes_in_pasted_text_are_found_once_each(pasted, found):
    assert list(map(codes.normalise, code_extraction.extract_codes(pasted))) == list(
        map(codes.normalise, found)
    )
