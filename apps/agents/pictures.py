"""Screenshots that come with a question."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from datetime import timedelta
from io import BytesIO
from uuid import UUID

from django.core.files import File
from django.db.models.functions import Now
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.agents.envelope import Request
from apps.agents.models import Picture, Turn
from apps.core.errors import Problem, TooLarge
from apps.llm.client import endpoint_for

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MAX_BYTES = 5 * 2**20
MAX_PIXELS = 25_000_000
MAX_COUNT = 4
LONGEST_SIDE = 2048
# Of those that a member has uploaded and not asked about.
MAX_UNSENT = 20
UNSENT_TIME = timedelta(days=1)


def picture_from(member: Member, content: bytes) -> Picture:
    """Unsaved. It is drawn afresh, so it holds pixels only: no metadata, and nothing that a browser could run."""
    from PIL import Image, ImageOps

    too_large = TooLarge(_("A screenshot can have at most 5 MB and 25 million pixels."))
    if len(content) > MAX_BYTES:
        raise too_large
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as given:
            if given.width * given.height > MAX_PIXELS:
                raise too_large
            kind = "jpeg" if given.format in ("JPEG", "MPO") else "png"
            image = ImageOps.exif_transpose(given).convert("RGB" if kind == "jpeg" else "RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Problem(_("A screenshot must be a PNG, JPEG, WebP or GIF image.")) from None
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.info.clear()
    image.save(drawn := BytesIO(), kind, quality=90)
    return Picture(
        organisation=member.organisation, member=member, media_type=f"image/{kind}", content=drawn.getvalue()
    )


def upload(member: Member, file: "File[bytes]") -> Picture:
    """Keep it for a question that is still being written."""
    picture = picture_from(member, file.read(MAX_BYTES + 1))
    picture.save(force_insert=True)
    unsent = Picture.objects.filter(member=member, turn=None).only("id")
    latest = unsent.filter(created_at__gt=Now() - UNSENT_TIME).order_by("-created_at")[:MAX_UNSENT]
    unsent.exclude(id__in=latest).delete()
    return picture


def given_pictures(member: Member, images: Sequence[str]) -> list[Picture]:
    """Each is a base64 data: URL, or the id of one of the member's pictures. No address is ever fetched."""
    if len(images) > MAX_COUNT:
        raise TooLarge(_("A question can have at most %(limit)d screenshots.") % {"limit": MAX_COUNT})
    return [given_picture(member, image) for image in images]


def given_picture(member: Member, image: str) -> Picture:
    try:
        if image.startswith("data:"):
            return picture_from(member, b64decode(image.partition(";base64,")[2]))
        return own(member, UUID(image))
    except ValueError:
        raise Problem(_("Give an image as a base64 data: URL, or as the id of an uploaded one.")) from None


def own(member: Member, picture_id: UUID) -> Picture:
    return get_object_or_404(Picture, id=picture_id, member=member)


def keep_pictures(turn: Turn) -> None:
    """Once the turn is saved. An unsent one keeps its address, which the page may still be loading.

    One that is asked about again is copied, and so outlives its first conversation.
    """
    for each in turn.given_pictures:
        if not Picture.objects.filter(id=each.id, turn=None).update(turn=turn, created_at=timezone.now()):
            turn.pictures.create(
                organisation=turn.organisation,
                member_id=each.member_id,
                media_type=each.media_type,
                content=each.content,
            )


def pictures_of(turn: Turn) -> list[str]:
    """As data: URLs."""
    pictures = turn.given_pictures if turn._state.adding else turn.pictures.all()
    return [f"data:{each.media_type};base64,{b64encode(each.content).decode()}" for each in pictures]


def has_pictures(turn: Turn) -> bool:
    return bool(turn.given_pictures if turn._state.adding else turn.has_stored_pictures)


def model_sees(request: Request) -> bool:
    endpoint = endpoint_for(request.context.settings.models, "policy")
    return bool(endpoint and endpoint.sees_images)


def pictures_for_model(request: Request) -> list[str]:
    return pictures_of(request.turn) if has_pictures(request.turn) and model_sees(request) else []


def as_response(picture: Picture) -> HttpResponse:
    headers = {"Cache-Control": "private, max-age=3600"}
    return HttpResponse(bytes(picture.content), content_type=picture.media_type, headers=headers)
