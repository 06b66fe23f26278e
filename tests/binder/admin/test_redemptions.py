from datetime import UTC, date, datetime

from binder.models.events import Event
from binder.models.redemptions import Redemption
from binder.presenters import redemption_charts
from binder.presenters.events import event_label
from binder.services.batches import mint_batch
from binder.services.redemptions import redeem


def test_the_charts_count_by_event_card_and_local_day_and_follow_the_filters(
    admin_client, make_user, make_card, card, event, clock
):
    tokyo = Event.objects.create(name="Tokyo", slug="tokyo", time_zone="Asia/Tokyo")
    clock.now = datetime(2026, 5, 11, 3, tzinfo=UTC)
    for where, cards, fans in [(event, [card, make_card("fool")], 2), (tokyo, [card], 1)]:
        for code in mint_batch(event=where, characters=cards, count=fans).codes.all():
            redeem(user_id=make_user().pk, typed=code.text)

    def charts(**filters):
        page = admin_client.get("/admin/binder/redemption/", filters)
        return {title: dict(bars) for title, bars, _ in page.context["charts"]}

    assert charts() == {
        "By event": {event_label(event): 2, event_label(tokyo): 1},
        "By card": {"The Duellist": 3, "Fool": 2},
        "By day": {date(2026, 5, 10): 2, date(2026, 5, 11): 1},
    }
    assert charts(code__batch__event__id__exact=tokyo.pk)["By card"] == {"The Duellist": 1}
    assert charts(code__batch__event__id__exact=10**30) == {}


def test_the_charts_stay_right_where_earlier_counts_are_remembered(
    admin_client, make_user, mint, monkeypatch
):
    def charted():
        charts = admin_client.get("/admin/binder/redemption/").context["charts"]
        return [sum(bar.number for bar in bars) for _, bars, _ in charts]

    monkeypatch.setattr(redemption_charts, "MAX_UNCACHED", 2)
    code = mint(uses=5)
    for so_far in range(1, 6):
        redeem(user_id=make_user().pk, typed=code)
        assert charted() == [so_far] * 3
    Redemption.objects.earliest("pk").copies.all().delete()
    Redemption.objects.earliest("pk").delete()
    assert charted() == [4] * 3
