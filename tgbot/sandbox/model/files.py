"""Uploaded photos and documents."""

import hashlib
import io
import mimetypes
from dataclasses import dataclass

from PIL import Image

from ..protocol.wire import Json, Params, Upload, bad_request, present

MAX_UPLOAD_BYTES = 50 * 2**20
_MAX_PHOTO_BYTES = 10 * 2**20


@dataclass(frozen=True, slots=True)
class Attachment:
    kind: str
    name: str
    content: bytes
    description: Json


class Files:
    def __init__(self, limit: int | None) -> None:
        self._limit = limit
        self._files: dict[str, Attachment] = {}

    def get(self, file_id: str) -> Attachment | None:
        return self._files.get(file_id)

    def read(self, kind: str, value: object, params: Params) -> Attachment:
        """The file that a parameter's value means: an upload or a file id. The sandbox fetches no URLs."""
        if isinstance(value, str) and value.startswith("attach://"):
            value = params.get(value.removeprefix("attach://"))
        if not value:
            raise bad_request(f"there is no {kind} in the request")
        if isinstance(value, Upload):
            return self.add(kind, value)
        known = self.get(str(value))
        if not known or known.kind != kind:
            raise bad_request("wrong file identifier/HTTP URL specified")
        return known

    def add(self, kind: str, upload: Upload) -> Attachment:
        name, content = upload.name, upload.content
        if not content:
            raise bad_request("file must be non-empty")
        file_id = hashlib.sha256(f"{kind}/{name}/".encode() + content).hexdigest()[:32]
        description = {"file_id": file_id, "file_unique_id": file_id[:16], "file_size": len(content)}
        if kind == "photo":
            description |= _measure_photo(content)
        else:
            description |= present(file_name=name, mime_type=mimetypes.guess_type(name)[0])
        attachment = self._files[file_id] = Attachment(kind, name, content, description)
        if self._limit and len(self._files) > self._limit:
            del self._files[next(iter(self._files))]
        return attachment

    def add_blank_photo(self) -> Attachment:
        Image.new("RGB", (320, 200), "gray").save(png := io.BytesIO(), "PNG")
        return self.add("photo", Upload("photo.png", png.getvalue()))


def _measure_photo(content: bytes) -> Json:
    if len(content) > _MAX_PHOTO_BYTES:
        raise bad_request("file is too big for a photo")
    try:
        width, height = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP")).size
    except (OSError, ValueError, Image.DecompressionBombError):
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if width + height > 10_000 or max(width, height) > 20 * min(width, height):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return {"width": width, "height": height}
