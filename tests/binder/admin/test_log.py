import pytest

from binder.models.batches import Batch, Code
from binder.models.cards import Character
from binder.models.log import Deed
from binder.models.redemptions import Redemption
from binder.services.redemptions import redeem
from tests.support.files import picture, upload


class TestLog:
    def test_it_says_who_changed_what_from_what_to_what(self, admin_client, mint):
        mint()
        batch = Batch.objects.get()
        form = {"uses": 5, "grace_hours": "", "revoked": "on"}
        admin_client.post(f"/admin/binder/batch/{batch.pk}/change/", form)
        assert str(Deed.objects.first()).splitlines() == [
            f"admin changed batch of codes “{batch}”",
            "Uses: 1 → 5",
            "Grace period: 48 → 0",
            "Revoked: no → yes",
        ]

    def test_it_has_minting_redeeming_and_deleting(
        self, admin_client, user, card, make_card, event
    ):
        form = {"event": event.pk, "characters": [card.pk], "count": 7, "uses": 1}
        admin_client.post("/admin/binder/batch/add/", form)
        redeem(user_id=user.pk, typed=Code.objects.earliest("pk").text)
        unused = make_card("odd", name="<b>x</b>")
        admin_client.post(f"/admin/binder/character/{unused.pk}/delete/", {"post": "yes"})
        user.delete()
        deleted, redeemed, added = map(str, Deed.objects.all())
        assert "Characters: The Duellist\nNumber of codes: 7" in added
        assert redeemed == f"fan1 redeemed {Redemption.objects.get().code} for The Duellist"
        assert deleted == "admin deleted character “<b>x</b>”"
        assert "“&lt;b&gt;x&lt;/b&gt;”" in admin_client.get("/admin/binder/deed/").text

    def test_not_even_the_owner_can_edit_it(self, admin_client, user, mint):
        redeem(user_id=user.pk, typed=mint())
        deed = Deed.objects.get()
        for path in ["add/", f"{deed.pk}/change/", f"{deed.pk}/delete/"]:
            assert (
                admin_client.post(f"/admin/binder/deed/{path}", {"post": "yes"}).status_code == 403
            )
        everything = Deed.objects.all()
        for tamper in [
            deed.save,
            deed.delete,
            everything.delete,
            lambda: everything.update(who=""),
        ]:
            with pytest.raises(TypeError, match="only be added to"):
                tamper()


CARD = {"name": "Dagger", "slug": "dagger", "kind": "fighter", "emblem": "rose", "colour": "red"}


def test_the_log_gives_an_ability_and_a_picture_in_words(admin_client):
    ability = {"ability_trigger": "grapple", "ability_effect": "lead"}
    admin_client.post("/admin/binder/character/add/", CARD | ability)
    assert "Ability: After any Grapple, you lead." in Deed.objects.first().what
    path = f"/admin/binder/character/{Character.objects.get(slug='dagger').pk}/change/"
    admin_client.post(path, CARD | {"kind": "support", "upload": upload(picture(), "a.jpg")})
    assert Deed.objects.first().what.splitlines()[1:] == [
        "Kind: Fighter → Support",
        "Picture: nothing → a picture",
        "Ability: After any Grapple, you lead. → nothing",
    ]


def test_the_log_gives_a_fencing_cards_rules_in_words(admin_client):
    form = {"name": "Stern", "slug": "stern", "rules_card_type": "director"}
    admin_client.post("/admin/fencing/owncard/add/", form | {"rules_rule1_rule": "straight-red"})
    what = Deed.objects.first().what
    assert ("Rules: Director. " in what, "{" in what) == (True, False)


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        (
            "Ability: nothing → {'trigger': 'lead', 'effect': 'draw', 'number': 2, 'losing': True}",
            "Ability: nothing → trigger lead, effect draw, number 2, losing<",
        ),
        (
            "Rules: {'type': 'basic-move', 'effects': [{'do': 'draw', 'number': 1}]}",
            "Rules: type basic-move, effects (do draw, number 1)<",
        ),
        ("Motto: {} [sic]", "Motto: {} [sic]"),
    ],
)
def test_an_older_entry_is_shown_without_its_raw_dictionary(admin_client, stored, shown):
    Deed.objects.create(who="Owner", kind="changed", what=f"character “Dagger”\n{stored}")
    assert shown in admin_client.get("/admin/binder/deed/").text
