from django.contrib import admin
from django.urls import reverse

from tests.support.axe import faults_of
from tests.support.browser_actions import assert_fits_the_screen, become_owner

SCROLLS = "it => it.scrollWidth > it.clientWidth"


def test_every_list_fits_a_phone(site, visitor):
    site.manage("demo")
    become_owner(owner := visitor(), site)
    filled = []
    for model in admin.site._registry:
        owner.goto(reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"))
        assert_fits_the_screen(owner)
        for table in owner.locator(".results").all():
            assert not table.evaluate(SCROLLS), owner.url
            filled.append(model.__name__)
    assert {"Batch", "Character", "Event", "Table", "Tournament", "User"} <= set(filled)
    owner.goto("/admin/binder/character/")
    assert faults_of(owner) == []
