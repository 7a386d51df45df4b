from servestatic.storage import CompressedManifestStaticFilesStorage


class HashedStaticStorage(CompressedManifestStaticFilesStorage):
    """Hashed static files, ES module imports too, so that no browser mixes two releases."""

    support_js_module_import_aggregation = True
