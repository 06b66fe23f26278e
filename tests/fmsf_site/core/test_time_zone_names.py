import pytest

from fmsf_site.core.errors import Refusal
from fmsf_site.core.time_zone_names import find_zone
from fmsf_site.core.time_zones import zone_choices


@pytest.mark.parametrize(
    "typed",
    ["america/new york", "AMERICA / NEW_YORK", "New York", "Eastern Standard Time", "EDT", "est"],
)
def test_a_zone_is_found_as_people_type_it(typed):
    assert find_zone(typed) == "America/New_York"


def test_every_zone_of_the_form_is_itself():
    assert all(find_zone(zone) == zone for zone, _ in zone_choices())


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("MST", "America/Denver or America/Phoenix"),
        ("America/Chicgo", "Did you mean America/Chicago"),
        ("GMT+5", "no known time zone"),
        ("../../etc/passwd", "no known time zone"),
    ],
)
def test_a_doubtful_zone_gets_a_suggestion(typed, advice):
    with pytest.raises(Refusal, match=advice):
        find_zone(typed)
