"""A picture that the card's preview refuses."""

import pytest
from playwright.sync_api import expect

from tests.support.browser_actions import become_owner, press


@pytest.mark.parametrize(("size", "reason"), [(9, "not a whole JPEG"), (33 * 2**20, "too large")])
def test_a_refused_picture_stops_the_card_from_saving(site, visitor, tmp_path, size, reason):
    owner = visitor()
    become_owner(owner, site)
    press(owner, "enter a Character")
    (photo := tmp_path / "photo.jpg").write_bytes(bytes(size))
    owner.get_by_label("Picture:").set_input_files(photo)
    expect(owner.locator("#preview-problem")).to_contain_text(reason)
    owner.get_by_label("Name").fill("Dame Dagger")
    expect(owner.locator("#card-preview")).to_contain_text("Dame Dagger")
    expect(owner.locator("#preview-problem")).to_contain_text(reason)

    press(owner, "Save")
    expect(owner.locator(".field-upload .errorlist")).to_contain_text(reason)
    press(owner, "Save")
    expect(owner.get_by_text("was added successfully")).to_be_visible()
