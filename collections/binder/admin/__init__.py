from binder.admin import batches, catalogue, characters, codes, reports
