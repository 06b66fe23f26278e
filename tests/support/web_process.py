"""What a web process stores on its rounds, for tests that move the clock themselves."""

from games.matches import downtime, reachability


class WebProcess:
    def __init__(self):
        self.pulse, self.listener = downtime.Heartbeat(), reachability.ContactLog()

    def beat(self, callers=(reachability.VISITOR,)):
        for caller in callers:
            self.listener.hear(caller)
        self.pulse.beat()
        self.listener.store()
        return self
