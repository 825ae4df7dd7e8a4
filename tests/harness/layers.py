"""Adds layered frames up to pictures, as any client would."""

import base64

PNG = base64.b64decode(  # one orange pixel
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4sMgGAARWAc9hyIsKAAAAAElFTkSuQmCC"
)


def merged(target, patch):
    """RFC 7386."""
    if not isinstance(patch, dict):
        return patch
    result = dict(target or {})
    for key, value in patch.items():
        if value is None:
            del result[key]
        else:
            result[key] = merged(result.get(key), value)
    return result


def pictures_of(frames):
    """By turn."""
    pictures, picture = {}, {}
    for frame in frames:
        picture = pictures[frame["turn"]] = merged(picture, frame["layers"])
    return pictures
