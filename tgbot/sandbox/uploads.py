"""Photos and documents that the bot sends."""

import hashlib
import io
import mimetypes

from PIL import Image

from .messages import Attachment
from .wire import Json, Params, Upload, bad_request, present
from .world import World

MAX_UPLOAD_BYTES = 50 * 2**20
_MAX_PHOTO_BYTES = 10 * 2**20


def read_attachment(world: World, params: Params, kind: str) -> Attachment:
    """An upload, or the file id of an earlier one. The sandbox fetches no URLs."""
    value = params.get(kind)
    if isinstance(value, str) and value.startswith("attach://"):
        value = params.get(value.removeprefix("attach://"))
    if not value:
        raise bad_request(f"there is no {kind} in the request")
    if not isinstance(value, Upload):
        known = world.files.get(str(value))
        if not known or known.kind != kind:
            raise bad_request("wrong file identifier/HTTP URL specified")
        return known
    if not value.content:
        raise bad_request("file must be non-empty")
    file_id = hashlib.sha256(f"{kind}/{value.name}/".encode() + value.content).hexdigest()[:32]
    description = {"file_id": file_id, "file_unique_id": file_id[:16], "file_size": len(value.content)}
    if kind == "photo":
        description |= _measure_photo(value.content)
    else:
        description |= present(file_name=value.name, mime_type=mimetypes.guess_type(value.name)[0])
    attachment = world.files[file_id] = Attachment(kind, value.name, value.content, description)
    if world.history and len(world.files) > world.history:
        del world.files[next(iter(world.files))]
    return attachment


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
