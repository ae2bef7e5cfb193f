"""data/weight-imports.json: the `import_marks` of imported weigh-ins, by their keys.

They are kept apart so that weight.json, which is read on most messages, stays as small as it was.
"""

from coachkit.records.store_kind import StoreKind, json_object

KIND = StoreKind("weight-imports.json", json_object)
