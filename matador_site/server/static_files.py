"""Static files under `serve`: joined, hashed, compressed, and kept from release to release."""

import asyncio
import hashlib
from contextlib import suppress
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import Any

import lightningcss
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage
from django.core.management import call_command
from django.http import HttpRequest
from servestatic.middleware import ServeStaticMiddleware
from servestatic.storage import CompressedManifestStaticFilesStorage

from matador_site.server import joining

# django-htmx also bundles htmx 4 and extensions, whose imports cannot be resolved.
UNUSED = ["ext", "htm*-4*"]


class HashedStaticStorage(CompressedManifestStaticFilesStorage):
    """Joins each of our files with its imports, and hashes the names of the results.

    A hash covers all that a file imports, so no browser mixes two releases.
    """

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        sources = {Path(path).as_posix(): source for path, source in paths.items()}

        def file_of(name: str) -> Path:
            storage, path = sources[name]
            return Path(storage.path(path))

        @cache
        def read_module(name: str) -> joining.Module:
            return joining.parse_module(name, file_of(name).read_text(encoding="utf-8"))

        joined, paths = InMemoryStorage(), dict(paths)
        for path in paths:
            name = Path(path).as_posix()
            if fnmatch(name, "css/*.css"):
                text = lightningcss.bundle_css(str(file_of(name)))
            # A file with no import or export may not be a module, so it is left as it is.
            elif fnmatch(name, "js/*.js") and (
                read_module(name).imports or read_module(name).exports
            ):
                text = joining.join_modules(name, read_module)
            else:
                continue
            paths[path] = joined, joined.save(path, ContentFile(text.encode()))
        return super().post_process(paths, **options)


class StaticFilesMiddleware(ServeStaticMiddleware):
    """Also serves other releases' static files, which pages request during a rolling restart."""

    async def __call__(self, request: HttpRequest) -> Any:
        path = request.path_info
        if self.use_manifest and path.startswith(self.static_prefix) and path not in self.files:
            with suppress(OSError):
                if found := await asyncio.to_thread(self.find_file, path):
                    return await self.aserve(found, request)
        return await super().__call__(request)


def collect() -> None:
    """Run collectstatic only if files changed, since it rewrites files that may be being served."""
    digest = hashlib.sha256(Path(joining.__file__).read_bytes())
    sources = (found for finder in get_finders() for found in finder.list(UNUSED))
    for path in sorted(storage.path(name) for name, storage in sources):
        digest.update(path.encode() + Path(path).read_bytes())
    manifest = settings.STATIC_ROOT / HashedStaticStorage.manifest_name
    stamp = settings.DATA_DIR / "static.sha256"

    def state() -> bytes:
        return digest.digest() + hashlib.sha256(manifest.read_bytes()).digest()

    with suppress(FileNotFoundError):
        names = staticfiles_storage.hashed_files.values()  # type: ignore[attr-defined]
        if stamp.read_bytes() == state() and all(map(staticfiles_storage.exists, names)):
            return
    stamp.unlink(missing_ok=True)
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED)
    stamp.write_bytes(state())
