from binder.admin import batches, catalogue, characters, lookup, reports
