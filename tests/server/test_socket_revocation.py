"""A socket lasts no longer than the right to it."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.sockets import Player, open_match, seated

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize(
    "dismissal",
    [
        "user = User.objects.get(username='Robin'); user.is_active = False; user.save()",
        "from django.core import management as m; m.call_command('revoke_token', 'Robin', '--all')",
    ],
    ids=["suspended", "revoked"],
)
def test_a_users_sockets_close_and_stay_closed_while_others_stay_open(new_site, dismissal):
    site = new_site.start()
    tokens = site.make_users("Robin", "Marian")
    match = open_match(site, tokens)
    with seated(site, match, tokens) as (robin, marian):
        site.shell(dismissal)
        with pytest.raises(ConnectionClosed) as closed:
            robin.receive("nothing")
        assert closed.value.rcvd.code == 4401
        with pytest.raises(InvalidStatus):
            Player(site, match, tokens[0])
        marian.ping()
