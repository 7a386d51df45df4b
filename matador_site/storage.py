from servestatic.storage import CompressedManifestStaticFilesStorage


class HashedStaticStorage(CompressedManifestStaticFilesStorage):
    """Rewrites ES module imports too, so that no browser mixes the scripts of two releases."""

    support_js_module_import_aggregation = True
