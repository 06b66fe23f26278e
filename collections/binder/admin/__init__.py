from binder.admin import batches, catalogue

__all__ = ["batches", "catalogue"]
