"""What a web process stores on its rounds, for tests that move the clock themselves."""

from games.matches import contacts, uptime


class WebProcess:
    def __init__(self):
        self.pulse, self.listener = uptime.Heartbeat(), contacts.ContactLog()

    def beat(self, callers=(contacts.VISITOR,)):
        for caller in callers:
            self.listener.hear(caller)
        self.pulse.beat()
        self.listener.store()
        return self
