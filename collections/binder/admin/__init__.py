from binder.admin import batches, catalogue, characters, lookup, reports

__all__ = ["batches", "catalogue", "characters", "lookup", "reports"]
