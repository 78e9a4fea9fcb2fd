from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router

from apps.accounts.access import Key
from apps.accounts.models import Role
from apps.stories.models import StoredStory
from apps.stories.upkeep.reviewing import Review, review_of

router = Router(auth=Key(Role.OPERATOR), tags=["stories"])


@router.get("/stories/{name}/versions/{int:number}/replay", response=Review)
def replay_version(request: HttpRequest, name: str, number: int) -> Review:
    """What publishing this version would change in the story's latest runs. No tool is called."""
    story = get_object_or_404(StoredStory, name=name)
    return review_of(story, get_object_or_404(story.release.versions, number=number))
